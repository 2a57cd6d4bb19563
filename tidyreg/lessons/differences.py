"""Pointing at the words that differ, once `agreement` has found that two outputs do."""

import difflib
import itertools
import re

from tidyreg.lessons.agreement import WORD, same_word, without_incidentals
from tidyreg.lessons.model import Record

_MOST_ALIGNED = 1_000
"""Longer outputs are paired word by word, as aligning them takes quadratic time."""

Word = re.Match[str]


def differing_words(record: Record, r: str, python: str) -> list[tuple[Word | None, Word | None]]:
    """Pairs of words in R's text and Python's. None stands where one side has no word."""
    left, right = _words(r), _words(python)
    spans = [(0, len(left), 0, len(right))]
    if len(left) != len(right) and max(len(left), len(right)) <= _MOST_ALIGNED:
        texts = [word[0] for word in left], [word[0] for word in right]
        steps = difflib.SequenceMatcher(None, *texts, autojunk=False).get_opcodes()
        spans = [step[1:] for step in steps if step[0] != "equal"]
    return [
        (in_r, in_python)
        for a, b, c, d in spans
        for in_r, in_python in itertools.zip_longest(left[a:b], right[c:d])
        if not (in_r and in_python and same_word(record, in_r[0], in_python[0]))
    ]


def first_difference(record: Record, python: str) -> str:
    """A sentence on where Python's output first departs from R's."""
    if not python.strip():
        return "R printed something and Python nothing."
    if not record.output.strip():
        return "Python printed something and R nothing."
    for pair in differing_words(record, record.output, python):
        in_r, in_python = (word[0][:40] if word else "nothing" for word in pair)
        return f"R has {in_r} where Python has {in_python}."
    return "They differ in a formula, in shape, or in digits that Python does not show."


def _words(text: str) -> list[Word]:
    counted = set(without_incidentals(text).split("\n"))
    lines = [line for line in re.finditer(r".+", text) if line[0] in counted]
    words = [word for line in lines for word in WORD.finditer(text, *line.span())]
    return [word for word in words if not re.fullmatch(r"\[\d+\]", word[0])]
