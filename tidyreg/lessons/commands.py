"""The commands `tidyreg compare` and `tidyreg vignettes`."""

import argparse
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from tidyreg.errors import FileError
from tidyreg.io.sources import bundled
from tidyreg.lessons.comparing import check_outputs, compare
from tidyreg.lessons.model import Lesson
from tidyreg.lessons.reading import read_lesson
from tidyreg.lessons.results import Result, first_line
from tidyreg.lessons.worker import TIME_LIMIT, check_time_limit
from tidyreg.lessons.writing import write_lesson

_COMPARE_HELP = """\
examples:
  tidyreg compare lesson.md -o report.html
  tidyreg compare lesson.Rmd -o report.html --json report.json
  tidyreg compare lesson.md --record     keep R's output in the lesson, for machines without R

The exit status is 0 when no pair is different, failed, not-ported or timed-out, and 1 otherwise.
"""


def compare_command(argv: list[str], read: Callable[[Path, float], Lesson] | None = None) -> int:
    """Run `tidyreg compare`. `read(path, time_limit)` may port a lesson that is not paired yet."""
    parser = argparse.ArgumentParser(
        prog="tidyreg compare",
        description="Run a lesson in R and in Python, and check that both print the same.\n"
        "This runs the lesson's code, as knitting does.",
        epilog=_COMPARE_HELP,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("lesson", type=Path, help="a paired lesson (.md, .ipynb) or an R one (.R, .Rmd, .qmd)")
    add("-o", "--output", type=Path, metavar="FILE", help="write the report, a page of HTML")
    add("--json", type=Path, metavar="FILE", help="write one record for each pair")
    add("--force", action="store_true", help="replace those files if they exist")
    limit_help = "stop a block or cell after this long (default: %(default)g)"
    add("--time-limit", type=float, default=TIME_LIMIT, metavar="SECONDS", help=limit_help)
    add("-q", "--quiet", action="store_true", help="show no progress")
    source = parser.add_mutually_exclusive_group().add_argument
    source("--record", action="store_true", help="write R's output into the lesson")
    source("--recorded", action="store_true", help="use the recorded output even if R is here")
    given = parser.parse_args(argv)

    # Porting runs the lesson, so these are checked before it is read.
    check_time_limit(given.time_limit)
    check_outputs([given.output, given.json], given.force, given.lesson)
    with _exit_when_told():
        comparison = compare(
            read(given.lesson, given.time_limit) if read else read_lesson(given.lesson),
            given.output,
            given.json,
            record=given.record,
            recorded=given.recorded,
            time_limit=given.time_limit,
            force=given.force,
            progress=None if given.quiet else _show_progress,
        )
    print(comparison)
    for path in filter(None, [given.output, given.json]):
        print(f"Wrote {path}")
    return 0 if comparison.ok else 1


def vignettes_command(argv: list[str]) -> int:
    """Run `tidyreg vignettes`."""
    parser = argparse.ArgumentParser(
        prog="tidyreg vignettes",
        description="Copy the vignettes into a folder, as Jupyter notebooks.",
        epilog="example:\n  tidyreg vignettes lessons && jupyter lab lessons",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("folder", type=Path, help="where to put them; it is made if need be")
    parser.add_argument("--force", action="store_true", help="replace notebooks that exist")
    given = parser.parse_args(argv)

    lessons = [read_lesson(path) for path in sorted(bundled("vignettes").glob("*.md"))]
    targets = {
        (given.folder / lesson.name).with_suffix(".ipynb"): lesson
        for lesson in lessons
        if lesson.pairs
    }
    if not targets:
        raise FileError("This copy of tidyreg has no vignettes. Install it again.")
    try:
        given.folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(f"Cannot make the folder '{given.folder}': {error.strerror}.") from error
    check_outputs([*targets], given.force, None)
    for target, lesson in targets.items():
        write_lesson(lesson, target, given.force)
        print(f"Wrote {target}")
    return 0


def _show_progress(result: Result) -> None:
    if result.verdict:
        line = f"{result.number:4}  {result.verdict:10}  {first_line(result.pair)}"
        print(line, file=sys.stderr, flush=True)


@contextmanager
def _exit_when_told() -> Iterator[None]:
    """Turn a kill or a closed terminal into an exit, on the way to which the workers are ended."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    usual = [signal.signal(number, lambda got, _: sys.exit(128 + got)) for number in numbers]
    try:
        yield
    finally:
        for number, handler in zip(numbers, usual, strict=True):
            signal.signal(number, handler)
