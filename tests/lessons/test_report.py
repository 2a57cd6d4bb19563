import re
from html.parser import HTMLParser

import pytest

from tidyreg.lessons import Lesson, Pair, Prose
from tidyreg.lessons.model import Record
from tidyreg.lessons.outcomes import Outcome, Shown
from tidyreg.lessons.prose import prose_html
from tidyreg.lessons.report import as_html
from tidyreg.lessons.results import Comparison, Result

MARKUP = "</pre></title><script>alert(1)</script><img src=x onerror=alert(1)>"


def elements(page):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(page)
    return found


def report(r, python, verdict="different", tags=()):
    pair = Pair("r", "python", tags=tags)
    result = Result(pair, Outcome([Shown(r)]), Outcome([Shown(python)]), Record("", r), verdict, 1)
    return as_html(Comparison(Lesson([pair]), [result]))


def test_text_stays_text_and_the_page_needs_nothing_else():
    ways = ["{}", "# {}", "`{}`", "$\\text{{{}}}$", "$$\\href{{javascript:a}}{{{}}}$$", "% {}"]
    ways += ["```{{note}} {0}\n{0}\n```", "```{0}\n{0}\n```", "{{math}}`{}`", "![{0}](<{0}>)"]
    ways += ["[a](javascript:alert(1))", "![a](https://example.org/a.png)", "({})=", "$$a$$ ({})"]
    prose = [Prose(way.format(MARKUP)) for way in ways]
    pairs = [Pair(MARKUP, MARKUP), Pair(MARKUP, None, MARKUP)]
    outcome = Outcome([Shown(MARKUP)], [MARKUP], error=MARKUP)
    results = [
        Result(pairs[0], outcome, Outcome([Shown("x")]), Record("", MARKUP), "different", 1),
        Result(pairs[1], outcome, None, None, "not-ported", 2),
    ]
    page = as_html(Comparison(Lesson(prose + pairs, metadata={"title": MARKUP}), results))
    for tag, attributes in elements(page):
        assert tag not in ("script", "img", "link")
        assert attributes.get("href", "#").startswith("#")
    assert "&lt;script&gt;alert(1)" in page


@pytest.mark.parametrize(
    ("r", "python", "marked"),
    [
        ("a 1.5 3.141593", "a 1.6 3.14159265", ["1.5", "1.6"]),
        ("1 a\n2 b\n3 c", "1 a\n3 c", ["2", "b"]),
        (
            "Call:\nlm(formula = y, data = a)\n\n1",
            "Call:\nlm(formula = y, data = b)\n\n2",
            ["1", "2"],
        ),
    ],
)
def test_only_what_differs_is_marked(r, python, marked):
    assert re.findall(r"<mark>(.*?)</mark>", report(r, python)) == marked


def test_a_solution_is_folded_unless_it_needs_attention():
    for verdict, is_open in [("same", False), ("different", True)]:
        page = report("1", "2", verdict, ("hide-cell", "solution"))
        [folded] = [a for _, a in elements(page) if "folded" in a.get("class", "")]
        assert ("open" in folded, 'id="filter"' in page) == (is_open, is_open)
        assert "<summary>Solution</summary>" in page


def test_long_output_is_cut_short():
    page = report("1 " * 200_000, "2 " * 100_000)
    assert len(page) < 1_000_000
    assert "more characters" in page


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("$x^2$", "<msup><mi>x</mi><mn>2</mn></msup>"),
        ("$\\beta < 1$", "<mi>β</mi><mo>&lt;</mo>"),
        ("```{math}\n:label: a\nx\n```", '<math display="block"><mrow><mi>x</mi>'),
        ("$\\left( x^$", "<code>\\left( x^</code>"),
        ("From $5 to $6", "From $5 to $6"),
        ("```{warning}\n*a*\n```", '<p class="title">Warning</p><p><em>a</em></p>'),
        (":::{admonition} Hint\n:class: dropdown\na\n:::", "<summary>Hint</summary><p>a</p>"),
        ("::: {.callout-tip}\na\n:::", '<p class="title">Tip</p>'),
        ("```{code-block} r\n1\n```", '<pre class="code"><span'),
        ("![a](in%20it.png)", '<img src="data:image/png;base64,eA==" alt="a">'),
        ("![a](../out.png)", "[Picture: a]"),
        ("![a](gone.png)", "[Picture: a]"),
    ],
)
def test_prose(text, html, tmp_path):
    (tmp_path / "lesson").mkdir()
    for name in ("lesson/in it.png", "out.png"):
        (tmp_path / name).write_text("x")
    assert html in prose_html(text, tmp_path / "lesson")
