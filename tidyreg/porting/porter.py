"""Porting a lesson's statements in order, in a process of its own, and what follows a gap."""

import re
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import tidyreg.porting.expressions
import tidyreg.porting.rules  # noqa: F401
from tidyreg.errors import TidyregError
from tidyreg.lessons.worker import serve
from tidyreg.porting import survey
from tidyreg.porting.code import Gap
from tidyreg.porting.figures import fold
from tidyreg.porting.rules.data import data_set
from tidyreg.porting.scope import Scope, Step, UnknownName, rendered
from tidyreg.porting.session import Session
from tidyreg.porting.statements import statement, store
from tidyreg.syntax import parse_program, tree
from tidyreg.syntax.tree import Name, Node

_RANDOM = re.compile(
    r"r(norm|unif|binom|exp|pois|t|chisq|lnorm|gamma|beta|cauchy|weibull|logis|nbinom|geom|f|multinom)"
    r"|sample.*|slice_sample|mvrnorm|rmvnorm|jitter|simulate|[bB]oot.*|cv\..*|create(DataPartition|Folds)"
    r"|train|randomForest|initial_split|vfold_cv|crossv_.*|kmeans|set\.seed|RNG.*"
)
_DRAWS = re.compile(r"(?i).*(plot|hist|image|contour|persp|curve|pairs|qqnorm|chart|boxcox).*")


@dataclass
class Ported:
    """The Python for a statement, or the reason why there is none."""

    python: str | None = None
    reason: str = ""
    follows: bool = False
    """Whether it is a gap only because of an earlier one."""
    unchecked: str = ""


@dataclass
class _Entry:
    node: Node
    chunk: int
    line: int
    steps: list[Step]
    outcome: Ported


class Porter:
    """`chunks` are pieces of R that parse. Their statements are ported one by one, in order."""

    def __init__(self, chunks: list[str], data_folder: str, data_path: str) -> None:
        self.programs = [parse_program(code) for code in chunks]
        self.session = Session(self.programs, Path(data_folder), data_path)
        for program, code in zip(self.programs, chunks, strict=True):
            self.session.remarks |= survey.remarks(program, code)
        self.top = Scope(self.session)
        self.entries: list[_Entry] = []
        self._unrun: tuple[int, Scope] | None = None
        self._random_gap: int | None = None

    def port(
        self, chunk: int, index: int, line: int, run: bool, inline: bool = False, failure: str = ""
    ) -> None:
        """With a `failure`, such as a time-out on the last try, the statement is a gap."""
        node, s = self.programs[chunk].statements[index], self._scope(chunk, run)
        entry = _Entry(node, chunk, line, [], Ported())
        self.entries.append(entry)
        self.session.unchecked, s.steps, s.running = "", entry.steps, run
        try:
            if failure:
                raise Gap(failure)
            self._try(
                s, tree.Call(Name("<inline>"), (tree.Argument(None, node),)) if inline else node
            )
        except Gap as gap:
            self._lose(s, entry, str(gap), run)
        except Exception as error:  # a rule met something that it was not written for
            self._lose(s, entry, f"this form of the statement ({type(error).__name__})", run)
        else:
            entry.outcome.unchecked = self.session.unchecked
            for name in survey.assigned(node) if run else ():
                self.session.lost.pop(name, None)
            self._note_random(entry)

    def _scope(self, chunk: int, run: bool) -> Scope:
        """A chunk that is not run leaves nothing behind, except for the next such chunks."""
        if run:
            self._unrun = None
            return self.top
        if self._unrun is None:
            self._unrun = chunk, self.top.inner()
        return self._unrun[1]

    def _try(self, s: Scope, node: Node) -> None:
        """Port it, first loading each data set that it turns out to need."""
        assert s.steps is not None
        tried: set[str] = set()
        while True:
            undo, start = s.checkpoint(node), len(s.steps)
            try:
                statement(s, node)
                self._check_plot(s)
                return
            except UnknownName as unknown:
                undo()
                del s.steps[start:]
                fresh = unknown.name not in tried and unknown.name not in self.session.lost
                if not (fresh and (text := data_set(s, unknown.name))):
                    raise
                tried.add(unknown.name)
                store(s, Name(unknown.name), s.code(text))
                s.steps[-1].role = "data"
            except Exception:
                undo()
                raise
            finally:
                s.repeated = False

    def _check_plot(self, s: Scope) -> None:
        """A plot finds its mistakes only when it is built."""
        plot = s.namespace.pop("_shown", None)
        if s.steps and s.steps[-1].role in ("figure", "layer"):
            plot = s.namespace.get(self.session.figure)
        if hasattr(plot, "layers") and hasattr(plot, "draw") and plot.layers:
            self.session.provide("ggplot")
            self.session.shared["_plot"] = plot
            s.execute("layer_data(_plot)")

    def _lose(self, s: Scope, entry: _Entry, reason: str, run: bool) -> None:
        """Nothing later may run on the old value of what the gap would have changed."""
        node, lost = entry.node, self.session.lost
        for step in entry.steps:
            if step.role == "data":  # it was loaded for this statement, and goes with it
                s.namespace.pop(str(step.text).partition(" ")[0], None)
        entry.steps.clear()
        needed = [
            name for name in (*tree.variable_names(node), *survey.calls(node)) if name in lost
        ]
        needed = [name for name in needed if f"`{name}`" in reason or f"'{name}'" in reason]
        if needed:
            reason, entry.outcome.follows = (
                f"it needs `{needed[0]}` from line {lost[needed[0]]}",
                True,
            )
        entry.outcome.reason = reason
        functions = [s.find_function(name) for name in survey.calls(node)]
        bodies = [node, *(function.node for function in functions if function)]
        changed = survey.assigned(node) | {
            name for body in bodies for name in survey.assigned_outside(body)
        }
        for name in changed:
            s.namespace.pop(self.session.python_name(name), None)
            s.functions.pop(name, None)
            if run:
                lost[name] = entry.line
        called = {name for body in bodies for name in survey.calls(body)}
        if any(map(_DRAWS.fullmatch, called)):
            s.namespace.pop(self.session.figure, None)
        if run and any(map(_RANDOM.fullmatch, called)):
            self._random_gap = self._random_gap or entry.line

    def _note_random(self, entry: _Entry) -> None:
        if not self._random_gap:
            return
        text = "\n".join(step.text for step in entry.steps if isinstance(step.text, str))
        if "set_seed(" in text:
            self._random_gap = None
        elif any(map(_RANDOM.fullmatch, survey.calls(entry.node))) and text:
            note = f"its random numbers are not R's, as line {self._random_gap} is not ported"
            entry.outcome.unchecked = note

    def finish(self, whole: bool) -> dict[str, Any]:
        """Every statement's outcome. In a `whole` script a plot may run over several chunks."""
        for chunk in {0} if whole else {entry.chunk for entry in self.entries}:
            steps = [step for e in self.entries if whole or e.chunk == chunk for step in e.steps]
            fold(steps, self.session.figure, top_level=True)
        for entry in self.entries:
            try:
                if not entry.outcome.reason:
                    entry.outcome.python = self.session.qualified(rendered(entry.steps))
            except Exception as error:
                known = str(error) if isinstance(error, TidyregError) else "its body"
                entry.outcome.reason = f"a function that is never called with success, and {known}"
        self.session.closing.close()
        outcomes = [asdict(entry.outcome) for entry in self.entries]
        return {"statements": outcomes, "saved": self.session.saved}


class Server:
    """Answers `["start", ...]`, `["port", ...]` and `["finish", ...]`."""

    porter: Porter

    def __call__(self, request: list[Any]) -> Any:
        method, *arguments = request
        if method == "start":
            self.porter = Porter(*arguments)
            return None
        return getattr(self.porter, method)(*arguments)


def main() -> None:
    serve(Server())
