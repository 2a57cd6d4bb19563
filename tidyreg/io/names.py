"""Column names that R code can use without backticks."""

import re
from collections import Counter

from tidyreg.syntax.deparser import is_syntactic


def make_names(names: list[str]) -> list[str]:
    """R's `make.names(unique = TRUE)`. A name that was valid already has first claim to itself."""
    valid = [_valid(name) for name in names]
    taken, seen, counts = set(valid), set(), Counter[str]()
    for place in sorted(range(len(names)), key=lambda place: valid[place] != names[place]):
        name = valid[place]
        while name in seen and valid[place] in taken:
            counts[name] += 1
            valid[place] = f"{name}.{counts[name]}"
        seen.add(name)
        taken.add(valid[place])
    return valid


def _valid(name: str) -> str:
    if not re.match(r"[^\W\d_]|\.(?![0-9])", name):
        name = "X" + name
    name = re.sub(r"[^\w.]|[²³¹¼½¾]", ".", name)
    return name if is_syntactic(name) else name + "."
