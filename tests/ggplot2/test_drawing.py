"""What reaches the page, and the files that hold it."""

import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot
from matplotlib.colors import to_hex
from matplotlib.text import Text
from PIL import Image

import tidyreg
from tests.oracle import ask_r, needs_r
from tidyreg import ggplot2 as gg
from tidyreg.errors import ArgumentError, EvaluationError, FileError, LimitError
from tidyreg.ggplot2.colours import to_colour

CARS = tidyreg.data("cars")


def scatter():
    return gg.ggplot(CARS, gg.aes("speed", "dist")) + gg.geom_point()


def texts(plot):
    figure = plot.draw()
    figure.draw_without_rendering()
    return {text.get_text(): text for text in figure.findobj(Text) if text.get_visible()}


@needs_r
def test_colours_are_rs():
    names, codes = ask_r("n <- c(colors(), 1:9); list(n, rgb(t(col2rgb(n)), maxColorValue = 255))")
    assert list(map(to_colour, names)) == codes


def test_text_stays_text_everywhere():
    frame = pd.DataFrame({"x": ["$x^$"], "g": ["$g^$"], "f": ["$f^$"], "t": [r"$\t$"], "y": 1.0})
    plot = gg.ggplot(frame, gg.aes("x", "frame$y + frame$y", colour="g", label="t"))
    found = texts(plot + gg.geom_text() + gg.facet_wrap("f") + gg.ggtitle("lm(d$y ~ d$x)"))
    wanted = ["$x^$", "$g^$", "$f^$", r"$\t$", "frame$y + frame$y", "lm(d$y ~ d$x)"]
    assert not any(found[text].get_parse_math() for text in wanted)


def test_text_is_sized_and_placed_as_in_r():
    plot = scatter() + gg.annotate("text", x=10, y=50, label="wide", size=5, hjust=-1)
    plot += gg.annotate("label", x=20, y=5, label="R^2 == 0.65", parse=True)
    found = texts(plot + gg.theme(axis_title=gg.element_text(size=gg.rel(2))))
    box, anchor = (
        found["wide"].get_window_extent(),
        found["wide"].axes.transData.transform((10, 50)),
    )
    assert found["wide"].get_fontsize() == pytest.approx(5 * 72.27 / 25.4)
    assert box.x0 - anchor[0] == pytest.approx(box.width, rel=0.1)
    assert found[r"$\mathregular{{R}^{2}=0.65}$"].get_parse_math()
    assert found["speed"].get_fontsize() == 22


def test_the_title_starts_at_the_left_and_axis_titles_slide_along_their_axes():
    moved = gg.theme(axis_title=gg.element_text(hjust=1))
    found = texts(scatter() + gg.ggtitle("title") + moved)
    panel = found["title"].figure.axes[0].bbox
    title, x, y = (found[name].get_window_extent() for name in ("title", "speed", "dist"))
    assert (title.x0, x.x1, y.y1) == pytest.approx((panel.x0, panel.x1, panel.y1), abs=1)
    assert y.x0 > 0


def test_the_more_particular_part_of_a_theme_wins():
    plot = scatter() + gg.ggtitle("title") + gg.theme(axis_title_y=gg.element_blank())
    plot += gg.theme(text=gg.element_text(size=20), axis_text_x=gg.element_text(size=5))
    sizes = {name: text.get_fontsize() for name, text in texts(plot).items()}
    assert "dist" not in sizes
    assert [sizes[name] for name in ("title", "speed", "100", "15")] == pytest.approx(
        [24, 20, 16, 5]
    )


def test_numbered_shapes_and_line_types():
    plot = gg.ggplot(CARS, gg.aes("speed", "dist")) + gg.geom_point(shape=1, colour=2)
    plot = plot + gg.geom_point(shape=21, fill="green") + gg.geom_line(linetype=3, linewidth=2)
    axes = plot.draw().axes[0]
    hollow, filled = axes.collections
    assert (hollow.get_facecolor()[0][3], to_hex(hollow.get_edgecolor()[0])) == (0, "#df536b")
    assert to_hex(filled.get_facecolor()[0]) == "#00ff00"
    assert axes.lines[0].get_linewidth() == pytest.approx(2 * 72.27 / 25.4 * 72 / 96)
    assert axes.lines[0].is_dashed()


def test_a_labelled_smooth_has_its_label_on_the_line():
    label = texts(scatter() + gg.geom_labelsmooth(method="lm", label="fit", hjust=0.75))["fit"]
    intercept, slope = tidyreg.coef(tidyreg.lm("dist ~ speed", CARS))
    assert label.get_position() == pytest.approx((19.75, intercept + slope * 19.75))


def test_horizontal_boxes_are_drawn_horizontally():
    axes = (gg.ggplot(CARS, gg.aes("dist")) + gg.geom_boxplot()).draw().axes[0]
    assert axes.collections[0].get_offsets().tolist() == [[120, 0]]
    assert axes.get_xlim()[1] > 120


def test_many_like_points_are_all_drawn_with_one_look():
    x = np.arange(5000.0)
    (points,) = (gg.ggplot() + gg.geom_point(gg.aes(x, x))).draw().axes[0].collections
    assert (len(points.get_offsets()), len(points.get_facecolor())) == (5000, 1)


def test_pages():
    page = scatter() + scatter() + scatter() + gg.plot_layout(ncol=2)
    found = texts(page + gg.plot_annotation(title="$a$", tag_levels="A"))
    (ax, ay), (bx, by), (cx, cy) = (found[tag].get_window_extent().p0 for tag in "ABC")
    assert ax == pytest.approx(cx) and bx > ax and ay == pytest.approx(by) and cy < ay
    assert found["$a$"].get_window_extent().y0 > ay


def test_showing(monkeypatch):
    assert "image/png" in scatter()._repr_mimebundle_()[0]
    assert "ggsave" in str(scatter())
    shown = []
    monkeypatch.setattr(pyplot, "show", lambda: shown.append(len(pyplot.gcf().axes)))
    (scatter() | scatter()).show()
    pyplot.close()
    assert shown == [2]


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.png", b"\x89PNG"), ("a.svg", b"<?xml"), ("a.pdf", b"%PDF"), ("a.jpg", b"\xff")],
)
def test_ggsave_replaces_only_its_own_pictures(name, start, tmp_path):
    (target := tmp_path / name).write_text("precious")
    with pytest.raises(FileError, match="overwrite=True"):
        gg.ggsave(target, gg.ggplot())
    assert target.read_text() == "precious"
    gg.ggsave(target, dpi=20, overwrite=True)
    gg.ggsave(target, dpi=20)
    assert target.read_bytes().startswith(start)


def test_ggsave_sizes_a_page_and_keeps_the_file_when_drawing_fails(tmp_path):
    target = tmp_path / "new" / "page.png"
    gg.ggsave(
        target, scatter() / scatter(), width=300, height=400, units="px", dpi=80, create_dir=True
    )
    with pytest.raises(EvaluationError):
        gg.ggsave(target, scatter() + gg.aes(colour="nothing"))
    with Image.open(target) as picture:
        assert picture.size == (300, 400)


def test_ggsave_refuses(tmp_path):
    with pytest.raises(FileError, match="create_dir"):
        gg.ggsave("a.png", scatter(), path=tmp_path / "absent")
    with pytest.raises(LimitError, match="px"):
        gg.ggsave(tmp_path / "a.png", scatter(), width=800, height=600)
    with pytest.raises(ArgumentError, match=r"a\.doc"):
        gg.ggsave(tmp_path / "a.doc", scatter())
    assert not list(tmp_path.iterdir())


def test_two_labels_share_one_font():
    drawn = texts(scatter() + gg.aes(colour="speed > 15"))
    assert list(drawn["TRUE"].get_fontfamily()) == list(drawn["FALSE"].get_fontfamily())


def test_a_log_scale_has_one_minor_line_between_breaks():
    axis = (scatter() + gg.scale_y_log10(breaks=[1, 10, 100])).draw().axes[0].yaxis
    np.testing.assert_allclose(axis.get_minorticklocs(), [0.5, 1.5])
