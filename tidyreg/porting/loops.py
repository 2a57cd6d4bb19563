"""Loops. The body is ported for each of the first passes, and then the whole loop is run."""

import re
from collections.abc import Callable, Sequence
from itertools import islice
from numbers import Real

from tidyreg.base.scope import snapshot
from tidyreg.porting import survey
from tidyreg.porting.code import Code, Done, Gap, shifted
from tidyreg.porting.figures import composed, fold, shown
from tidyreg.porting.runner import same
from tidyreg.porting.scope import Scope, Step, Tail, indented, put
from tidyreg.porting.session import Grid
from tidyreg.porting.statements import block, role_of, write
from tidyreg.syntax import tree
from tidyreg.syntax.tree import Argument, Name, Node

Start = Callable[[], None]
"""Sets the loop's variable for one pass."""


_MOST_PASSES = 20


def samples(items: Code) -> range:
    """The passes to port. A counter's passes are alike after the first, but a list's may not be."""
    counts = all(isinstance(item, Real) for item in islice(items.value, _MOST_PASSES))
    return range(
        min(
            len(items.value), 2 if counts and len(items.value) > _MOST_PASSES // 2 else _MOST_PASSES
        )
    )


@write.register
def _while(node: tree.While, s: Scope, tail: Tail | None) -> None:
    with s.collecting(None):
        condition = s.port(node.condition).to("scalar")
    _loop(s, node, f"while {condition.text}:", node.body, [lambda: None] * 2)


@write.register
def _repeat(node: tree.Repeat, s: Scope, tail: Tail | None) -> None:
    _loop(s, node, "while True:", node.body, [lambda: None] * 2)


@write.register
def _for(node: tree.For, s: Scope, tail: Tail | None) -> None:
    """A counter that is only ever a subscript runs from 0, and stands for `i + 1`."""
    sequence = s.port(node.sequence)
    _make_room(s, node, sequence)
    from_zero = "from_zero" in sequence.forms and survey.only_subscripts(node.body, node.variable)
    items = sequence.to("from_zero" if from_zero else "range")
    name = s.declare(node.variable)
    passes = len(samples(items)) if s.running and items.known else 0

    def starter(position: int) -> Start:
        item = s.code(f"list({items})[{position}]")
        is_real = bool(passes) and item.known  # now, before the body changes what it is made from

        def start() -> None:
            s.running = s.running and is_real
            s.bind(node.variable, item)
            if from_zero:
                s.variables[node.variable].text = f"{name} + 1"

        return start

    starts = [starter(position) for position in range(max(passes, 1))]
    _loop(s, node, f"for {name} in {items.text}:", node.body, starts)


def _make_room(s: Scope, node: tree.For, sequence: Code) -> None:
    """R lengthens a vector that a loop assigns beyond its end. Python must before the loop."""
    targets = survey.targets(node.body)
    afresh = {target.name for target in targets if isinstance(target, Name)}
    for target in targets if "last" in sequence.forms else ():
        match target:
            case tree.Index(Name(name), [Argument(None, Node() as position)]) if name not in afresh:
                found = s.find(name)
                if not (found and found.seems("array vector|list|scalar")):
                    continue
                if tree.variable_names(position) == [node.variable]:
                    last = s.port(put(position, {node.variable: Done(sequence.to("last"))}))
                    if last.fits("scalar numeric") and last.value > found.size:
                        _lengthen(s, found, shifted(last.to("int"), -found.size))


def _lengthen(s: Scope, x: Code, more: str) -> None:
    if x.fits("list"):
        s.emit(f"{x} += [None] * {more}")
    else:
        room = f"np.full({more}, np.nan)"
        s.emit(f"{x} = np.append({x}, {room})" if x.size else f"{x} = {room}")
    s.ported = {}


def _loop(s: Scope, node: Node, head: str, body: Node, starts: Sequence[Start]) -> None:
    session, running, repeated = s.session, s.running, s.repeated
    grid, panels = Grid() if repeated else session.grid, session.spare("panels")
    finish = shown if grid == Grid() else f"{panels}.append({{}})".format
    undo, bodies = s.checkpoint(node), []
    s.repeated = True
    for start in starts:
        s.running = running
        start()
        steps = block(s, body)
        bodies.append(indented(fold(steps, session.figure, finish)))
    s.running, s.repeated = running, repeated
    if re.search(r"(?m)^\s*return\b", bodies[-1]):  # it can run only as part of its function
        s.write(Step(f"{head}\n{bodies[-1]}", role_of(steps)))
        return
    undo()
    before, after, role = "", "", role_of(steps)
    if f"{panels}.append(" in bodies[-1]:
        before, after, role = f"{panels} = []\n", f"\n{composed(panels, grid)}", "page"
        s.namespace[panels] = []
    distinct = list(dict.fromkeys(reversed(bodies)))
    suiting = (
        each for each in distinct if not distinct[1:] or _suits(s, node, each, starts, bodies)
    )
    if (chosen := next(suiting, None)) is None:
        raise Gap("a loop whose values change type from one pass to the next")
    s.execute(text := f"{before}{head}\n{chosen}{after}")
    s.write(Step(text, role))


def _suits(s: Scope, node: Node, body: str, starts: Sequence[Start], bodies: list[str]) -> bool:
    """Whether this body does in every pass what the one ported for that pass does."""
    names = [s.session.python_name(name) for name in sorted(survey.assigned(node))]

    def outcome(start: Start, text: str) -> list[object]:
        start()
        s.execute(f"for _ in [0]:\n{text}")
        return [s.printed.getvalue().split(), *(snapshot(s.namespace.get(name)) for name in names)]

    undo_all = s.checkpoint(node)
    try:
        for start, own in zip(starts, bodies, strict=True):
            undo, wanted = s.checkpoint(node), outcome(start, own)
            undo()
            if not same(wanted, outcome(start, body)):
                return False
    except Gap:
        return False
    finally:
        undo_all()
    return True
