"""The finishing of ported code: its imports and its formatting."""

import ast
import json
import re
import secrets
import subprocess
import sys
from collections.abc import Collection, Iterable

from tidyreg.errors import LessonError
from tidyreg.porting.code import names_bound, names_read
from tidyreg.porting.names import MODULES
from tidyreg.porting.session import exported

WIDTH = 88


def imports(cells: Iterable[str], plotting: Collection[str]) -> str:
    """The import statements for the names that the cells use. `plotting` are ggplot2's."""
    whole = ast.parse("\n".join(cells))
    defined = {node.name for node in ast.walk(whole) if isinstance(node, ast.FunctionDef)}
    called = {ast.unparse(node.func) for node in ast.walk(whole) if isinstance(node, ast.Call)}
    used = names_read(whole) - (names_bound(whole) - called) - defined
    lines = [statement for name, statement in MODULES.items() if name in used]
    for module, names in (("tidyreg", exported()), ("tidyreg.ggplot2", plotting)):
        if found := sorted(used.intersection(names)):
            lines.append(f"from {module} import {', '.join(found)}")
    return "\n".join(lines)


def sorted_imports(code: str) -> str:
    options = ["--select", "I", "--fix", "--config", "lint.isort.known-first-party=['tidyreg']"]
    return _ruff("check", code, *options).strip()


def finished_script(code: str) -> str:
    """A script is formatted once more, as `show()` has been put around what it prints."""
    return _ruff("format", sorted_imports(code))


def formatted(cells: list[str]) -> list[str]:
    """Each cell as ruff formats it, in one run of ruff for all."""
    edge = f"# {secrets.token_hex(8)}"
    whole = f"\npass  {edge}\n".join(map(_prepared, cells))
    return [cell.strip("\n") for cell in re.split(f"(?m)^pass +{edge}$", _ruff("format", whole))]


def _prepared(code: str) -> str:
    """ruff breaks a long chain only within parentheses, and never breaks a string."""
    lines, parsed = code.encode().split(b"\n"), ast.parse(code)
    edits: list[tuple[int, int, int, bytes]] = []
    for node in ast.walk(parsed):
        if not isinstance(node, ast.Expr | ast.Constant) or node.lineno != node.end_lineno:
            continue
        row, start, end = node.lineno - 1, node.col_offset, node.end_col_offset or 0
        if end > WIDTH and isinstance(node, ast.Expr) and _is_chain(node.value):
            edits += [(row, start, start, b"("), (row, end, end, b")")]
        elif end - start > WIDTH and isinstance(node, ast.Constant) and _is_paragraph(node.value):
            escaped = (
                json.dumps(line, ensure_ascii=False)[1:-1] for line in str(node.value).split("\n")
            )
            edits.append((row, start, end, ('"""' + "\n".join(escaped) + '"""').encode()))
    for row, start, end, text in sorted(edits, reverse=True):
        lines[row] = lines[row][:start] + text + lines[row][end:]
    return b"\n".join(lines).decode()


def _is_chain(node: ast.expr) -> bool:
    return isinstance(node, ast.BinOp) or ast.unparse(node).count(").") > 1


def _is_paragraph(value: object) -> bool:
    return isinstance(value, str) and "\n" in value and value.replace("\n", "").isprintable()


def _ruff(command: str, code: str, *options: str) -> str:
    usual = f"--isolated --quiet --no-cache --line-length={WIDTH}".split()
    done = subprocess.run(
        [sys.executable, "-P", "-m", "ruff", command, *usual, *options, "-"],
        input=code,
        capture_output=True,
        encoding="utf-8",
    )
    if done.returncode:
        raise LessonError(f"ruff could not format the ported code: {done.stderr.strip()}")
    return done.stdout
