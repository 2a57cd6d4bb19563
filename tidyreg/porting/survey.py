"""What can be learnt about R code without running it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from tidyreg.syntax import tree
from tidyreg.syntax.tree import Binary, Call, Index, Name, Node, String, called_name

_RANDOM = re.compile(
    r"r(norm|unif|binom|exp|pois|t|chisq|lnorm|gamma|beta|cauchy|weibull|logis|nbinom|geom|f)"
    r"|sample.*|slice_sample|mvrnorm|rmvnorm|rmultinom|jitter|simulate|[bB]oot.*|cv\..*|train"
    r"|create(DataPartition|Folds)|randomForest|initial_split|vfold_cv|crossv_.*|kmeans"
    r"|durbinWatsonTest|set\.seed|RNG.*"
)
_CHANGING = "data assign fix set setDT setDF setnames setorder setkey setattr".split()


@lru_cache(maxsize=10_000)
def walk(node: Node) -> tuple[Node, ...]:
    """`tree.walk`, remembered, as many questions are asked about each statement."""
    if isinstance(node, tree.Program | tree.Block):
        return (node, *(part for inner in node.statements for part in walk(inner)))
    return tuple(tree.walk(node))


def assignment(node: Node) -> tuple[Node, Node] | None:
    """The target and the value, if it is one."""
    if type(node) is not Binary:  # as most nodes are not
        return None
    match node:
        case Binary("<-" | "=" | "<<-", target, value) | Binary("->" | "->>", value, target):
            return target, value
        case Binary("%<>%", target, call):
            return target, Binary("%>%", target, call)
    return None


def defines_function(node: Node) -> bool:
    _, value = assignment(node) or (None, None)
    makers = ("Vectorize", "approxfun", "splinefun", "ecdf", "Negate", "partial")
    return isinstance(value, tree.Function) or (value is not None and called_name(value) in makers)


def root(target: Node) -> str | None:
    """The `x` of `names(x$a)[2]`."""
    match target:
        case Name(name) | String(name):
            return name
        case Index(inner) | Binary("$" | "@", inner) | Call(_, [tree.Argument(_, inner), *_]):
            return root(inner) if inner else None
    return None


def _outside_functions(node: Node) -> list[Node]:
    functions = (part for part in walk(node) if type(part) is tree.Function)
    inside = {part for function in functions for part in walk(function)[1:]}
    return [part for part in walk(node) if part not in inside]


def targets(node: Node) -> list[Node]:
    """What running it assigns to."""
    return [found[0] for part in _outside_functions(node) if (found := assignment(part))]


def assigned(node: Node) -> set[str]:
    """The variables that running it may change."""
    counters = {part.variable for part in _outside_functions(node) if isinstance(part, tree.For)}
    return counters | {name for target in targets(node) if (name := root(target))}


def assigned_outside(node: Node) -> set[str]:
    """The variables that it changes with `<<-`."""
    reaching = (part for part in walk(node) if getattr(part, "operator", "") in ("<<-", "->>"))
    return {name for part in reaching if (found := assignment(part)) and (name := root(found[0]))}


def changed_by_calls(node: Node) -> set[str]:
    """What it changes with no assignment, as in `assign("x", 1)` and `x[, a := 1]`."""
    names = set()
    for part in walk(node):
        if isinstance(part, Call) and called_name(part) in _CHANGING and part.arguments:
            names.add(root(part.arguments[0].value or part))
        elif isinstance(part, Index) and ":=" in {getattr(p, "operator", "") for p in walk(part)}:
            names.add(root(part))
    return {name for name in names if name}


def changed_in_place(node: Node, by: type | tuple[type, ...] = (Index, Binary, Call)) -> set[str]:
    """The variables with an assignment into a part of them."""
    places = (found[0] for part in walk(node) if (found := assignment(part)))
    return {name for target in places if isinstance(target, by) and (name := root(target))}


def _grown(node: Node) -> set[str]:
    """The variables that are lengthened by `x <- c(x, ...)`."""
    names = set()
    for part in walk(node):
        match assignment(part):
            case Name(name), Call(Name("c" | "append"), arguments):
                if any(mentions(argument, name) for argument in arguments):
                    names.add(name)
    return names


class Facts:
    """How a whole lesson uses its names."""

    def __init__(self, whole: Node) -> None:
        functions = [part for part in walk(whole) if isinstance(part, tree.Function)]
        formulas = [part for part in walk(whole) if getattr(part, "operator", "") == "~"]
        self.variables = assigned(whole).union(*(assigned(each.body) for each in functions))
        self.variables |= {p.name or "" for each in functions for p in each.parameters}
        self.mentioned = {part.name for part in walk(whole) if isinstance(part, Name)}
        self.in_formulas = {name for part in formulas for name in tree.variable_names(part)}
        self.changed_in_place = changed_in_place(whole)
        self.filled = changed_in_place(whole, Index)
        self.grown = _grown(whole)


def is_expression(node: Node | None) -> bool:
    """Whether Python can say it without a statement."""
    match node:
        case tree.Block(statements):
            return len(statements) == 1 and is_expression(statements[0])
        case tree.If(_, then, otherwise):
            return is_expression(then) and is_expression(otherwise)
        case None | tree.For() | tree.While() | tree.Repeat():
            return False
    return not assigned(node) and not calls(node) & {"return", "stop"}


def embraced(node: Node) -> str | None:
    """The `x` of `{{ x }}`, by which a function of the tidyverse takes a column's bare name."""
    match node:
        case tree.Block([tree.Block([Name(name)])]):
            return name
    return None


def put_dot(node: Node, dot: str, value: Node) -> Node:
    """The node with a value for a pipe's dot. That of a formula or an inner pipe is another."""

    def change(part: Node) -> Node | None:
        if getattr(part, "operator", "") == "~":
            return part
        if isinstance(part, Binary) and part.operator == "%>%":
            return Binary("%>%", put_dot(part.left, dot, value), part.right)
        return value if isinstance(part, Name) and part.name == dot else None

    return tree.substitute(node, change)


def mentions(node: Node, name: str) -> bool:
    return name in tree.variable_names(node)


def calls(node: Node) -> set[str]:
    return {name for part in walk(node) if (name := called_name(part))}


def are_random(functions: Iterable[str]) -> bool:
    """Whether any of R's functions of these names moves the random stream."""
    return any(map(_RANDOM.fullmatch, functions))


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
    end = 0
    for part in walk(node):
        if isinstance(part, tree.Block) and part.statements and part.start >= end:
            end = part.end
            yield part


def _text(comment: tree.Comment) -> str:
    """One line for Python too, whatever control characters it holds."""
    return " ".join(comment.text.replace("\0", "").splitlines()).rstrip()
