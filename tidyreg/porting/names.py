"""R's names as Python's."""

import ast
import keyword
import re
import unicodedata
from collections.abc import Collection

MODULES = {
    "np": "import numpy as np",
    "pd": "import pandas as pd",
    "math": "import math",
    "itertools": "import itertools",
    "sys": "import sys",
    "copy": "import copy",
    "linalg": "from scipy import linalg",
    "optimize": "from scipy import optimize",
    "tidyreg": "import tidyreg",
}
"""What ported code may use besides tidyreg's functions."""

_FUNCTIONS = (
    "abs all any bool dict enumerate float int isinstance len list max min object print range "
    "round set sorted str sum zip getattr iter next xlab ylab xlim ylim labs theme margin unit show"
)
RESERVED = frozenset([*keyword.kwlist, *MODULES, *_FUNCTIONS.split()])


def is_identifier(name: str) -> bool:
    unchanged = unicodedata.normalize("NFKC", name) == name
    return name.isidentifier() and unchanged and not keyword.iskeyword(name)


def argument_name(name: str) -> str:
    """The spelling of an R argument, field or function in tidyreg."""
    name = name.replace(".", "_")
    return name + "_" if keyword.iskeyword(name) else name


def variable_name(name: str) -> str:
    name = re.sub(r"\W", "_", unicodedata.normalize("NFKC", name), flags=re.UNICODE)
    name = name if name.isidentifier() else "_" + name
    return name + "_" if name in RESERVED else name


def qualified(source: str, hidden: Collection[str]) -> str:
    """The source with `tidyreg.` before each call of a function that a variable hides.

    R lets `sd <- sd(x)` go on calling `sd`. Python has one name for both.
    """
    if not any(f"{name}(" in source for name in hidden):
        return source
    lines = source.encode().split(b"\n")
    calls = [node.func for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    found = [call for call in calls if isinstance(call, ast.Name) and call.id in hidden]
    for call in sorted(found, key=lambda call: -call.col_offset):
        line, column = lines[call.lineno - 1], call.col_offset
        lines[call.lineno - 1] = line[:column] + b"tidyreg." + line[column:]
    return b"\n".join(lines).decode()
