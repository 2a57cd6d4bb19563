"""What the caller wrote, in R's spelling, for `Call:` and `data:` lines."""

import ast
import itertools
import linecache
from dataclasses import dataclass, field, replace
from types import CodeType
from typing import Any

from tidyreg.base.lazy import lazy
from tidyreg.base.options import settings
from tidyreg.base.scope import caller_frame
from tidyreg.syntax import deparse, parse, tree

_HOLD_R_CODE = frozenset({"formula", "subset", "weights", "offset", "na_action"})
_DOTTED_IN_R = frozenset(
    {"glm_control", "inverse_gaussian"}
    | {f"contr_{kind}" for kind in ("treatment", "SAS", "sum", "helmert", "poly")}
)
_OPERATORS: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.Pow: "^",
    ast.Mod: "%%",
    ast.FloorDiv: "%/%",
    ast.MatMult: "%*%",
    ast.BitAnd: "&",
    ast.BitOr: "|",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.USub: "-",
    ast.UAdd: "+",
    ast.Invert: "!",
    ast.Not: "!",
}


@dataclass(eq=False)
class Call:
    """A call of one of our functions. Its source is read only when it is shown."""

    function: str
    # By parameter, in R's order: text, a number, a dict, the name of a variable, or None if absent.
    given: dict[str, Any]
    place: tuple[CodeType, int] | None = None
    earlier: "Call | None" = None
    changes: dict[str, tree.Node | None] = field(default_factory=dict)

    @classmethod
    def capture(cls, function: str, /, **arguments: Any) -> "Call":
        """Note the running call. Pass every parameter, in order, with None for those left out."""
        frame = caller_frame()
        for name, value in arguments.items():
            if not (value is None or isinstance(value, str | int | float)):
                arguments[name] = tree.Name(name.replace("_", "."))
                if frame.f_code.co_filename.startswith("<"):  # There may be no source to read.
                    names = (key for key, item in frame.f_locals.items() if item is value)
                    found = next((key for key in names if not key.startswith("_")), None)
                    arguments[name] = tree.Name(found) if found else arguments[name]
        return cls(function, arguments, (frame.f_code, frame.f_lasti))

    def updated(self, by: "Call | None" = None, **changes: tree.Node | None) -> "Call":
        """This call with the arguments of another, and then some ready-made ones, put in."""
        if by is None:
            return Call(self.function, {}, None, self, changes)
        return Call(by.function, by.given, by.place, self, changes)

    @lazy
    def _source(self) -> ast.Call | None:
        if self.place is None:
            return None
        code, offset = self.place
        first, last, start, end = next(itertools.islice(code.co_positions(), offset // 2, None))
        if first is None or last is None:
            return None
        linecache.checkcache(code.co_filename)
        lines = [line.encode() for line in linecache.getlines(code.co_filename)[first - 1 : last]]
        try:
            lines[-1] = lines[-1][:end]
            written = ast.parse(b"(" + b"".join(lines)[start:] + b")", mode="eval").body
        except (IndexError, SyntaxError):
            return None
        if isinstance(written, ast.Call) and ast.unparse(written.func).endswith(self.function):
            return written
        return None

    @lazy
    def positional(self) -> list[str]:
        """The arguments given by position; none where the source cannot be read."""
        written = self._source.args if self._source else []
        if any(isinstance(argument, ast.Starred) for argument in written):
            return []
        return [deparse(_in_r(argument)) for argument in written]

    @lazy
    def arguments(self) -> dict[str, tree.Node | None]:
        written: dict[str | None, ast.expr] = {}
        if self._source:
            plain = itertools.takewhile(lambda a: not isinstance(a, ast.Starred), self._source.args)
            written.update(zip(self.given, plain, strict=False))
            written.update({keyword.arg: keyword.value for keyword in self._source.keywords})
        nodes = dict(self.earlier.arguments) if self.earlier else {}
        for name, value in self.given.items():
            node = _argument(name, value, written.get(name))
            if not self.earlier or (name in nodes and node):
                nodes[name] = node
        return nodes | self.changes

    @property
    def name(self) -> str:
        return self.earlier.name if self.earlier else self.function.replace("_", ".")

    def text(self, name: str) -> str:
        """One argument, such as `cars$speed` for `cars["speed"]`."""
        return deparse(self.arguments[name] or tree.Constant("NULL"), scipen=settings.scipen)

    def __repr__(self) -> str:
        return self.deparsed(60)

    def deparsed(self, width: float) -> str:
        arguments = tuple(
            tree.Argument(name.replace("_", "."), node)
            for name, node in self.arguments.items()
            if node is not None
        )
        return deparse(tree.Call(tree.Name(self.name), arguments), width, settings.scipen)

    def __reduce__(self) -> tuple[Any, ...]:
        """Code objects do not pickle, and the source may be gone by the time that it is loaded."""
        nodes = {name: node for name, node in self.arguments.items() if node}
        return Call, (self.name, dict.fromkeys(self.arguments), None, None, nodes)


def _argument(name: str, value: Any, written: ast.expr | None) -> tree.Node | None:
    by_name = name == "formula" and isinstance(written, ast.Name)
    if isinstance(value, str) and name in _HOLD_R_CODE and not by_name:
        return parse(value)
    if value is None or (written is None and isinstance(value, tree.Node)):
        return value
    return _in_r(written or ast.Constant(value))


def _in_r(written: ast.expr) -> tree.Node:
    """The same expression in R's notation where there is one, and else as it was written."""
    match written:
        case ast.Attribute(ast.Name("np"), "nan" | "inf" as word):
            return tree.Constant("NA" if word == "nan" else "Inf")
        case ast.Name(name) | ast.Attribute(ast.Name("tidyreg" | "tr" | "np"), name):
            return tree.Name(name.replace("_", ".") if name in _DOTTED_IN_R else name)
        case ast.Constant(bool(value)):
            return tree.Constant(str(value).upper())
        case ast.Constant(int(value) | float(value)):
            return tree.Number(float(value))
        case ast.Constant(str(value)):
            return tree.String(value)
        case ast.Subscript(frame, ast.Constant(str(name))):
            return tree.Binary("$", _in_r(frame), tree.Name(name))
        case ast.Subscript(target, rows) if not isinstance(rows, ast.Slice | ast.Tuple):
            return tree.Index(_in_r(target), (tree.Argument(None, _in_r(rows)),), False)
        case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]) if (
            type(op) in _OPERATORS
        ):
            return tree.Binary(_OPERATORS[type(op)], _in_r(left), _in_r(right))
        case ast.UnaryOp(op, operand):
            return tree.Unary(_OPERATORS[type(op)], _in_r(operand))
        case ast.List(items):
            return _call("c", [(None, item) for item in items])
        case ast.Dict(keys, values) if all(isinstance(key, ast.Constant) for key in keys):
            names = [str(ast.literal_eval(key)) for key in keys if key]
            return _call("list", list(zip(names, values, strict=True)))
        case ast.Call(
            ast.Name("lm" | "glm" | "aov" as name), [ast.Constant(str(formula)), *items], keywords
        ):
            named = [(keyword.arg, keyword.value) for keyword in keywords]
            rest = _call(name, [*((None, item) for item in items), *named])
            return replace(rest, arguments=(tree.Argument(None, parse(formula)), *rest.arguments))
        case ast.Call(function, items, keywords):
            named = [(keyword.arg, keyword.value) for keyword in keywords]
            bare = isinstance(node := _in_r(function), tree.Name)
            name = deparse(node) if bare else ast.unparse(function)
            return _call(name, [*((None, item) for item in items), *named])
        case ast.Attribute(owner, name):
            return tree.Binary("$", _in_r(owner), tree.Name(name))
    return tree.Constant(ast.unparse(written))


def _call(function: str, arguments: list[tuple[Any, ast.expr]]) -> tree.Call:
    nodes = tuple(tree.Argument(name, _in_r(value)) for name, value in arguments)
    return tree.Call(tree.Constant(function), nodes)
