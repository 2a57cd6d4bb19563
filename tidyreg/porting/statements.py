"""Statements, assignments and branches. Each is run as soon as it is ported."""

from collections import Counter
from functools import singledispatch

from tidyreg.porting import survey
from tidyreg.porting.code import Code, Done, Gap
from tidyreg.porting.copying import owned
from tidyreg.porting.expressions import by_rule
from tidyreg.porting.figures import fold
from tidyreg.porting.rulebook import Dots, call, rule
from tidyreg.porting.scope import Scope, Step, Tail, indented, translate
from tidyreg.syntax import tree
from tidyreg.syntax.tree import Argument, Binary, Name, Node, called_name

DEFINE = "<function>"
"""The name of the rule for the assignment of a function."""


def statement(s: Scope, node: Node, tail: Tail | None = None, silent: bool = False) -> None:
    """Add the steps for a statement, or if `silent` only its comments, to those of the scope."""
    if s.steps is None:
        raise Gap("several statements where Python has room for an expression only")
    remarks = s.session.remarks.get(node, survey.Remarks())
    s.steps += [Step(text, "comment") for text in remarks.above]
    start, s.ported, s.draws = len(s.steps), {}, Counter()
    if not silent:
        write(node, s, tail)
    if len(s.steps) > start and s.steps[-1].role not in ("comment", "panels"):
        s.steps[-1].beside = s.steps[-1].beside or remarks.beside
    elif remarks.beside:
        s.steps.append(Step(remarks.beside, "comment"))
    s.steps += [Step(text, "comment") for text in remarks.below]


def block(s: Scope, body: Node, tail: Tail | None = None) -> list[Step]:
    steps: list[Step] = []
    with s.collecting(steps):
        statement(s, body, tail)
    return steps


@singledispatch
def write(node: Node, s: Scope, tail: Tail | None) -> None:
    """The steps for a statement. Branches and loops have methods of their own."""
    match node, survey.assignment(node):
        case tree.Block(statements), _:
            for inner in statements:
                statement(s, inner, tail if inner is statements[-1] else None)
        case tree.Constant("break" | "next" as word), _:
            s.write(Step("continue" if word == "next" else word))
            s.running = False
        case tree.Call(Name("switch"), arguments), _:
            write(_as_if(arguments), s, tail)
        case _, (target, value):
            if s.function:
                s.function.outer |= survey.assigned_outside(node)
            _assign(s, target, value)
            if tail and isinstance(target, Name) and not s.find_function(target.name):
                tail(s, s.port(Name(target.name)).but(role="invisible"))
        case _:
            (tail or use)(s, s.port(node))


def use(s: Scope, code: Code) -> None:
    """An expression as a statement. Only the top level prints its value, in R as in a notebook."""
    figure, at_top = s.session.figure, not s.repeated
    match code.role:
        case "figure":
            s.emit(f"{figure} = {code}", "figure")
        case "layer" if figure not in s.namespace:
            raise Gap("it adds to a plot that is not ported, or is drawn elsewhere")
        case "layer":
            s.emit(f"{figure} += {code}", "layer", run=False)
            s.execute(f"{figure} = {figure} + {code}")  # not in place, so that it can be undone
        case "page":
            s.emit(code.text, "page")
        case "effect" | "unrun":
            s.emit(code.text, run=code.role == "effect")
        case "invisible" if at_top and not code.is_name:
            s.emit(f"_ = {code}")
        case "silent" | "panels":
            pass
        case "invisible" if code.is_name:
            pass
        case _ if at_top and s.running and code.known:
            s.session.shown = code.value
            s.emit(f"{code.printed}")
        case _:
            s.emit(code.text)


def _assign(s: Scope, target: Node, value: Node) -> None:
    target = Name(target.value) if isinstance(target, tree.String) else target
    if isinstance(target, Name) and isinstance(value, tree.Function):
        by_rule(s, DEFINE, call("", target, value).arguments)
    elif isinstance(value, tree.Block | tree.If) and not survey.is_expression(value):
        write(value, s, lambda s, code: store(s, target, code))
    else:
        store(s, target, s.port(value))


def store(s: Scope, target: Node, value: Code) -> None:
    """Give a variable, or a part of one, a value."""
    if value.role == "panels":  # as in `old <- par(...)`, which only `par(old)` will read
        return
    if value.role in ("silent", "effect", "layer", "unrun"):
        raise Gap("the value of a call that is ported only for its effect")
    match target:
        case Name(name) | tree.String(name):
            held = owned(s, name, value)
            s.emit(f"{s.declare(name, held)} = {held}")
            s.variables[name].origin = s.steps[-1] if s.steps else None
            if value.role == "figure" and "hist(" in value.text:  # R draws it too
                use(s, s.port(Name(name)).but(role="figure"))
            return
        case tree.Index(owner, arguments, double):
            name, arguments = "[[<-" if double else "[<-", (Argument(None, owner), *arguments)
        case Binary("$", owner, Name(field) | tree.String(field)):
            name, arguments = "[[<-", call("", owner, tree.String(field)).arguments
        case tree.Call(_, arguments):
            name = f"{called_name(target)}<-"
        case _:
            raise Gap("this kind of assignment")
    by_rule(s, name, [Argument("value", Done(value)), *arguments])


@rule("<-")
def _inner_assignment(s: Scope, node: Node) -> Code:
    statement(s, node)
    found = survey.assignment(node)
    assert found
    s.ported = {}
    return s.port(found[0])


@translate.register
def _block_value(node: tree.Block, s: Scope) -> Code:
    if s.frame and (name := survey.embraced(node)):
        return s.r(".data[[name]]", name=Name(name))
    for inner in node.statements[:-1]:
        statement(s, inner)
    return s.port(node.statements[-1]) if node.statements else s.code("None")


@translate.register
def _if_value(node: tree.If, s: Scope) -> Code:
    condition = _condition(s, node)
    with s.collecting(None):
        sides = [s.port(side or tree.Constant("NULL")) for side in (node.then, node.otherwise)]
    return s.code(f"{sides[0]} if {condition} else {sides[1]}", sources=sides)


def _condition(s: Scope, node: tree.If) -> Code:
    condition = s.port(node.condition)
    if condition.seems("na|vector !single|null"):
        raise Gap("a condition that is NA, or is not a single value")
    return condition.to("scalar") if condition.known else condition


def role_of(steps: list[Step]) -> str:
    """A block that only adds to the plot before it is a layer of that plot."""
    drawing = [step.role for step in steps if step.role in ("figure", "layer")]
    return "layer" if drawing[:1] == ["layer"] else ""


@write.register
def _if(node: tree.If, s: Scope, tail: Tail | None) -> None:
    """The branch that is taken goes last, and its effects stay. The other is ported but not run."""
    condition = _condition(s, node)
    running, repeated = s.running, s.repeated
    taken = bool(condition.value) if running and condition.known else None
    s.repeated, blocks = True, {}
    for side in (not taken, bool(taken)):
        undo, body = s.checkpoint(node), node.then if side else node.otherwise
        s.running = running and side is taken
        blocks[side] = block(s, body, tail or (None if repeated else _print)) if body else []
        if side is not bool(taken):
            undo()
    s.repeated, s.running = repeated, running if taken is None else s.running
    if all(step.role == "comment" for step in blocks[True] + blocks[False]):
        return
    then, otherwise = (fold(blocks[side], s.session.figure) for side in (True, False))
    text = f"if {condition.text}:\n{indented(then)}"
    if len(otherwise) == 1 and otherwise[0].render().startswith("if "):
        text += f"\nel{otherwise[0].render()}"
    elif otherwise:
        text += f"\nelse:\n{indented(otherwise)}"
    s.write(Step(text, role_of(then + otherwise)))


def _print(s: Scope, code: Code) -> None:
    """A branch at the top level prints its value."""
    use(s, s.r("print(x)", x=code) if code.role in ("", "formula") else code)


def _as_if(arguments: tuple[Argument, ...]) -> Node:
    subject, *cases = arguments
    chain = cases.pop().value if not cases[-1].name else tree.Constant("NULL")
    for case in reversed(cases):
        if not (case.name and case.value):
            raise Gap("switch() on a number, or with a case that falls through")
        chain = tree.If(call("==", subject.value, tree.String(case.name)), case.value, chain)
    assert chain
    return chain


@rule("switch")
def _switch(s: Scope, dots: Dots) -> Code:
    return s.port(_as_if(tuple(dots)))
