"""Porting a lesson's statements in order, in a process of its own, and what follows a gap."""

import gc
import re
import sys
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from tidyreg.lessons.worker import serve
from tidyreg.porting import loops, rules, survey  # noqa: F401  (they register their methods)
from tidyreg.porting.assembly import Ported
from tidyreg.porting.code import Gap, NotRun
from tidyreg.porting.figures import fold
from tidyreg.porting.rulebook import call
from tidyreg.porting.rules.data import data_set, load_packages
from tidyreg.porting.rules.replacement import FilledByName
from tidyreg.porting.scope import Scope, Step, UnknownName, rendered
from tidyreg.porting.session import Grid, Session, exported, plotting
from tidyreg.porting.statements import statement, store
from tidyreg.syntax import deparse, parse_program, tree
from tidyreg.syntax.tree import Name, Node

_PLOTS = re.compile(
    r"(?i).*(plot.*|hist|image|contour|persp|curve|pairs|chart|boxcox|ellipse)"
    r"|visreg|p?acf|pie|scatter.smooth|qqnorm|halfnorm"
)


@dataclass
class _Entry:
    node: Node
    chunk: int
    line: int
    steps: list[Step] = field(default_factory=list)
    outcome: Ported = field(default_factory=Ported)


class Porter:
    """`chunks` are pieces of R that parse. In a script, plots and panels run on over chunks."""

    def __init__(self, chunks: list[str], is_script: bool, folder: str, data_path: str) -> None:
        self.programs = [parse_program(code) for code in chunks]
        self.session = Session(self.programs, Path(folder), data_path)
        for program, code in zip(self.programs, chunks, strict=True):
            self.session.remarks |= survey.remarks(program, code)
        self.top, self.is_script = Scope(self.session), is_script
        self.entries: list[_Entry] = []
        self._unrun: Scope | None = None
        self._random_gap: int | None = None

    def port(self, chunk: int, index: int, line: int, mode: str, failure: str = "") -> None:
        """The mode is "run", "unrun" or "inline". With a `failure`, the statement is a gap."""
        node, session, run = self.programs[chunk].statements[index], self.session, mode != "unrun"
        # A chunk that is not run leaves nothing behind, except for such chunks right after it.
        self._unrun = None if run else self._unrun or self.top.inner()
        s, entry = self._unrun or self.top, _Entry(node, 0 if self.is_script else chunk, line)
        if self.entries and self.entries[-1].chunk != entry.chunk:
            session.grid = Grid()
        self.entries.append(entry)
        session.notes, session.shown = entry.outcome.notes, None
        s.steps, s.running = entry.steps, run
        try:
            if failure:
                raise Gap(failure)
            if mode != "inline" and load_packages(s, node):
                statement(s, node, silent=True)
                s.remove(survey.assigned(node))
            else:
                self._try(s, call("<inline>", node) if mode == "inline" else node)
        except Gap as gap:
            self._lose(s, entry, str(gap), run)
        except Exception as error:  # a rule met something that it was not written for
            self._lose(s, entry, f"this form of the statement ({type(error).__name__})", run)
        else:
            for name in survey.assigned(node) if run else ():
                session.lost.pop(name, None)
            self._follow_stream(entry)

    def unreadable(self, code: str, line: int) -> None:
        """A chunk with a syntax error may have been meant to change any variable before a `<-`."""
        for name in re.findall(r"(?m)^\s*([\w.]+)[^\n=<(]*(?:<-|=)", code):
            self.top.namespace.pop(self.session.python_name(name), None)
            self.session.lost[name] = line

    def _try(self, s: Scope, node: Node) -> None:
        """Port it, going back to the start whenever it shows that something must come first."""
        assert s.steps is not None
        session, tried = self.session, set()
        while True:
            undo, start, s.repeated = s.checkpoint(node), len(s.steps), False
            try:
                statement(s, node)
                self._check_plot(s)
                return
            except Exception as error:
                undo()
                del s.steps[start:]
                if not isinstance(error, UnknownName | FilledByName) or error.name in tried:
                    raise
                tried.add(name := error.name)
                if isinstance(error, FilledByName):
                    self._make_dict(s, name)
                elif name not in session.lost and (text := data_set(s, name)):
                    store(s, Name(name), s.code(text))
                else:
                    raise

    def _make_dict(self, s: Scope, name: str) -> None:
        self.session.dicts.add(name)
        found = s.variables.get(name)
        empty = [f"{found.text} = {text}" for text in ("[]", "np.array([])")] if found else []
        if found and found.origin and found.origin.text in empty:
            found.origin.text = f"{found.text} = {{}}"
            s.namespace[found.text] = {}

    def _check_plot(self, s: Scope) -> None:
        """A plot finds its mistakes only when it is built."""
        drawn = s.steps and s.steps[-1].role in ("figure", "layer")
        plot = s.namespace.get(self.session.figure) if drawn else self.session.shown
        if hasattr(plot, "draw") and getattr(plot, "layers", None):
            self.session.shared["_plot"] = plot
            s.execute("layer_data(_plot)")

    def _lose(self, s: Scope, entry: _Entry, reason: str, run: bool) -> None:
        """Nothing later may run on the old value of what the gap would have changed."""
        node, session = entry.node, self.session
        for name, variable in list(s.variables.items()):
            if any(variable.origin is step for step in entry.steps):  # a data set loaded for it
                del s.variables[name]
        entry.steps.clear()
        entry.outcome.notes.clear()
        quoted = re.findall(r"[`'](.+?)[`']", reason)
        if needed := [name for name in quoted if name in session.lost]:
            reason = f"it needs `{needed[0]}` from line {session.lost[needed[0]]}"
        entry.outcome.reason = reason
        bodies = self._with_callees(s, node)
        called = set().union(*map(survey.calls, bodies))
        changed = survey.assigned(node).union(*map(survey.assigned_outside, bodies))
        changed |= survey.changed_by_calls(node)
        if "attach" in called:
            changed |= {name for name, variable in s.variables.items() if variable.attached}
        for name in changed:
            s.namespace.pop(session.python_name(name), None)
            s.functions.pop(name, None)
        adds = isinstance(node, tree.Call) and any(
            a.name == "add" and deparse(a.value or node) in ("T", "TRUE") for a in node.arguments
        )
        if any(map(_PLOTS.fullmatch, called)) and not adds:
            s.namespace.pop(session.figure, None)
        if run:
            session.lost |= dict.fromkeys(changed, entry.line)
            if survey.defines_function(node):
                session.lost_functions |= changed
            if survey.are_random(called):
                self._random_gap = self._random_gap or entry.line

    def _with_callees(self, s: Scope, node: Node) -> list[Node]:
        """The statement, and the bodies of the lesson's functions that it may reach."""
        bodies = [node]
        for body in bodies:
            names = {part.name for part in tree.walk(body) if isinstance(part, Name)}
            found = (function.node for name in names if (function := s.find_function(name)))
            bodies += [each for each in found if each not in bodies]
        return bodies

    def _follow_stream(self, entry: _Entry) -> None:
        """After a gap that draws random numbers, the stream is not where R's is."""
        if not self._random_gap or survey.defines_function(entry.node):
            return
        called = set().union(*map(survey.calls, self._with_callees(self.top, entry.node)))
        if "set.seed" in called:
            self._random_gap = None
        elif survey.are_random(called):
            line = self._random_gap
            self.session.note(f"its random numbers are not R's, as line {line} is not ported")

    def finish(self) -> dict[str, Any]:
        """Every statement's outcome, now that all figures are whole and all functions called."""
        chunks: dict[int, list[Step]] = {}
        for entry in self.entries:
            chunks.setdefault(entry.chunk, []).extend(entry.steps)
        for steps in chunks.values():
            fold(steps, self.session.figure, finish=str)
        self.session.notes = []
        for entry in self.entries:
            try:
                if not entry.outcome.reason:
                    entry.outcome.python = self.session.qualified(rendered(entry.steps))
            except Exception as error:
                told = isinstance(error, Gap) and not isinstance(error, NotRun)
                unknown = "no call of this function is ported, so its arguments' types are unknown"
                entry.outcome.reason = str(error) if told else unknown
        self.session.closing.close()
        outcomes = [asdict(entry.outcome) for entry in self.entries]
        plots = sorted(plotting().keys() - exported().keys()) if "plotnine" in sys.modules else []
        return {"statements": outcomes, "saved": self.session.saved, "plotting": plots}


class Server:
    """Answers `["start", ...]` by making a porter, and other requests by calling its methods."""

    def __call__(self, request: list[Any]) -> Any:
        method, *arguments = request
        if method == "start":
            self.porter = Porter(*arguments)
            return None
        return getattr(self.porter, method)(*arguments)


def main() -> None:
    gc.freeze()  # or each collection would go through all that was imported
    serve(Server())
