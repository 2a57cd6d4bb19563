"""`port`, from Python and from the command line."""

import argparse
import atexit
import os
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

from tidyreg.errors import LessonError
from tidyreg.lessons.model import Lesson
from tidyreg.lessons.reading import read_lesson
from tidyreg.lessons.worker import TIME_LIMIT, check_time_limit
from tidyreg.lessons.writing import as_script, check_target, write_lesson, write_text
from tidyreg.porting.assembly import Draft, as_lesson, draft, worker
from tidyreg.porting.layout import finished_script
from tidyreg.porting.sources import ENDINGS, read_source

_HELP = """\
examples:
  tidyreg port lesson.Rmd -o lesson.md      R and Python side by side, for `tidyreg compare`
  tidyreg port lesson.qmd -o lesson.ipynb   a Jupyter notebook
  tidyreg port lesson.R -o lesson.py        a plain script

What cannot be ported stays in its place, marked, and is listed at the end.
"""


@dataclass
class Port:
    """A ported lesson. It prints as the count of its statements and the list of its gaps."""

    lesson: Lesson
    statements: int
    gaps: list[tuple[int, str]]
    """The line and the reason of each statement that is not ported."""
    notes: list[tuple[int, str]]
    """The same for those that are ported, but will not do just what R does or were not run."""
    data_files: list[str]

    def __repr__(self) -> str:
        lines = [f"Ported {self.statements - len(self.gaps)} of {self.statements} statements."]
        for heading, found in (("Not ported:", self.gaps), ("Notes:", self.notes)):
            lines += [heading] * bool(found) + [f"  line {line}: {why}" for line, why in found]
        return "\n".join(
            lines + [f"Saved {file}, which the lesson reads." for file in self.data_files]
        )


def port(
    lesson: str | os.PathLike[str],
    output: str | os.PathLike[str] | None = None,
    *,
    force: bool = False,
    time_limit: float = TIME_LIMIT,
) -> Port:
    """Turn an R lesson into a Python one. This runs the Python, to learn the types of its values.

    Parameters
    ----------
    lesson
        An .R, .Rmd or .qmd file.
    output
        A paired lesson (.md), a notebook (.ipynb) or a script (.py) to write. Data from R's
        packages is saved beside it.
    force
        Replace `output` if it exists.
    time_limit
        The seconds that one statement may take, after which it is left unported.

    Returns
    -------
    Port
        It has the `lesson`, which `compare` takes, and the `gaps`.

    Examples
    --------
    >>> from tidyreg.porting import port
    >>> port("lesson.Rmd", "lesson.md")  # doctest: +SKIP
    Ported 41 of 42 statements.
    Not ported:
      line 87: lmer() has no equivalent here
    """
    path, target = Path(lesson), Path(output) if output is not None else None
    if target:
        if target.suffix.lower() not in (".md", ".ipynb", ".py"):
            raise LessonError(f"Cannot write '{target}': end the name in .md, .ipynb or .py.")
        check_target(target, force, path)
    found = _draft(path, target, time_limit)
    ported = as_lesson(found, path, notebook=not target or target.suffix.lower() != ".py")
    if target and target.suffix.lower() == ".py":
        write_text(target, finished_script(as_script(ported)))
    elif target:
        write_lesson(ported, target, force)
    every = [
        each
        for part in found.statements
        for each in part
        if each.index is not None or each.ported.reason
    ]
    gaps = [(each.line, each.ported.reason) for each in every if each.ported.python is None]
    notes = [(each.line, note) for each in every for note in each.ported.notes]
    return Port(ported, len(every), gaps, notes, found.saved if target else [])


def _draft(path: Path, target: Path | None, time_limit: float) -> Draft:
    check_time_limit(time_limit)
    source = read_source(path)
    if target:
        folder, spelt = target.absolute().parent, ""
    else:
        folder = Path(spelt := tempfile.mkdtemp(prefix="tidyreg-"))
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
    with worker(path.absolute().parent, time_limit) as ask:
        return draft(source, ask, folder, spelt)


def read_any_lesson(path: Path, time_limit: float = TIME_LIMIT) -> Lesson:
    """A paired lesson as it is, or an R lesson ported with one pair for each statement."""
    if path.suffix.lower() not in ENDINGS:
        return read_lesson(path)
    return as_lesson(_draft(path, None, time_limit), path, by_statement=True)


def port_command(argv: list[str]) -> int:
    """Run `tidyreg port`."""
    parser = argparse.ArgumentParser(
        prog="tidyreg port",
        description="Turn an R lesson into a Python one.\n"
        "This runs the ported code in the lesson's folder, to learn the types of its values.",
        epilog=_HELP,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("lesson", type=Path, help="an .R, .Rmd or .qmd file")
    output_help = "a .md, .ipynb or .py file (default: the lesson's name with .md)"
    add("-o", "--output", type=Path, metavar="FILE", help=output_help)
    add("--force", action="store_true", help="replace that file if it exists")
    limit_help = "leave a statement unported after this long (default: %(default)g)"
    add("--time-limit", type=float, default=TIME_LIMIT, metavar="SECONDS", help=limit_help)
    given = parser.parse_args(argv)
    output = given.output or given.lesson.parent / f"{given.lesson.stem}.md"
    result = port(given.lesson, output, force=given.force, time_limit=given.time_limit)
    print(f"Wrote {output}\n{result}")
    return 0
