"""Statements: assignments, branches and loops. Each is run as soon as it is ported."""

import ast
import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from tidyreg.porting import survey
from tidyreg.porting.code import Code, Done, Gap, shifted
from tidyreg.porting.figures import fold
from tidyreg.porting.rulebook import RULES, Mismatch, rule
from tidyreg.porting.scope import Scope, Step, indented, put, translate
from tidyreg.porting.session import same
from tidyreg.syntax import tree
from tidyreg.syntax.tree import Argument, Binary, Name, Node, called_name

Tail = Callable[[Scope, Code], None]
"""What becomes of the value of a block's last statement."""

DEFINE = "function<-"
"""The name of the rule for the assignment of a function."""


def statement(s: Scope, node: Node, tail: Tail | None = None) -> None:
    """Add the steps for a statement, with its comments, to those of the scope."""
    assert s.steps is not None
    remarks = s.session.remarks.get(node, survey.Remarks())
    s.steps += [Step(text, "comment") for text in remarks.above]
    start, s.ported = len(s.steps), {}
    _statement(s, node, tail)
    if len(s.steps) > start and s.steps[-1].role not in ("comment", "panels"):
        s.steps[-1].beside = s.steps[-1].beside or remarks.beside
    elif remarks.beside:
        s.steps.append(Step(remarks.beside, "comment"))
    s.steps += [Step(text, "comment") for text in remarks.below]


def _statement(s: Scope, node: Node, tail: Tail | None) -> None:
    match node:
        case tree.Block(statements):
            for inner in statements:
                statement(s, inner, tail if inner is statements[-1] else None)
        case tree.If():
            _if(s, node, tail)
        case tree.For():
            _for(s, node)
        case tree.While(condition, body):
            with s.collecting(None):
                head = f"while {s.port(condition).to('scalar').text}:"
            _loop(s, node, head, body, [lambda: None])
        case tree.Repeat(body):
            _loop(s, node, "while True:", body, [lambda: None])
        case tree.Constant("break" | "next" as word):
            s.write(Step("continue" if word == "next" else word))
            s.running = False
        case _ if found := survey.assignment(node):
            if getattr(node, "operator", "") in ("<<-", "->>") and s.function:
                s.function.reach_out(survey.root(found[0]))
            assign(s, *found)
            if tail and isinstance(found[0], Name) and not s.find_function(found[0].name):
                tail(s, _invisible(s.port(Name(found[0].name))))
        case _:
            (tail or use)(s, s.port(node))


def _invisible(code: Code) -> Code:
    return code.scope.code(code.text, bare=code.known and code.bare, role="invisible")


def use(s: Scope, code: Code) -> None:
    """An expression as a statement. Only the top level prints its value, in R as in a notebook."""
    figure = s.session.figure
    if code.role == "figure":
        s.emit(f"{figure} = {code}", code.role)
    elif code.role == "layer":
        if figure not in s.namespace or (s.function and not s.function.draws):
            raise Gap("it adds to a plot that is not ported, or is drawn elsewhere")
        s.emit(
            f"{figure} = {figure} + {code}" if "+" in code.text else f"{figure} += {code}", "layer"
        )
    elif code.role in ("page", "effect"):
        s.emit(code.text, code.role if code.role == "page" else "")
    elif code.role == "unrun":
        s.emit(code.text, run=False)
    elif code.role == "invisible" and not s.repeated:
        if not code.is_name:
            s.emit(f"_ = {code}")
    elif code.role != "silent":
        shown = code if s.repeated or not s.running or not code.known else as_printed(code)
        if not s.repeated and s.running and shown.seems("plot"):
            s.namespace["_shown"] = shown.value
        s.emit(shown.text)
    if code.role == "figure" and s.function:
        s.function.draws = True


def as_printed(code: Code) -> Code:
    if "printed" in code.forms:
        return code.to("printed")
    return code.to("shown")


def assign(s: Scope, target: Node, value: Node) -> None:
    if isinstance(target, tree.String):
        target = Name(target.value)
    if isinstance(target, Name) and isinstance(value, tree.Function):
        RULES[DEFINE][0](s, DEFINE, [Argument(None, target), Argument(None, value)])
    elif isinstance(value, tree.Block | tree.If) and not is_expression(value):
        _statement(s, value, lambda s, code: store(s, target, code))
    else:
        store(s, target, s.port(value))


def store(s: Scope, target: Node, value: Code) -> None:
    """Give a variable, or a part of one, a value."""
    match target:
        case Name(name) | tree.String(name):
            if value.role in ("silent", "effect", "layer", "panels"):
                raise Gap("the value of a call that is ported only for its effect")
            value = _own(s, name, value)
            s.emit(f"{s.declare(name, value)} = {value}")
            return
        case tree.Index(owner, arguments, double):
            name, arguments = "[[<-" if double else "[<-", (Argument(None, owner), *arguments)
        case Binary("$", owner, field):
            name, arguments = "$<-", (Argument(None, owner), Argument(None, field))
        case tree.Call(_, arguments):
            name = f"{called_name(target)}<-"
        case _:
            raise Gap("this kind of assignment")
    for apply in RULES.get(name, []):
        try:
            apply(s, name, [Argument("value", Done(value)), *arguments])
            return
        except Mismatch:
            continue
    raise Gap(f"this use of `{name}`")


def _own(s: Scope, name: str, value: Code) -> Code:
    """The value in a form that later changes, to this variable or another, cannot spoil."""
    session = s.session
    if value.text == "None" and name in session.grown | session.filled:
        return s.code("np.array([])")
    if name in session.filled and value.seems("array"):
        # numpy would cut 2.5 to 2, and "long" to "l", to fit the array.
        wider = {"i": "float", "U": "object"}.get(value.value.dtype.kind)
        if wider and "plain" in value.forms:
            return s.code(f"np.array({value:plain}, dtype={wider})")
        if wider:
            return s.code(f"{value}.astype({wider})")
    return copied(s, value, name in session.changed_in_place)


def copied(s: Scope, value: Code, will_change: bool) -> Code:
    """R copies on assignment. Python must where either side is changed in place later."""
    changing = {s.session.python_name(name) for name in s.session.changed_in_place}
    read = {node.id for node in ast.walk(value.tree) if isinstance(node, ast.Name)}
    if not (will_change or read & changing) or not value.known:
        return value
    if isinstance(value.value, np.ndarray):
        roots = [s.namespace.get(name) for name in read]
        shared = not value.value.flags.writeable or any(
            isinstance(root, np.ndarray) and np.may_share_memory(root, value.value)
            for root in roots
        )
        shared = shared or (isinstance(value.tree, ast.Subscript) and value.value.base is None)
        shared = shared and not isinstance(getattr(value.tree, "slice", None), ast.Compare)
    else:
        part = isinstance(value.tree, ast.Subscript | ast.Attribute)
        owner = s.evaluate(ast.unparse(value.tree.value)) if part else None  # type: ignore[attr-defined]
        shared = value.is_name or (
            part and not hasattr(owner, "iloc") and not hasattr(owner, "obj")
        )
    if shared and value.fits("vector|matrix|frame|list|dict"):
        return s.code(f"{value}.copy()", bare=value.bare, groups=value.groups)
    return value


@rule("<-")
def _inner_assignment(s: Scope, node: Node) -> Code:
    _statement(s, node, None)
    found = survey.assignment(node)
    assert found
    s.ported = {}
    return s.port(found[0])


def is_expression(node: Node | None) -> bool:
    """Whether Python can say it without a statement."""
    match node:
        case tree.Block(statements):
            return len(statements) == 1 and is_expression(statements[0])
        case tree.If(_, then, otherwise):
            return is_expression(then) and is_expression(otherwise)
        case None | tree.For() | tree.While() | tree.Repeat():
            return False
    return not survey.assigned(node) and not survey.calls(node) & {"return", "stop"}


@translate.register
def _block_value(node: tree.Block, s: Scope) -> Code:
    for inner in node.statements[:-1]:
        if s.steps is None:
            raise Gap("several statements where Python has room for an expression only")
        statement(s, inner)
    return s.port(node.statements[-1]) if node.statements else s.code("None")


@translate.register
def _if_value(node: tree.If, s: Scope) -> Code:
    condition = s.port(node.condition).to("scalar")
    with s.collecting(None):
        sides = [s.port(side or tree.Constant("NULL")) for side in (node.then, node.otherwise)]
    code = s.code(f"{sides[0]} if {condition} else {sides[1]}")
    code.sources = sides
    return code


def _block(s: Scope, body: Node, tail: Tail | None = None) -> list[Step]:
    steps: list[Step] = []
    with s.collecting(steps):
        statement(s, body, tail)
    return steps


def _role(steps: list[Step]) -> str:
    """A block that only adds to the plot before it is a layer of that plot."""
    drawing = [step.role for step in steps if step.role in ("figure", "layer")]
    return "layer" if drawing[:1] == ["layer"] else ""


def _if(s: Scope, node: tree.If, tail: Tail | None) -> None:
    condition = s.port(node.condition).to("scalar")
    if condition.seems("na|vector|null"):
        raise Gap(f"a condition that is {condition.describe()} or NA")
    taken = bool(condition.value) if s.running and condition.known else None
    sides = {True: node.then, False: node.otherwise}
    blocks: dict[bool, list[Step]] = {}
    repeated, s.repeated = s.repeated, True
    show = tail or (None if repeated else _print)
    for side in (not taken, bool(taken)):  # the one that is taken goes last, and its effects stay
        undo, running = s.checkpoint(node), s.running
        s.running = running and side is taken
        blocks[side] = _block(s, body, show) if (body := sides[side]) else []
        if side is not bool(taken):
            undo()
        elif taken is None:
            s.running = running
    s.repeated = repeated
    if all(step.role == "comment" for steps in blocks.values() for step in steps):
        return
    text = f"if {condition.text}:\n{indented(fold(blocks[True], s.session.figure))}"
    if blocks[False]:
        first = blocks[False][0].render()
        chained = len(blocks[False]) == 1 and first.startswith("if ")
        text += (
            f"\nel{first}"
            if chained
            else f"\nelse:\n{indented(fold(blocks[False], s.session.figure))}"
        )
    s.write(Step(text, _role(blocks[True] + blocks[False])))


def _print(s: Scope, code: Code) -> None:
    """A branch at the top level prints its value."""
    use(s, code if code.role not in ("", "formula") else s.r("print(x)", x=code))


def _for(s: Scope, node: tree.For) -> None:
    sequence = s.port(node.sequence)
    _make_room(s, node, sequence)
    items = s.code(f"{sequence:range}") if sequence.known or "range" in sequence.forms else sequence
    from_zero = "from_zero" in sequence.forms and survey.only_subscripts(node.body, node.variable)
    if from_zero:
        items = sequence.to("from_zero")
    name = s.declare(node.variable)
    count = min(2, len(items.value)) if s.running and items.known else 0

    def starter(position: int) -> Callable[[], None]:
        item = s.code(f"list({items})[{position}]")
        if count:
            item.value  # noqa: B018  (before the body changes what the sequence is made from)

        def start() -> None:
            s.running = s.running and (bool(count) or not items.known or len(items.value) > 0)
            s.bind(node.variable, item)
            if from_zero:
                s.variables[node.variable].text = f"{name} + 1"

        return start

    starters = [starter(position) for position in range(max(count, 1))]
    _loop(s, node, f"for {name} in {items.text}:", node.body, starters)


def _make_room(s: Scope, node: tree.For, sequence: Code) -> None:
    """R lengthens a vector that a loop assigns beyond its end. Python must before the loop."""
    for part in tree.walk(node.body):
        match survey.assignment(part):
            case tree.Index(Name(name), [Argument(None, Node() as position)]), _:
                pass
            case _:
                continue
        found = s.find(name)
        if not found or "last" not in sequence.forms or name in _made_afresh(node.body):
            continue
        if tree.variable_names(position) != [node.variable] or not found.seems(
            "array vector|list|scalar"
        ):
            continue
        last = s.port(put(position, {node.variable: Done(sequence.to("last"))}))
        if last.fits("scalar numeric") and last.value > found.size:
            more = f"{last:int}" if found.size == 0 else shifted(last.to("int"), -found.size)
            if found.fits("list"):
                room = f"[None] * {more}"
                s.emit(f"{found.text} = {f'{found} + ' * bool(found.size)}{room}")
            else:
                room = f"np.full({more}, np.nan)"
                s.emit(f"{found.text} = {f'np.append({found}, {room})' if found.size else room}")
            s.ported = {}


def _made_afresh(body: Node) -> set[str]:
    targets = (found[0] for part in tree.walk(body) if (found := survey.assignment(part)))
    return {target.name for target in targets if isinstance(target, Name)}


def _loop(
    s: Scope, node: Node, head: str, body: Node, starters: Sequence[Callable[[], None]]
) -> None:
    """Port the body for the first two passes, as the first is often special, then run the loop."""
    undo, running, repeated = s.checkpoint(node), s.running, s.repeated
    s.repeated, texts = True, []
    try:
        for start in starters:
            s.running = running
            start()
            steps = _block(s, body)
            texts.append(indented(fold(steps, s.session.figure)))
    finally:
        s.running, s.repeated = running, repeated
    text = f"{head}\n{texts[-1]}"
    if not re.search(r"(?m)^\s*return\b", text):
        undo()
        if texts[0] != texts[-1] and not _agree(s, node, starters[0], texts):
            raise Gap("a loop whose values change type from one pass to the next")
        s.execute(text)
    s.write(Step(text, _role(steps)))


def _agree(s: Scope, node: Node, start: Callable[[], None], bodies: list[str]) -> bool:
    """Whether the bodies do the same on the first pass."""
    results: list[Any] = []
    names = [s.session.python_name(name) for name in sorted(survey.assigned(node))]
    for body in bodies:
        undo = s.checkpoint(node)
        start()
        s.execute(f"for _ in [0]:\n{body}")
        results.append([s.namespace.get(name) for name in names])
        undo()
    return same(*results)
