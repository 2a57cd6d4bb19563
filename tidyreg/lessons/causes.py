"""Telling a first cause from its knock-on effects, by what a broken pair left undefined."""

import ast
import re

from tidyreg.lessons.model import Pair
from tidyreg.lessons.outcomes import Outcome

_ANY_NAME = "*"
_R_MISSING = re.compile(r"(?:object|could not find function) ['\"](.+?)['\"]")
_R_TARGET = re.compile(
    r"^[ \t]*(?:[\w.]+\()?([\w.]+)(?:\$([\w.]+)|\[.*?\])?\)?\s*(?:<<?-|=(?!=))|->\s*([\w.]+)\s*$",
    re.M,
)


class Causes:
    """Follows a lesson's pairs in order, and knows which pair each spoilt name goes back to."""

    def __init__(self) -> None:
        self._variables: dict[str, int] = {}
        self._columns: dict[str, int] = {}
        self._in_r: dict[str, int] = {}

    def follow_r(self, number: int, pair: Pair, r: Outcome | None) -> int | None:
        """The number of the earlier pair whose R error explains this one's, if one does."""
        if r is None or r.error is None:
            return None
        missing = _R_MISSING.search(r.error)
        inherited = None
        if missing:
            inherited = self._in_r.get(missing[1].replace(".", "_")) or self._in_r.get(_ANY_NAME)
        names = set.union(*_r_targets(pair.r or ""))
        names |= {_ANY_NAME} if re.search(r"\b(library|load|source)\(", pair.r or "") else set()
        self._in_r.update(dict.fromkeys(names, inherited or number))
        return inherited

    def follow_python(self, number: int, pair: Pair, python: Outcome | None) -> int | None:
        """The number of the earlier pair that spoilt something that this one's Python uses."""
        statements = _statements(pair.python or "")
        error = python.error if python else None
        stop = (python.error_line or 0) if python and error else float("inf")
        inherited = None
        for statement in statements:
            if statement.lineno > stop:
                break
            source = self._source(statement)
            if statement.lineno == stop:
                inherited = self._named_in(error or "") or source
                break
            inherited = inherited or source
            variables, columns = _targets([statement])
            for names, spoilt in ((variables, self._variables), (columns, self._columns)):
                for name in names - {_ANY_NAME}:
                    spoilt.pop(name, None)
                    spoilt.update({name: source} if source else {})
        if python is None or error:
            left_undone = [statement for statement in statements if statement.lineno >= stop]
            variables, columns = _targets(left_undone) if statements else _r_targets(pair.r or "")
            self._variables.update(dict.fromkeys(variables, inherited or number))
            self._columns.update(dict.fromkeys(columns, inherited or number))
        return inherited

    def _source(self, statement: ast.stmt) -> int | None:
        nodes = list(ast.walk(statement))
        read = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}
        return min((self._variables[name] for name in read & self._variables.keys()), default=None)

    def _named_in(self, error: str) -> int | None:
        """A formula or a column's name is a string, so only the message shows what was missing."""
        quoted = re.findall(r"'([^'\s]+)'", error.partition("\n")[0])[:1]
        for name in quoted:
            found = self._columns.get(name) or self._variables.get(name.replace(".", "_"))
            if found or error.startswith("NameError"):
                return found or self._variables.get(_ANY_NAME)
        return None


def _statements(code: str) -> list[ast.stmt]:
    try:
        return ast.parse(code).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []


def _targets(statements: list[ast.stmt]) -> tuple[set[str], set[str]]:
    """The variables and the columns that the statements assign."""
    variables, columns = set(), set()
    pending: list[ast.AST] = list(statements)
    while pending:
        match node := pending.pop():
            case ast.FunctionDef() | ast.ClassDef():
                variables.add(node.name)
            case ast.Name(ctx=ast.Store()):
                variables.add(node.id)
            case ast.alias():
                variables.add(node.asname or node.name.partition(".")[0])
            case ast.Subscript(ctx=ast.Store(), slice=ast.Constant(value=str(column))):
                columns.add(column)
            case ast.Subscript(ctx=ast.Store(), value=ast.Name(id=name)):
                variables.add(name)
            case ast.comprehension():
                pass
            case _:
                pending.extend(ast.iter_child_nodes(node))
    return variables, columns


def _r_targets(code: str) -> tuple[set[str], set[str]]:
    """The same for R that has no Python to read, under the names that Python would use."""
    found = _R_TARGET.findall(code)
    variables = {(left or right).replace(".", "_") for left, column, right in found if not column}
    return variables | {f"{name}_" for name in variables}, {column for _, column, _ in found} - {""}
