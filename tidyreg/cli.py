"""The `tidyreg` command. Each subcommand has its own parser, and is imported only when run."""

import argparse
import importlib
import io
import os
import sys
import warnings
from collections.abc import Callable
from typing import Any

from tidyreg import __version__
from tidyreg.errors import TidyregError

_EXAMPLES = """\
commands:
  lm         fit a model, and print R's summary or a table
  compare    run a lesson in R and in Python, and report where they differ
  port       turn an R lesson into a Python one
  vignettes  copy the vignettes out as notebooks

examples:
  tidyreg lm "mpg ~ log(hp)" mtcars
  tidyreg lm "score ~ dose + group" trial.csv --table tidy --format csv
  tidyreg port lesson.Rmd -o lesson.md
  tidyreg compare lesson.md -o report.html
  tidyreg lm --help
"""


def _function(path: str) -> Any:
    module, _, name = path.rpartition(".")
    return getattr(importlib.import_module(f"tidyreg.{module}"), name)


def _compare(argv: list[str]) -> int:
    read = _function("porting.commands.read_any_lesson")
    return int(_function("lessons.commands.compare_command")(argv, read))


_COMMANDS: dict[str, Callable[[list[str]], int]] = {
    "lm": lambda argv: _function("fit_command.fit_command")(argv),
    "compare": _compare,
    "port": lambda argv: _function("porting.commands.port_command")(argv),
    "vignettes": lambda argv: _function("lessons.commands.vignettes_command")(argv),
}


def _one_line(message: object) -> str:
    """A syntax error keeps its piece of source, and loses the caret under it."""
    return " ".join(line.strip() for line in str(message).splitlines() if line.strip() != "^")


def _show_warning(message: object, *_: Any, **__: Any) -> None:
    print(f"Warning: {_one_line(message)}", file=sys.stderr)


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="tidyreg",
        description="R's regression numbers, names and printouts, with no R needed.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"tidyreg {__version__}")
    parser.add_argument("command", choices=_COMMANDS, metavar="COMMAND", help="see below")
    parser.add_argument("rest", nargs=argparse.REMAINDER, help=argparse.SUPPRESS)
    argv = sys.argv[1:] if argv is None else argv
    arguments = parser.parse_args(argv or ["--help"])
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        with warnings.catch_warnings():
            warnings.showwarning = _show_warning
            status = _COMMANDS[arguments.command](arguments.rest)
        sys.stdout.flush()
    except BrokenPipeError:  # The reader, such as `head`, has had enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (TidyregError, OSError) as error:
        print(f"tidyreg: {_one_line(error)}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return status
