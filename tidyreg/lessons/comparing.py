"""Running both sides of a lesson and judging each pair."""

import os
import shutil
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from tidyreg.errors import ArgumentError, FileError, LessonError
from tidyreg.lessons import r_blocks
from tidyreg.lessons.causes import Causes
from tidyreg.lessons.model import Lesson, Pair, fingerprints
from tidyreg.lessons.python_cells import ask_cell, cell_worker
from tidyreg.lessons.reading import read_lesson, read_text
from tidyreg.lessons.results import FAULTS, Comparison, Result, verdict_on
from tidyreg.lessons.worker import TIME_LIMIT, Worker, check_time_limit
from tidyreg.lessons.writing import check_target, with_records, write_text

Location = str | os.PathLike[str]


def compare(
    lesson: Lesson | Location,
    output: Location | None = None,
    json: Location | None = None,
    *,
    record: bool = False,
    recorded: bool = False,
    time_limit: float = TIME_LIMIT,
    force: bool = False,
    progress: Callable[[Result], None] | None = None,
) -> Comparison:
    """Run a paired lesson in R and in Python, and say of each pair whether the two agree.

    This runs the lesson's code, as knitting does. Where there is no R, it uses the output that is
    recorded in the lesson.

    Parameters
    ----------
    lesson
        A paired lesson's file, or a `Lesson`.
    output, json
        Files for the HTML report and for the verdicts as JSON.
    record
        Write R's output into the lesson's own .md file.
    recorded
        Use the recorded output even if R is installed.
    time_limit
        The seconds that one R block or Python cell may take.
    force
        Replace `output` and `json` if they exist.
    progress
        Called with each result as it is known.

    Returns
    -------
    Comparison
        It prints as the tally and the first causes, and has `ok`, `tally` and `results`.

    Examples
    --------
    >>> from tidyreg.lessons import compare
    >>> compare("lesson.md", "report.html").tally  # doctest: +SKIP
    {'same': 12, 'ran': 5}
    """
    check_time_limit(time_limit)
    if record and recorded:
        raise ArgumentError("Recording runs R, so it cannot use the recorded output. Choose one.")
    lesson = lesson if isinstance(lesson, Lesson) else read_lesson(lesson)
    if not any(pair.run and pair.r is not None for pair in lesson.pairs):
        raise LessonError(
            f"There is nothing to compare in {lesson.name}. A pair is a ```r block directly before"
            " a ```{code-cell} block."
        )
    check_outputs([output, json], force, lesson.path)
    source = _recordable_text(lesson) if record else ""
    live = record or (r_blocks.has_r() and not recorded)
    if not live:
        r_blocks.require_record(lesson)

    comparison = Comparison(lesson)
    with ExitStack() as stack:
        # The workers are left first: that ends whatever the thread is waiting for.
        thread = stack.enter_context(ThreadPoolExecutor(1))
        python = stack.enter_context(cell_worker(lesson.folder, time_limit))
        r = stack.enter_context(r_blocks.r_worker(lesson.folder, time_limit)) if live else None
        for result in _results(lesson.pairs, r, python, thread):
            comparison.all_results.append(result)
            if progress:
                progress(result)
    if r:
        comparison.r_source = f"R {r.greeting['version']}"
        comparison.notes = _notes(comparison, r.greeting["collation"], record)
    if output is not None:
        from tidyreg.lessons.report import as_html

        write_text(Path(output), as_html(comparison))
    if json is not None:
        write_text(Path(json), comparison.to_json())
    if record:
        _record(comparison, source)
    return comparison


def check_outputs(outputs: list[Location | None], force: bool, source: Path | None) -> None:
    """Refuse, before any code runs, outputs that could not all be written."""
    paths = [Path(output) for output in outputs if output is not None]
    for path in paths:
        check_target(path, force, source)
    if len({path.resolve() for path in paths}) < len(paths):
        raise FileError(f"The report and the JSON cannot both go to '{paths[0]}'.")


def _results(
    pairs: list[Pair], r: Worker | None, python: Worker, thread: ThreadPoolExecutor
) -> Iterator[Result]:
    starting = thread.submit(python.start)
    if r:
        r.start()
    starting.result()
    causes, count = Causes(), 0
    for pair in pairs:
        if not pair.run:
            yield Result(pair)
            continue
        # One side after the other, as both may write and read the same file.
        in_r, record = None, None
        if pair.r is not None and r:
            in_r, record = r_blocks.run_block(r, pair.r)
        elif pair.record:
            in_r, record = r_blocks.recall_block(pair.record)
        in_python = None if pair.python is None else ask_cell(python, pair.python)
        verdict = verdict_on(in_r, record, in_python)
        count += verdict is not None
        from_r = causes.follow_r(count, pair, in_r)
        from_python = causes.follow_python(count, pair, in_python)
        cause = from_python if verdict in FAULTS else from_r
        yield Result(pair, in_r, in_python, record, verdict, count if verdict else None, cause)


def _notes(comparison: Comparison, collation: str, is_recording: bool) -> list[str]:
    notes = []
    if not collation.lower().startswith("en"):
        notes.append("R found no English locale, so it may sort text and levels in another order.")
    has_record = any(pair.record for pair in comparison.lesson.pairs)
    if has_record and not is_recording:
        changed = [
            f"R now prints something else for pair {result.number}"
            for result in comparison.results
            if result.pair.record
            and result.record
            and result.pair.record.output.split() != result.record.output.split()
        ]
        if reason := r_blocks.unrecorded(comparison.lesson) or next(iter(changed), None):
            notes.append(f"The record is out of date: {reason}. Renew it with --record.")
    return notes


def _recordable_text(lesson: Lesson) -> str:
    path = lesson.path
    if not (path and path.suffix.lower() == ".md" and read_lesson(path) == lesson):
        raise LessonError(
            f"R's output can be recorded only into a paired lesson's .md file, not {lesson.name}."
            " `tidyreg port` makes one from an R lesson, and jupytext from a notebook."
        )
    return read_text(path)


def _record(comparison: Comparison, source: str) -> None:
    lesson = comparison.lesson
    assert lesson.path
    if read_text(lesson.path) != source:
        raise LessonError(f"{lesson.name} changed while it ran, so nothing was recorded.")
    records = [
        result.record and replace(result.record, fingerprint=fingerprint)
        for result, fingerprint in zip(
            comparison.all_results, fingerprints(lesson.pairs), strict=True
        )
        if result.pair.r is not None
    ]
    # By way of a second file, so that a full disk cannot cost the author the lesson.
    path = lesson.path.resolve()
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        write_text(draft, with_records(source, records))
        shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    comparison.notes.append(f"R's output is now recorded in {lesson.name}.")
