"""What can be learnt about R code without running it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from tidyreg.syntax import tree
from tidyreg.syntax.tree import Binary, Call, Index, Name, Node, String, called_name, walk


def assignment(node: Node) -> tuple[Node, Node] | None:
    """The target and the value, if it is one."""
    match node:
        case Binary("<-" | "=" | "<<-", target, value) | Binary("->" | "->>", value, target):
            return target, value
        case Binary("%<>%", target, call):
            return target, Binary("%>%", target, call)
    return None


def root(target: Node) -> str | None:
    """The `x` of `names(x$a)[2]`."""
    match target:
        case Name(name) | String(name):
            return name
        case Index(inner) | Binary("$" | "@", inner) | Call(_, [tree.Argument(_, inner), *_]):
            return root(inner) if inner else None
    return None


def _outside_functions(node: Node) -> Iterator[Node]:
    stack = [node]
    while stack:
        yield (node := stack.pop())
        if not isinstance(node, tree.Function):
            stack.extend(tree.children(node))


def assigned(node: Node) -> set[str]:
    """The variables that running it may change."""
    parts = list(_outside_functions(node))
    names = {root(found[0]) for part in parts if (found := assignment(part))}
    names |= {part.variable for part in parts if isinstance(part, tree.For)}
    return {name for name in names if name}


def assigned_outside(node: Node) -> set[str]:
    """The variables that it changes with `<<-`."""
    reaching = (part for part in walk(node) if getattr(part, "operator", "") in ("<<-", "->>"))
    return {name for part in reaching if (found := assignment(part)) and (name := root(found[0]))}


def changed_in_place(node: Node, by: type | tuple[type, ...] = (Index, Binary, Call)) -> set[str]:
    """The variables with an assignment into a part of them."""
    targets = (found[0] for part in walk(node) if (found := assignment(part)))
    return {name for target in targets if isinstance(target, by) and (name := root(target))}


def grown(node: Node) -> set[str]:
    """The variables that are lengthened by `x <- c(x, ...)`."""
    names = set()
    for part in walk(node):
        match assignment(part):
            case Name(name), Call(Name("c" | "append"), arguments):
                if any(mentions(argument, name) for argument in arguments):
                    names.add(name)
    return names


def mentions(node: Node, name: str) -> bool:
    return name in tree.variable_names(node)


def calls(node: Node) -> set[str]:
    return {name for part in walk(node) if (name := called_name(part))}


def only_subscripts(body: Node, name: str) -> bool:
    """Whether every use of the variable is as a whole subscript, outside formulas and `aes`."""
    uses = subscripts = 0
    for part in walk(body):
        uses += isinstance(part, Name) and part.name == name
        if isinstance(part, Index):
            values = [argument.value for argument in part.arguments]
            subscripts += sum(isinstance(value, Name) and value.name == name for value in values)
        quoted = getattr(part, "operator", "") == "~" or called_name(part) == "aes"
        if quoted and mentions(part, name):
            return False
    return uses == subscripts


@dataclass
class Remarks:
    """The comments of a statement. An empty one above it is a blank line."""

    above: list[str] = field(default_factory=list)
    beside: str = ""
    below: list[str] = field(default_factory=list)


def remarks(program: tree.Program, source: str) -> dict[Node, Remarks]:
    """Each comment with the statement that it belongs to, at any depth."""
    found: dict[Node, Remarks] = {}

    def place(statements: tuple[Node, ...], comments: Iterable[tree.Comment]) -> None:
        waiting, previous = list(comments)[::-1], None
        for node in statements:
            mine = found[node] = Remarks()
            end = previous.end if previous else None
            while waiting and waiting[-1].start < node.start:
                comment = waiting.pop()
                between = source[end : comment.start] if end else "\n"
                if previous and "\n" not in between:
                    found[previous].beside = _text(comment)
                else:
                    mine.above += [""] * (between.count("\n") > 1) + [_text(comment)]
                end = comment.end
            mine.above += [""] * bool(end and source.count("\n", end, node.start) > 1)
            inside = []
            while waiting and waiting[-1].start < node.end:
                inside.append(waiting.pop())
            for block in _outermost_blocks(node):
                place(block.statements, [c for c in inside if block.start < c.start < block.end])
                inside = [c for c in inside if not block.start < c.start < block.end]
            mine.above += map(_text, inside)
            previous = node
        for comment in waiting[::-1] if previous else ():
            assert previous
            if "\n" in source[previous.end : comment.start]:
                found[previous].below.append(_text(comment))
            else:
                found[previous].beside = _text(comment)

    place(program.statements, program.comments)
    return found


def _outermost_blocks(node: Node) -> Iterator[tree.Block]:
    stack = [node]
    while stack:
        if isinstance(node := stack.pop(), tree.Block) and node.statements:
            yield node
        else:
            stack.extend(tree.children(node))


def _text(comment: tree.Comment) -> str:
    """One line for Python too, whatever control characters it holds."""
    return " ".join(comment.text.replace("\0", "").splitlines()).rstrip()
