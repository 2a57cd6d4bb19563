"""Porting in this process, which is quicker than starting a worker for each case.

    python -m tests.porting.cases     renews cases/porting.toml from the R of its cases

It writes each case's Python by porting, and its output by running R. test_cases.py checks that the
Python prints that output, and test_rules.py that porting still gives that Python.
"""

import ast
import re
import tempfile
from pathlib import Path

from tests.recorded import CASES, _toml_entry, read_cases, record
from tidyreg.porting import assembly, layout
from tidyreg.porting.porter import Server
from tidyreg.porting.sources import Chunk, Source

PATH = CASES / "porting.toml"


def statements(*chunks):
    """Each statement of the R, with what it was ported to."""
    server = Server()
    source = Source([Chunk(code, 1) if isinstance(code, str) else code for code in chunks])
    with tempfile.TemporaryDirectory() as folder:
        found = assembly.draft(source, lambda request: (server(request), ""), Path(folder), folder)
    return [each.ported for part in found.statements for each in part]


def python_of(code):
    """The Python for R that must port whole, with the imports that a case does not have."""
    ported = statements(code)
    assert [each.reason for each in ported if each.python is None] == []
    cells = [each.python for each in ported if each.python]
    usual = re.compile(r"import numpy|import pandas|from tidyreg.* import")
    needed = [line for line in layout.imports(cells, ()).splitlines() if not usual.match(line)]
    return "\n".join(needed + cells)


def same_code(left, right):
    return ast.dump(ast.parse(left)) == ast.dump(ast.parse(right))


if __name__ == "__main__":
    cases = read_cases(PATH)
    texts = layout.formatted([python_of(case["r"]) for case in cases])
    renewed = [case | {"python": text + "\n"} for case, text in zip(cases, texts, strict=True)]
    blocks = ("[[case]]\n" + "".join(map(_toml_entry, case.items())) for case in renewed)
    PATH.write_text("\n".join(blocks), encoding="utf-8")
    record(PATH)
