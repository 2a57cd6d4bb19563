"""A comparison as one self-contained page of HTML."""

import itertools
import re
from collections.abc import Iterator
from pathlib import Path

import jinja2
from pygments.formatters import HtmlFormatter

from tidyreg.lessons.differences import Word, differing_words
from tidyreg.lessons.model import Prose
from tidyreg.lessons.prose import code_html, prose_html
from tidyreg.lessons.results import Comparison, Result, first_line

_MOST_CHARACTERS = 30_000
"""How much of one output the page shows. The verdict and the JSON take all of it."""

Stretches = list[tuple[str, bool]]


def as_html(comparison: Comparison) -> str:
    """The report."""
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(code=code_html, prose=prose_html, first_line=first_line)
    return templates.get_template("report.html").render(
        comparison=comparison,
        title=_title(comparison),
        sections=_sections(comparison),
        marked_outputs=marked_outputs,
        code_style=HtmlFormatter(style="default").get_token_style_defs(".code"),
    )


def marked_outputs(result: Result) -> tuple[Stretches, Stretches]:
    """R's output and Python's in stretches, each with whether it is a word that differs."""
    r, python = (_shortened(side.output if side else "") for side in (result.r, result.python))
    if result.verdict != "different" or result.record is None:
        return [(r, False)], [(python, False)]
    pairs = differing_words(result.record, r, python)
    in_r, in_python = ([word for pair in pairs if (word := pair[side])] for side in (0, 1))
    return _stretches(r, in_r), _stretches(python, in_python)


def _title(comparison: Comparison) -> str:
    lesson = comparison.lesson
    prose = "\n".join(block.text for block in lesson.blocks[:2] if isinstance(block, Prose))
    heading = re.match(r"\s*# (.+)", prose)
    title = lesson.metadata.get("title")
    return title if isinstance(title, str) else heading[1] if heading else lesson.name


def _sections(comparison: Comparison) -> Iterator[tuple[str, list]]:
    """Runs of blocks of one kind: "prose", "pairs" or "folded"."""
    results = iter(comparison.all_results)
    blocks = [b if isinstance(b, Prose) else next(results) for b in comparison.lesson.blocks]

    def kind(block: Prose | Result) -> str:
        return "prose" if isinstance(block, Prose) else "folded" if block.pair.folded else "pairs"

    return ((name, list(run)) for name, run in itertools.groupby(blocks, kind))


def _shortened(text: str) -> str:
    text = text.strip("\n").rstrip()
    left_out = len(text) - _MOST_CHARACTERS
    return text if left_out <= 0 else f"{text[:_MOST_CHARACTERS]}\n... {left_out:,} more characters"


def _stretches(text: str, marked: list[Word]) -> Stretches:
    edges = [0, *(edge for word in marked for edge in word.span()), len(text)]
    return [(text[a:b], index % 2 == 1) for index, (a, b) in enumerate(itertools.pairwise(edges))]
