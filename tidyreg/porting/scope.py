"""The variables in force at a place in the lesson, and the Python written there so far."""

import ast
import textwrap
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, singledispatch
from typing import Any

from tidyreg.base.scope import snapshot
from tidyreg.porting import survey
from tidyreg.porting.code import Code, Done, Gap
from tidyreg.porting.session import Namespace, Pending, Runner, Session, exported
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
    grid: tuple[int, ...] = ()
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
    attached: bool = False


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

    def find(self, name: str) -> Code | None:
        """The variable or column of that name."""
        for scope in self.chain():
            if found := scope.variables.get(name):
                if found.text.split()[0] not in self.namespace:
                    return None
                return self.code(found.text, bare=found.bare, groups=found.groups)
            if scope.mask and name in scope.mask.value:
                return self.code(f"{scope.mask}[{name!r}]", bare=scope.mask.fits("frame"))
            if scope.function and name in scope.function.locals:
                scope.function.borrowed.add(name)
        return None

    def find_function(self, name: str) -> Any:
        return next((s.functions[name] for s in self.chain() if name in s.functions), None)

    def declare(self, name: str, like: Code | None = None) -> str:
        """Make or renew a variable here, and give its name in Python."""
        renamed = self.function.renamed if self.function else {}
        python = renamed.get(name) or self.session.python_name(name)
        if python in exported():
            self.session.hidden.add(python)
        self.functions.pop(name, None)
        self.variables[name] = Variable(python)
        if like and like.groups:
            self.variables[name].groups = like.groups
        elif like and self.running and like.known:
            self.variables[name].bare = like.bare
        return python

    def bind(self, name: str, like: Code) -> str:
        """Give a parameter or a loop's variable the value to be ported for."""
        value = like.value if like.scope.running and like.known else Pending(like.text)
        if isinstance(value, Pending) and not like.scope.running:
            value.namespace = dict(like.scope.namespace)
        python = self.declare(name, like)
        self.namespace[python] = value
        self.forget()
        return python

    def emit(self, text: str, role: str = "", run: bool = True) -> None:
        """Write a statement, and run it."""
        text = ast.unparse(ast.parse(text))
        self.write(Step(text, role))
        if run:
            self.execute(text)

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
        scope, name = self.inner(), frame.text
        if as_parameter:
            used = [outer.mask.text for outer in self.chain() if outer.mask]
            name = self.session.row + "_" * sum(n.rstrip("_") == self.session.row for n in used)
            scope.namespace[name] = frame.value
        scope.mask = scope.code(name, groups=frame.groups)
        if not scope.mask.fits("frame|dict"):
            raise Gap(f"{frame.describe()} where a data frame is expected")
        return scope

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
        saved, state, running = dict(self.namespace), stream.save(), self.running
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
