"""A paired lesson in memory, and the marks of its file format, which docs/lessons.md describes."""

import hashlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

FORMAT_VERSION = 1

SKIP_TAG = "skip-execution"
"""The cell tag of a pair that is shown and not run. Jupyter's tools know it too."""

FOLD_TAG = "hide-cell"
"""The cell tag of a pair that starts folded, such as a solution. myst-nb knows it too."""

NOT_PORTED = "# Not ported:"
"""How a cell that holds only comments says that its R block has no Python."""

PRINTED, RAISED = "#>", "#!"
"""The prefixes of recorded lines at the end of an R block: output, then any error."""


@dataclass(frozen=True)
class Record:
    """What R did with a block. The fields from `plots` on are whole numbers in the file."""

    fingerprint: str = ""
    output: str = ""
    error: str | None = None
    plots: int = 0
    digits: int = 7
    """The significant digits that R printed, counting the trailing zeros that it leaves off."""
    decimals: int | None = None
    """The decimal places, if the block printed the result of `round`."""
    named: int = 0
    """How many of the values printed were named vectors."""


RECORD_NUMBERS = ("plots", "digits", "decimals", "named")


@dataclass
class Prose:
    """MyST Markdown between pairs."""

    text: str


@dataclass
class Pair:
    """R code and the Python that mirrors it.

    `r` is None for Python that stands alone, such as the imports. `python` is None for R that is
    not ported, with `reason` saying why, and empty for R that needs no Python. `line` is where the
    pair starts in the file that it came from.
    """

    r: str | None
    python: str | None
    reason: str = ""
    run: bool = True
    tags: tuple[str, ...] = ()
    line: int | None = None
    record: Record | None = None

    @property
    def folded(self) -> bool:
        return FOLD_TAG in self.tags


@dataclass
class Lesson:
    """Prose and pairs in order. `path` is the file they came from, in whose folder they run."""

    blocks: list[Prose | Pair]
    path: Path | None = None
    metadata: dict[str, Any] = field(default_factory=dict)
    """Front matter, such as `title`."""

    @property
    def pairs(self) -> list[Pair]:
        return [block for block in self.blocks if isinstance(block, Pair)]

    @property
    def folder(self) -> Path:
        return self.path.absolute().parent if self.path else Path.cwd()

    @property
    def name(self) -> str:
        return self.path.name if self.path else "the lesson"


def fingerprints(pairs: list[Pair]) -> list[str]:
    """For each pair, a digest of all the R that has run by its end.

    Output depends on earlier blocks too, so an edit makes every later record stale.
    """
    digest, found = hashlib.sha256(), []
    for pair in pairs:
        if pair.run and pair.r is not None:
            lines = [line.rstrip() for line in pair.r.strip().split("\n")]
            digest.update("\n".join(lines).encode() + b"\0")
        found.append(digest.hexdigest()[:10])
    return found
