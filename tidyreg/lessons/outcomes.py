"""What came of running one side of a pair."""

from dataclasses import dataclass, field

Cell = float | int | bool | str | None


@dataclass(frozen=True)
class Shown:
    """A stretch of Python's output. For a vector or a table, also the values behind the text."""

    text: str
    cells: list[list[Cell]] | None = None
    """The values by row. A vector is one row, with its names as `columns`."""
    is_vector: bool = False
    rows: list[str] | None = None
    columns: list[str] | None = None
    levels: str = ""
    """The line under a factor."""
    as_tibble: str = ""
    name: str | None = None
    """That of a Series, which heads it where R has a table of one column."""


@dataclass
class Outcome:
    """One side's output, with `pictures` as PNG in base64 and warnings among the `messages`."""

    shown: list[Shown] = field(default_factory=list)
    messages: list[str] = field(default_factory=list)
    pictures: list[str] = field(default_factory=list)
    error: str | None = None
    error_line: int | None = None
    """Where in the cell the statement that failed begins."""
    timed_out: bool = False

    @property
    def output(self) -> str:
        return "".join(piece.text for piece in self.shown)
