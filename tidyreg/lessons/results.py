"""The verdicts on a lesson."""

import json
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from tidyreg.base.lazy import lazy
from tidyreg.lessons.agreement import agree
from tidyreg.lessons.differences import first_difference
from tidyreg.lessons.model import Lesson, Pair, Record
from tidyreg.lessons.outcomes import Outcome

VERDICTS = ("same", "ran", "different", "failed", "not-ported", "timed-out", "r-error")
FAULTS = ("different", "failed", "not-ported", "timed-out")
"""The verdicts that make `tidyreg compare` exit with 1."""

_UNCHECKED = "Where R itself failed, the Python is not checked."


@dataclass(frozen=True)
class Result:
    """A pair, what each side did, and the verdict.

    `number` counts the pairs that have a verdict, from 1. `cause` is the number of the earlier pair
    of which this one's fault is a knock-on effect. A pair that is not run has no verdict, and nor
    has Python that stands alone, unless it fails.
    """

    pair: Pair
    r: Outcome | None = None
    python: Outcome | None = None
    record: Record | None = None
    verdict: str | None = None
    number: int | None = None
    cause: int | None = None

    @property
    def needs_attention(self) -> bool:
        return self.verdict in FAULTS or self.verdict == "r-error"

    @lazy
    def explanation(self) -> str:
        """One line on what went wrong."""
        if self.verdict == "not-ported":
            return self.pair.reason or "There is no Python for it."
        if self.verdict == "different":
            assert self.record and self.python
            return first_difference(self.record, self.python.output)
        sides = [side for side in (self.r, self.python) if side and side.error is not None]
        sides.sort(key=lambda side: not side.timed_out)
        return (sides[0].error or "").strip().partition("\n")[0] if sides else ""

    def as_json(self) -> dict[str, Any]:
        r, python = self.r or Outcome(), self.python or Outcome()
        return {
            "r": self.pair.r or "",
            "python": self.pair.python or "",
            "r_output": r.output,
            "python_output": python.output,
            "verdict": self.verdict,
            "number": self.number,
            "line": self.pair.line,
            "r_error": r.error,
            "python_error": python.error,
            "cause": self.cause,
            "reason": self.pair.reason or None,
        }


@dataclass(repr=False)
class Comparison:
    """What `compare` found. `all_results` has one entry for each pair of the lesson."""

    lesson: Lesson
    all_results: list[Result] = field(default_factory=list)
    r_source: str = "R's recorded output"
    notes: list[str] = field(default_factory=list)

    @property
    def results(self) -> list[Result]:
        """The pairs that have a verdict."""
        return [result for result in self.all_results if result.verdict]

    @property
    def tally(self) -> dict[str, int]:
        counts = Counter(result.verdict for result in self.results)
        return {verdict: counts[verdict] for verdict in VERDICTS if counts[verdict]}

    @property
    def ok(self) -> bool:
        """Whether nothing is different, failed, not ported or timed out."""
        return not any(result.verdict in FAULTS for result in self.all_results)

    @property
    def first_causes(self) -> list[tuple[Result, int]]:
        """What to look at first, each with the number of its knock-on effects."""
        effects = Counter(result.cause for result in self.results)
        firsts = [result for result in self.results if result.needs_attention and not result.cause]
        return [(result, effects[result.number]) for result in firsts]

    def to_json(self) -> str:
        """A list with one record for each verdict."""
        return json.dumps([result.as_json() for result in self.results], indent=2) + "\n"

    def __repr__(self) -> str:
        counts = ", ".join(f"{count} {verdict}" for verdict, count in self.tally.items())
        lines = [f"{self.lesson.name} against {self.r_source}: {counts}", *self.notes]
        lines += [_UNCHECKED] if "r-error" in self.tally else []
        lines += ["First causes:"] if self.first_causes else []
        for result, effects in self.first_causes:
            place = f"line {result.pair.line}" if result.pair.line else f"pair {result.number}"
            lines.append(f"  {place}, {result.verdict}: {first_line(result.pair)}")
            lines += [f"      {result.explanation[:300]}"] if result.explanation else []
            lines += [f"      It spoils {effects} more."] if effects else []
        return "\n".join(map(_printable, lines))


def verdict_on(r: Outcome | None, record: Record | None, python: Outcome | None) -> str | None:
    """The verdict on a pair that was run. A side that has no code has no outcome."""
    if (r and r.timed_out) or (python and python.timed_out):
        return "timed-out"
    if r and r.error is not None:
        return "r-error"
    if python is None:
        return "not-ported"
    if python.error is not None:
        return "failed"
    if record is None:
        return None
    if not record.output.strip() and not python.output.strip():
        return "ran"
    return "same" if agree(record, python.shown) else "different"


def first_line(pair: Pair) -> str:
    """The start of the pair's code, to name it by in a terminal."""
    lines = [line.strip() for line in (pair.r or pair.python or "").splitlines()]
    line = next((line for line in lines if line and not line.startswith("#")), "")
    return _printable(line if len(line) <= 60 else line[:57] + "...")


def _printable(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)
