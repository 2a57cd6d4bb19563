"""Running the Python that has been written, to learn what its values are like."""

import ast
import contextlib
import io
import re
import warnings
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.errors import FileError
from tidyreg.porting.code import Gap, NotRun, names_bound, names_read
from tidyreg.porting.session import Namespace, Session
from tidyreg.random.stream import stream

_READS_FILES = re.compile(r"\b(read_\w+|readRDS|load)\(")
_OWN_SCOPE = (ast.Lambda, ast.ListComp, ast.DictComp, ast.GeneratorExp)


_last_state = [stream.save()]


def stream_state() -> dict[str, Any]:
    """Where the random stream stands: the same object for as long as it has not moved."""
    last, now = _last_state[0], vars(stream)
    if now["_buffer"] is not last["_buffer"] or now["_at"] != last["_at"]:
        _last_state[0] = stream.save()
    return _last_state[0]


@dataclass
class Pending:
    """The value of a variable whose assignment was not run. It is computed only if asked for."""

    text: str | None = None
    namespace: Namespace | None = None


class Runner:
    """Runs generated Python in one namespace. No call is computed twice for one statement.

    While it is not `running`, as in a branch that is not taken, statements are not run, and
    expressions only as far as they read no file and call none of the lesson's functions.
    """

    def __init__(self, session: Session, namespace: Namespace, running: bool) -> None:
        self.session, self.namespace, self.running = session, namespace, running
        self.forget()

    def forget(self) -> None:
        self._values: dict[str, Any] = {}
        self._drew = False

    def evaluate(self, text: str) -> Any:
        """The value of an expression, leaving the random stream where it was."""
        if text in self.namespace and not isinstance(self.namespace[text], Pending):
            return self.namespace[text]
        if text not in self._values:
            state = stream_state()
            try:
                self._values[text] = self._run(text, "eval")
            finally:
                if stream_state() is not state:
                    stream.restore(state)
                    self._drew = True
        return self._values[text]

    def execute(self, text: str) -> None:
        """Run statements. If they are not to be run or cannot be, their targets become pending."""
        if self._drew:
            self.forget()
        try:
            if self.running:
                self._run(text, "exec")
            else:
                self._postpone(text)
        except NotRun as reason:
            self.session.note(f"this was not run, as {reason}")
            self._postpone(text)
        finally:
            self.forget()

    def define(self, name: str, text: str) -> None:
        """Make a function that reads this namespace, and that no undoing of a trial removes."""
        made: Namespace = {}
        source = self._runnable(text)
        self._provide(source)
        exec(compile(source, "<lesson>", "exec"), self.namespace, made)
        self.session.shared[name] = made[name]
        self.session.own_functions.add(name)

    def _provide(self, source: str) -> None:
        names = _analysed(source)[0]
        if missing := {
            n for n in names if n not in self.namespace and n not in self.session.shared
        }:
            for name in missing - names_bound(ast.parse(source)):
                self.session.provide(name)

    def _reusing(self, source: str) -> str:
        """The source with a look-up in place of each call whose value is known."""
        encoded, limit = source.encode(), len(source) * 4
        for start, end in _analysed(source)[1]:
            if end <= limit and (call := encoded[start:end].decode()) in self._values:
                encoded, limit = (
                    encoded[:start] + f"_known[{call!r}]".encode() + encoded[end:],
                    start,
                )
        return encoded.decode()

    def _runnable(self, text: str) -> str:
        """Plots are not drawn, which would take most of the time."""
        return re.sub(r"(?m)\.show\(\)$", "", self.session.qualified(text))

    def _postpone(self, text: str) -> None:
        match module := ast.parse(text):
            case ast.Module([ast.Assign([ast.Name(name)], value)]) if not self.running:
                self.namespace[name] = Pending(ast.unparse(value), dict(self.namespace))
                return
        for node in ast.walk(module):
            if isinstance(getattr(node, "ctx", None), ast.Store):
                while isinstance(node, ast.Subscript | ast.Attribute):
                    node = node.value
                if isinstance(node, ast.Name):
                    self.namespace[node.id] = Pending()

    def _run(self, text: str, mode: str) -> Any:
        source = self._runnable(text)
        names = _analysed(source)[0]
        if not self.running and (_READS_FILES.search(text) or names & self.session.own_functions):
            raise NotRun("it needs a value from code that is not run")
        for name in names:
            if isinstance(pending := self.namespace.get(name), Pending):
                if pending.text is None or pending.namespace is None:
                    raise NotRun(f"the value of `{name}` is not known")
                runner = Runner(self.session, pending.namespace, running=False)
                self.namespace[name] = runner.evaluate(pending.text)
        self._provide(source)
        self.session.shared["_known"] = self._values
        compiled = compile(self._reusing(source), "<lesson>", mode)
        self.printed = io.StringIO()
        try:
            with warnings.catch_warnings(action="ignore"), contextlib.redirect_stdout(self.printed):
                return eval(compiled, self.namespace)
        except Exception as error:
            excused = isinstance(error, FileError) or not self.running
            message = f"{type(error).__name__}: {' '.join(str(error).split())[:200]}"
            raise (NotRun if excused else Gap)(f"its Python fails with {message}") from error


@lru_cache(maxsize=10_000)
def _analysed(source: str) -> tuple[set[str], list[tuple[int, int]]]:
    """The names that it takes from outside, and where its outer calls are, in bytes, last first."""
    parsed = ast.parse(source)
    calls, waiting = [], list[ast.AST]([parsed]) if "\n" not in source else []
    while waiting:
        if isinstance(node := waiting.pop(), ast.Call):
            calls.append((node.col_offset, node.end_col_offset or 0))
        if not isinstance(node, _OWN_SCOPE):
            waiting += ast.iter_child_nodes(node)
    return names_read(parsed), sorted(calls, key=lambda call: (-call[1], call[0]))


def same(left: Any, right: Any) -> bool:
    """Whether two values hold the same things, whichever containers they are in."""
    if isinstance(left, dict) and isinstance(right, dict):
        return list(left) == list(right) and same(list(left.values()), list(right.values()))
    if isinstance(left, list) and isinstance(right, list):
        return len(left) == len(right) and all(map(same, left, right))
    if left is None or right is None or hasattr(left, "draw") or callable(left):
        return type(left) is type(right)
    if not hasattr(left, "shape") and not pd.api.types.is_scalar(left):
        return repr(left) == repr(right)
    if np.shape(left) != np.shape(right):
        return False
    ours, theirs = (pd.Series(np.ravel(np.asarray(side, object))) for side in (left, right))
    return ours.isna().equals(theirs.isna()) and ours.dropna().tolist() == theirs.dropna().tolist()
