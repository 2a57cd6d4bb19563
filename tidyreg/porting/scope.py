"""The variables in force at a place in the lesson, and the Python written there so far."""

import ast
import re
import textwrap
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, singledispatch
from typing import Any

from tidyreg.base.scope import snapshot
from tidyreg.porting import survey
from tidyreg.porting.code import Code, Done, Gap
from tidyreg.porting.names import argument_name
from tidyreg.porting.runner import Pending, Runner, stream_state
from tidyreg.porting.session import Grid, Namespace, Session, exported
from tidyreg.random.stream import stream
from tidyreg.syntax import parse, tree
from tidyreg.syntax.tree import Node


@dataclass
class Step:
    """A line or block of Python. A function's text is written only once it has been called.

    The role is "figure" if it starts a base-graphics plot, "layer" if it adds to one, "page" if it
    is a page of plots, "panels" for `par(mfrow=)`, and "comment" for no code at all.
    """

    text: str | Callable[[], str]
    role: str = ""
    grid: Grid = field(default_factory=Grid)
    beside: str = ""

    def render(self) -> str:
        text = self.text if isinstance(self.text, str) else self.text()
        first, newline, rest = text.partition("\n")
        return f"{first}  {self.beside}{newline}{rest}" if self.beside else text


def rendered(steps: Iterable[Step]) -> str:
    return "\n".join(step.render() for step in steps if step.role != "panels")


def indented(steps: list[Step]) -> str:
    idle = all(step.role in ("comment", "panels") for step in steps)
    return textwrap.indent(rendered([*steps, *[Step("pass")] * idle]), "    ")


@dataclass
class Variable:
    """`text` is a name, or `i + 1` for a loop's counter that runs from 0 in Python."""

    text: str
    bare: bool = False
    groups: tuple[str, ...] = ()
    attached: str = ""
    """The frame that it is a column of, if `attach` made it."""
    origin: Step | None = None


Tail = Callable[["Scope", Code], None]
"""What becomes of the value of a block's last statement."""


class UnknownName(Gap):
    def __init__(self, name: str) -> None:
        super().__init__(f"`{name}` is not defined")
        self.name = name


@singledispatch
def translate(node: Node, scope: "Scope") -> Code:
    """The expression for a node. `expressions` registers one method for each class of node."""
    raise Gap(f"`{type(node).__name__.lower()}` used as a value")


class Scope(Runner):
    """The top level, a function's body, or an expression with names of its own."""

    def __init__(self, session: Session, parent: "Scope | None" = None) -> None:
        fresh: Namespace = {"__builtins__": session.shared, "__name__": "__main__"}
        namespace = dict(parent.namespace) if parent else fresh
        super().__init__(session, namespace, parent.running if parent else True)
        self.parent = parent
        self.variables: dict[str, Variable] = {}
        self.functions: dict[str, Any] = {}
        self.steps: list[Step] | None = None
        """None where Python has room for an expression only."""
        self.mask: Code | None = None
        """The frame whose columns hide other variables."""
        self.repeated: bool = bool(parent and parent.repeated)
        """Whether this code will run again on other values than those that we see."""
        self.function: Any = None
        self.ported: dict[Node, Code] = {}
        self.draws: Counter[str] = parent.draws if parent else Counter()
        """How often the statement's R makes each call that draws random numbers."""

    def code(self, text: str, **facts: Any) -> Code:
        return Code(self, text, **facts)

    def port(self, node: Node | None) -> Code:
        if node is None:
            raise Gap("an empty argument")
        if node not in self.ported:
            self.ported[node] = translate(node, self)
        return self.ported[node]

    def r(self, source: str, **parts: Code | Node) -> Code:
        """Port R of our own, in which these names stand for parts of the lesson's."""
        return self.port(filled(source, **parts))

    def chain(self) -> Iterator["Scope"]:
        scope: Scope | None = self
        while scope:
            yield scope
            scope = scope.parent

    @property
    def frame(self) -> Code | None:
        return next((scope.mask for scope in self.chain() if scope.mask), None)

    def variable(self, name: str) -> Variable | None:
        return next((s.variables[name] for s in self.chain() if name in s.variables), None)

    def find(self, name: str) -> Code | None:
        """The variable or column of that name."""
        for scope in self.chain():
            if found := scope.variables.get(name):
                if found.text.split()[0] not in self.namespace:
                    return None
                return self.code(found.text, bare=found.bare, groups=found.groups)
            mask = scope.mask
            if mask and mask.fits("object") and hasattr(mask.value, argument_name(name)):
                return self.code(f"{mask}.{argument_name(name)}")
            if mask and not mask.fits("object") and name in mask.value:
                return self.code(f"{mask}[{name!r}]", bare=mask.fits("frame"))
            if scope.function and name in scope.function.locals:
                scope.function.borrowed.add(name)
        return None

    def unused(self, hint: str) -> str:
        """A name for a comprehension's or a lambda's variable that hides nothing."""
        numbered = (f"{hint}_{number}" for number in range(2, 100))
        return self.session.spare(*(n for n in (hint, *numbered) if n not in self.namespace))

    def find_function(self, name: str) -> Any:
        return next((s.functions[name] for s in self.chain() if name in s.functions), None)

    def declare(self, name: str, like: Code | None = None, python: str | None = None) -> str:
        """Make or renew a variable here, and give its name in Python."""
        renamed = self.function.renamed if self.function else {}
        python = python or renamed.get(name) or self.session.python_name(name)
        if python in exported():
            self.session.hidden.add(python)
        bare = bool(like and self.running and like.known and like.bare)
        self.functions.pop(name, None)
        self.variables[name] = Variable(python, bare, like.groups if like else ())
        return python

    def bind(self, name: str, like: Code, python: str | None = None) -> str:
        """Give a parameter or a loop's variable the value to be ported for."""
        is_known = like.scope.running and like.known
        value = like.value if is_known else Pending(like.text, dict(like.scope.namespace))
        python = self.declare(name, like, python)
        self.namespace[python] = value
        self.forget()
        return python

    def remove(self, names: Iterable[str]) -> None:
        for name in list(names):
            self.functions.pop(name, None)
            self.session.lost.pop(name, None)
            if variable := self.variables.pop(name, None):
                self.namespace.pop(variable.text, None)

    def emit(self, text: str, role: str = "", run: bool = True) -> None:
        """Write a statement, and run it."""
        text = self.drawing_once(ast.unparse(ast.parse(text)))
        self.write(Step(text, role))
        if run:
            self.execute(text)

    def drawing_once(self, text: str) -> str:
        """A rule may repeat an argument. If that draws random numbers, it needs a variable."""
        for draw, count in self.draws.items():
            if text.count(draw) > count > 0:
                others = [each for each in +self.draws if each in text and each not in draw]
                if count > 1 or others or re.search(r"lambda|\bfor\b", text):
                    raise Gap("random numbers that Python would draw more often than R")
                name = self.session.spare("drawn")
                self.emit(f"{name} = {draw}")
                return text.replace(draw, name)
        return text

    def write(self, step: Step) -> None:
        if self.steps is None:
            raise Gap("a statement where Python has room for an expression only")
        self.steps.append(step)

    def nothing(self) -> Code:
        """What a rule returns when it has emitted all that is needed."""
        return self.code("None", role="silent")

    def inner(self) -> "Scope":
        return Scope(self.session, self)

    def masked(self, frame: Code, as_parameter: bool = False) -> "Scope":
        """A scope that sees the frame's columns, in place or through a lambda's parameter."""
        if not frame.fits("frame|dict|object"):
            raise Gap(f"{frame.describe()} where a data frame is expected")
        scope, name = self.inner(), frame.text
        if as_parameter:
            name = self.unused(self.session.row)
            scope.namespace[name] = frame.value
        scope.mask = scope.code(name, groups=frame.groups)
        return scope

    def on_frame(self, frame: Code, build: Callable[["Scope"], Code]) -> Code:
        """Code that uses a frame's columns, and that computes the frame only once."""
        in_place = frame.is_name or not frame.fits("frame")
        inner = self.masked(frame.but(groups=()) if frame.groups else frame, not in_place)
        body = build(inner)
        text = body.text if in_place else f"{frame}.pipe({inner.as_lambda(body)})"
        return self.code(text, bare=not body.role and body.bare, role=body.role)

    def as_lambda(self, body: object) -> str:
        """A function of the frame that this scope sees through a parameter."""
        assert self.mask
        return f"lambda {self.mask.text}: {body}"

    @contextmanager
    def collecting(self, steps: list[Step] | None) -> Iterator[None]:
        outer, self.steps = self.steps, steps
        try:
            yield
        finally:
            self.steps = outer

    def checkpoint(self, node: Node) -> Callable[[], None]:
        """A function that undoes whatever porting the node does to the values from now on."""
        saved, state, running = dict(self.namespace), stream_state(), self.running
        for name in survey.changed_in_place(node):
            if (python := self.session.python_name(name)) in saved:
                saved[python] = snapshot(saved[python])

        def undo() -> None:
            self.namespace.clear()
            self.namespace.update(saved)
            stream.restore(state)
            self.running = running
            self.forget()

        return undo


_parsed = cache(parse)


def filled(source: str, **parts: Code | Node) -> Node:
    """The tree of some R with parts put in place of names."""
    nodes = {name: Done(part) if isinstance(part, Code) else part for name, part in parts.items()}
    return put(_parsed(source), nodes)


def put(node: Node, parts: dict[str, Node]) -> Node:
    def change(part: Node) -> Node | None:
        match part:
            case tree.Name(name):
                return parts.get(name) or tree.Name(name)
            case tree.Binary("$", left, right):
                return tree.Binary("$", put(left, parts), right)
        return None

    return tree.substitute(node, change)
