"""Running Python cells in one fresh process, where each bare expression prints as in R."""

import ast
import contextlib
import io
import itertools
import linecache
import sys
import traceback
import types
import warnings
from collections.abc import Callable
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from tidyreg.lessons.display import is_printed, show, shown_statements
from tidyreg.lessons.outcomes import Outcome, Shown
from tidyreg.lessons.values import describe
from tidyreg.lessons.worker import Worker, python_worker, serve
from tidyreg.random import set_seed

_MOST_MESSAGES = 50
_VALUE_EDGE = "\0\1tidyreg\1\0"
"""Printed on each side of a value's text, to tell it from what the cell prints itself."""

_cell_numbers = itertools.count(1)


def cell_worker(folder: Path, time_limit: float) -> Worker:
    return python_worker(__name__, folder, time_limit)


def ask_cell(worker: Worker, code: str) -> Outcome:
    """Run a cell in the worker, up to its first error."""
    reply = worker.ask(code)
    texts = reply.printed.split(_VALUE_EDGE)
    if reply.failure:
        return Outcome([Shown("".join(texts))], error=reply.failure, timed_out=reply.timed_out)
    shown = [Shown(text) for text in texts]
    for index, value in zip(range(1, len(texts), 2), reply.answer["shown"], strict=False):
        shown[index] = replace(Shown(**value), text=texts[index])
    return Outcome(**reply.answer | {"shown": [piece for piece in shown if piece.text]})


def run_cell(code: str, namespace: dict[str, Any], show: Callable[[Any], None] = show) -> Outcome:
    """Run a cell in this process. Output goes to `sys.stdout`, and all else into the outcome."""
    outcome, filename = Outcome(), f"<cell {next(_cell_numbers)}>"
    # Tracebacks and a model's `Call:` read the source from here.
    linecache.cache[filename] = (len(code), None, io.StringIO(code + "\n").readlines(), filename)

    def keep_warning(message: Warning | str, *_: Any, **__: Any) -> None:
        if len(outcome.messages) < _MOST_MESSAGES:
            outcome.messages.append(f"Warning: {message}")

    namespace.pop("__warningregistry__", None)  # or a second cell's warning passes as a repeat
    usual, warnings.showwarning = warnings.showwarning, keep_warning
    try:
        statements = ast.parse(code, filename).body
        shown = set(shown_statements(code, statements))
        for statement in statements:
            outcome.error_line = statement.lineno
            if isinstance(statement, ast.Expr) and statement in shown:
                show(eval(compile(ast.Expression(statement.value), filename, "eval"), namespace))
            else:
                exec(compile(ast.Module([statement], []), filename, "exec"), namespace)
        outcome.error_line = None
    except BaseException as error:  # even exit() ends only its cell
        outcome.error = _explained(error, filename)
    try:
        outcome.pictures = _take_pictures()
    except Exception as error:
        outcome.error = outcome.error or _explained(error, filename)
    warnings.showwarning = usual
    return outcome


def main() -> None:
    """The worker's side of `ask_cell`."""
    lesson = sys.modules["__main__"] = types.ModuleType("__main__")
    set_seed(1)  # as in driver.R

    def answer(code: str) -> dict[str, Any]:
        values = []

        def show_marked(value: Any) -> None:
            if not is_printed(value):
                return show(value)
            described = describe(value)
            print(_VALUE_EDGE + described.text + _VALUE_EDGE, end="", file=sys.__stdout__)
            values.append(vars(described) | {"text": ""})

        outcome = run_cell(code, vars(lesson), show_marked)
        with contextlib.suppress(Exception):  # the lesson may have replaced or closed it
            sys.stdout.flush()
        return asdict(outcome) | {"shown": values}

    serve(answer)


def _explained(error: BaseException, filename: str) -> str:
    """The exception's own words, then the line of the cell that led to it."""
    text = "".join(traceback.format_exception_only(error)).rstrip()
    text = text.removeprefix(f"{type(error).__module__}.")
    if isinstance(error, SyntaxError) and error.filename == filename:
        return f"{type(error).__name__}: {error.msg}\n  line {error.lineno}: {error.text or ''}"
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == filename]
    return f"{text}\n  line {frames[-1].lineno}: {frames[-1].line}" if frames else text


def _take_pictures() -> list[str]:
    """Every figure shown or left open, as at the end of a cell in Jupyter."""
    pyplot = sys.modules.get("matplotlib.pyplot")
    if pyplot is None:
        return []
    from tidyreg.lessons import figures

    for number in pyplot.get_fignums():
        figures.keep(pyplot.figure(number))
    taken, figures.pictures[:] = figures.pictures[:], []
    return taken
