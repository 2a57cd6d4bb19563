"""Base graphics that tidyreg lacks under R's names, drawn with what it has."""

from tidyreg.porting.code import Code, Done, listed
from tidyreg.porting.rulebook import Called, Dots, call, flag, rule
from tidyreg.porting.scope import Scope
from tidyreg.syntax import deparse
from tidyreg.syntax.tree import Argument, Node, String

_BY_COLUMN = ("col", "lty", "lwd", "pch")


@rule("axis")
def _axis(
    s: Scope, side: Code, at: Code | None = None, labels: Code | None = None, dots: Dots = ()
) -> Code | None:
    axis = {1: "x", 2: "y"}.get(side.constant)
    if axis is None:
        return None
    ticks = f"theme(axis_text_{axis}=element_text(), axis_ticks_major_{axis}=element_line())"
    text = f", labels={labels:list}" if labels and labels.fits("!logical") else ""
    scale = f"scale_{axis}_continuous(breaks={at:list}{text})" if at else ""
    return s.code(f"[{scale}, {ticks}]" if at else ticks, role="layer")


@rule("mtext")
def _margin_text(s: Scope, text: Code, side: Code | None = None, dots: Dots = ()) -> Code | None:
    label = {1: "x", 2: "y", 3: "subtitle"}.get(side.constant if side else 3)
    placed = any(argument.name in ("at", "outer") for argument in dots)
    return s.code(f"labs({label}={text})", role="layer") if label and not placed else None


@rule("grid")
def _grid(s: Scope, dots: Dots) -> Code:
    line = "element_line(color='lightgray', linetype='dotted')"
    return s.code(f"theme(panel_grid_major={line})", role="layer")


@rule("matplot matlines matpoints")
def _columns(
    s: Scope,
    called: Called,
    x: Code,
    y: Code,
    dots: Dots,
    type: Code | None = None,
    add: Code | None = None,
) -> Code | None:
    """A line or a set of points for each column, with the styles recycled over them."""
    if not (x.fits("vector") and y.fits("matrix|frame")):
        return None
    styles = {"col": s.r("1:6"), "lty": s.r("1:5")}
    styles |= {a.name: s.port(a.value) for a in dots if a.name in _BY_COLUMN}
    kind = Done(type) if type else String("l" if called == "matlines" else "p")
    layers = []
    for at in range(y.value.shape[1]):
        own = [
            Argument(name, Done(s.code(repr(style.to("list").value[at % style.size]))))
            for name, style in styles.items()
        ]
        layers.append(
            s.port(call("lines", Done(x), Done(s.code(f"{y:array}[:, {at}]")), *own, type=kind))
        )
    if called != "matplot" or flag(add):
        return s.code(" + ".join(map(format, layers)), role="layer")
    rest = [argument for argument in dots if argument.name not in _BY_COLUMN]
    frame = s.port(
        call("plot", call("range", Done(x)), call("range", Done(y)), *rest, type=String("n"))
    )
    return s.code(" + ".join(map(format, [frame, *layers])), role="figure")


@rule("arrows")
def _arrows(
    s: Scope,
    x0: Code,
    y0: Code,
    x1: Code,
    y1: Code,
    length: Code | None = None,
    angle: Code | None = None,
    code: Code | None = None,
    col: Code | None = None,
    dots: Dots = (),
) -> Code:
    ends = {1: "first", 2: "last", 3: "both"}[code.constant if code else 2]
    head = f"arrow(angle={angle or 30}, length={length or 0.25}, ends={ends!r})"
    places = listed(
        f"{name}={value:values}"
        for name, value in (("x", x0), ("y", y0), ("xend", x1), ("yend", y1))
    )
    return s.code(
        f"annotate('segment', {places}, arrow={head}, color={col or repr('black')})", role="layer"
    )


@rule("rect")
def _rectangle(
    s: Scope, xleft: Code, ybottom: Code, xright: Code, ytop: Code, dots: Dots
) -> Code | None:
    if not all(side.fits("scalar") for side in (xleft, ybottom, xright, ytop)):
        return None
    x, y = s.r("c(a, b, b, a)", a=xleft, b=xright), s.r("c(a, a, b, b)", a=ybottom, b=ytop)
    return s.port(call("polygon", Done(x), Done(y), *dots))


@rule("interaction.plot")
def _interaction(
    s: Scope, x_factor: Node, trace_factor: Node, response: Node, dots: Dots
) -> Code | None:
    if any(argument.name in (None, "fun") for argument in dots):
        return None
    x, trace, y = (s.port(node) for node in (x_factor, trace_factor, response))
    frame = f"tibble(x=as_factor({x}), trace=as_factor({trace}), y={y})"
    across, lines, up = (deparse(node) for node in (x_factor, trace_factor, response))
    titles = f"x={across!r}, y={'mean of ' + up!r}, linetype={lines!r}"
    plot = f"ggplot({frame}, aes('x', 'y', linetype='trace', group='trace'))"
    return s.code(f"{plot} + stat_summary(fun='mean', geom='line') + labs({titles})", role="figure")
