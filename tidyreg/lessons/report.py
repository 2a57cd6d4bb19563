"""A comparison as one self-contained page of HTML."""

import difflib
import itertools
import re
from collections.abc import Iterator
from pathlib import Path

import jinja2
from pygments.formatters import HtmlFormatter

from tidyreg.lessons.agreement import WORD, same_word, without_incidentals
from tidyreg.lessons.model import Prose, Record
from tidyreg.lessons.prose import code_html, prose_html
from tidyreg.lessons.results import Comparison, Result, first_line

_MOST_CHARACTERS = 30_000
"""How much of one output the page shows. The verdict and the JSON take all of it."""

_MOST_ALIGNED = 1_000
"""Outputs of more words are marked word by word, as aligning them takes quadratic time."""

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
    in_r, in_python = _words(r), _words(python)
    left, right = _differing(result.record, [w[0] for w in in_r], [w[0] for w in in_python])
    return _stretches(r, [in_r[i] for i in left]), _stretches(python, [in_python[i] for i in right])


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


def _words(text: str) -> list[re.Match[str]]:
    """The words that count towards the verdict, by and large."""
    counted = set(without_incidentals(text).split("\n"))
    words: list[re.Match[str]] = []
    for line in re.finditer(r".+", text):
        if line[0] in counted:
            words += WORD.finditer(text, line.start(), line.end())
    return [word for word in words if not re.fullmatch(r"\[\d+\]", word[0])]


def _differing(record: Record, r: list[str], python: list[str]) -> tuple[list[int], list[int]]:
    spans = [(0, len(r), 0, len(python))]
    if len(r) != len(python) and max(len(r), len(python)) <= _MOST_ALIGNED:
        steps = difflib.SequenceMatcher(None, r, python, autojunk=False).get_opcodes()
        spans = [step[1:] for step in steps if step[0] != "equal"]
    pairs = [
        (i, j)
        for a, b, c, d in spans
        for i, j in itertools.zip_longest(range(a, b), range(c, d))
        if i is None or j is None or not same_word(record, r[i], python[j])
    ]
    return [i for i, _ in pairs if i is not None], [j for _, j in pairs if j is not None]


def _stretches(text: str, marked: list[re.Match[str]]) -> Stretches:
    edges = [0, *(edge for word in marked for edge in word.span()), len(text)]
    return [(text[a:b], index % 2 == 1) for index, (a, b) in enumerate(itertools.pairwise(edges))]
