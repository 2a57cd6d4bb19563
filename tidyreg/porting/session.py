"""What holds for a whole lesson while it is ported, and the running of its Python."""

import ast
import builtins
import contextlib
import io
import itertools
import math
import re
import sys
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import tidyreg
from tidyreg.errors import FileError
from tidyreg.lessons import r_blocks
from tidyreg.lessons.worker import Worker
from tidyreg.porting import survey
from tidyreg.porting.code import Gap, NotRun
from tidyreg.porting.names import qualified, variable_name
from tidyreg.random.stream import stream
from tidyreg.syntax import quote_string, tree

Namespace = dict[str, Any]

_READS_FILES = re.compile(r"\b(read_\w+|readRDS|load)\(")
_OWN_SCOPE = (ast.Lambda, ast.ListComp, ast.DictComp, ast.GeneratorExp)


@cache
def exported() -> dict[str, Any]:
    return {name: getattr(tidyreg, name) for name in tidyreg.__all__}


@cache
def plotting() -> dict[str, Any]:
    from tidyreg import ggplot2

    return {name: getattr(ggplot2, name) for name in ggplot2.__all__}


@dataclass
class Pending:
    """The value of a variable whose assignment was not run. It is computed only if asked for."""

    text: str | None = None
    namespace: Namespace | None = None


class Session:
    def __init__(self, programs: list[tree.Program], data_folder: Path, data_path: str) -> None:
        whole = tree.Block(tuple(programs))
        self.data_folder, self.data_path = data_folder, data_path
        """Where data from R's packages is saved, and how the ported code refers to that."""
        self.mentioned = set(tree.variable_names(whole))
        self.changed_in_place = survey.changed_in_place(whole)
        self.filled = survey.changed_in_place(whole, tree.Index)
        self.grown = survey.grown(whole)
        self.remarks: dict[tree.Node, survey.Remarks] = {}
        self.packages: list[str] = []
        self.lost: dict[str, int] = {}
        """For each variable that a gap would have changed, the line of the gap."""
        self.hidden: set[str] = set()
        self.widened: dict[tree.Node, str] = {}
        self.saved: list[str] = []
        self.unchecked = ""
        """Why the current statement could not be run, if it could not."""
        self.own_functions: set[str] = set()
        self.contrasts: tuple[str, ...] = ()
        self.shared: Namespace = vars(builtins) | exported()
        """What every namespace sees. The lesson's own functions join it when first called."""
        self.shared |= {"np": np, "pd": pd, "math": math, "itertools": itertools}
        self.shared |= {"sys": sys, "tidyreg": tidyreg}
        self.closing = contextlib.ExitStack()
        self._r: Worker | None = None
        self._data_sets: dict[str, list[str]] = {}
        self._names: dict[str, str] = {}
        variables = {root for program in programs for root in _all_variables(program)}
        self._taken = {name for name in variables if variable_name(name) == name}
        self.figure = self.fresh("figure")
        self.row = self.spare("d", "df", "frame", "rows")

    def python_name(self, name: str) -> str:
        """The same for a name throughout the lesson, and different for different names."""
        if name not in self._names:
            wanted = variable_name(name)
            self._names[name] = wanted if wanted == name else self.fresh(wanted)
            self._taken.add(self._names[name])
        return self._names[name]

    def fresh(self, wanted: str) -> str:
        numbered = (f"{wanted}_{number}" for number in itertools.count(2))
        name = next(n for n in itertools.chain([wanted], numbered) if n not in self._taken)
        self._taken.add(name)
        return name

    def spare(self, *choices: str) -> str:
        """A name for a variable of ours that lives for one expression."""
        more = (choices[0] + "_" * count for count in itertools.count(1))
        return next(name for name in itertools.chain(choices, more) if name not in self._taken)

    def ask_r(self, code: str) -> str:
        """What R prints for code of ours. R starts only if a lesson needs a package's data."""
        self._r = self._r or self.closing.enter_context(r_blocks.r_worker(self.data_folder))
        _, record = r_blocks.run_block(self._r, code)
        return record.output if record else ""

    def data_sets(self, package: str) -> list[str]:
        if package not in self._data_sets:
            listing = f'cat(data(package = {quote_string(package)})$results[, "Item"])'
            self._data_sets[package] = self.ask_r(listing).split()
        return self._data_sets[package]

    def qualified(self, source: str) -> str:
        return qualified(source, self.hidden)

    def provide(self, name: str) -> None:
        """Import a library that is slow to load, once a name of it is used."""
        if name == "stats":
            from scipy import stats

            self.shared[name] = stats
        elif re.match(r"(geom|stat|scale|theme|coord|facet|gg|aes|labs|[xy]l[ai])", name):
            self.shared |= plotting() | self.shared


def _all_variables(program: tree.Program) -> Iterator[str]:
    for node in tree.walk(program):
        if isinstance(node, tree.Function):
            yield from (parameter.name or "" for parameter in node.parameters)
            yield from survey.assigned(node.body)
    yield from survey.assigned(program)


class Runner:
    """Runs generated Python in one namespace. No call is computed twice for one statement."""

    def __init__(self, session: Session, namespace: Namespace, running: bool) -> None:
        self.session, self.namespace, self.running = session, namespace, running
        self._values: dict[str, Any] = {}
        self._drew = False

    def evaluate(self, text: str) -> Any:
        """The value of an expression, leaving the random stream where it was."""
        if text not in self._values:
            state = stream.save()
            try:
                self._values[text] = self._run(text, "eval")
            finally:
                if _place(stream.save()) != _place(state):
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
            self.session.unchecked = self.session.unchecked or str(reason)
            self._postpone(text)
        finally:
            self.forget()

    def forget(self) -> None:
        self._values, self._drew = {}, False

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
        parsed = ast.parse(self.session.qualified(text), mode=mode)
        names = {
            node.id
            for node in ast.walk(parsed)
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)
        }
        if not self.running and (_READS_FILES.search(text) or names & self.session.own_functions):
            raise NotRun("it needs a value from code that is not run")
        for name in names:
            if isinstance(pending := self.namespace.get(name), Pending):
                if pending.text is None or pending.namespace is None:
                    raise NotRun(f"it needs the value of {name}, which could not be computed")
                runner = Runner(self.session, pending.namespace, running=False)
                self.namespace[name] = runner.evaluate(pending.text)
            elif name not in self.namespace and name not in self.session.shared:
                self.session.provide(name)
        compiled = compile(self._with_known_values(parsed), "<lesson>", mode)
        try:
            with (
                warnings.catch_warnings(action="ignore"),
                contextlib.redirect_stdout(io.StringIO()),
            ):
                return eval(compiled, self.namespace)
        except Exception as error:
            excused = isinstance(error, FileError) or not self.running
            message = " ".join(str(error).split())[:200]
            raise (NotRun if excused else Gap)(f"{type(error).__name__}: {message}") from error

    def _with_known_values(self, parsed: Any) -> Any:
        values = self._values
        self.session.shared["_known"] = values

        class Reuse(ast.NodeTransformer):
            def visit(self, node: ast.AST) -> Any:
                if isinstance(node, ast.Call) and (text := ast.unparse(node)) in values:
                    return ast.parse(f"_known[{text!r}]", mode="eval").body
                return node if isinstance(node, _OWN_SCOPE) else self.generic_visit(node)

        return Reuse().visit(parsed) if values else parsed


def _place(state: dict[str, Any]) -> tuple[Any, ...]:
    return id(state["_buffer"]), state["_at"]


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
