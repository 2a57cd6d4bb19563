"""The API reference and the R-to-Python table, made from the package's names and docstrings.

The reference is written as the site builds. The table is kept in docs/functions.md, so that it can
be read without the site; running this file renews it.
"""

import inspect
import re
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

import plotnine

import tidyreg
import tidyreg.ggplot2

if TYPE_CHECKING:
    from sphinx.application import Sphinx

TOPICS = {
    "io": "Data",
    "models": "Linear models",
    "generalised": "Generalised linear models",
    "broom": "Tidy output",
    "formulas": "Bases and contrasts",
    "selection": "Analysis of variance and model selection",
    "checks": "Assumption tests",
    "smoothers": "Smoothing",
    "htests": "Correlations and classical tests",
    "graphics": "Diagnostic plots and base graphics",
    "printing": "Printing",
    "base": "Vectors and factors",
    "random": "Random numbers and distributions",
}
"""The heading of each subpackage that `from tidyreg import *` draws on."""

_OTHER_NAMES = {
    "rprint": "print",
    "HTest": "",
    "check_assumptions": "",
    "to_statsmodels": "",
    "plot_grid": "par",
    "set_contrasts": "contrasts<-",
}
"""What R calls the few names that are our own, if it has them at all."""

FUNCTIONS_PAGE = Path(__file__).parents[1] / "functions.md"
_MARK = "<!-- The rest is written by: python docs/extensions/public_names.py -->"


def topics() -> dict[str, list[str]]:
    """Every name in `tidyreg.__all__`, under its heading."""
    found = {
        heading: sorted(import_module(f"tidyreg.{package}").__all__, key=str.lower)
        for package, heading in TOPICS.items()
    }
    if left_out := set(tidyreg.__all__).difference(*found.values()):
        raise LookupError(f"Add the subpackage of {sorted(left_out)} to TOPICS in {__file__}.")
    return found


def r_name(name: str) -> str:
    """R's spelling: as the docstring's first paragraph gives it, or else with dots."""
    bare = name.removesuffix("_")
    for named in re.findall(r"'s? `([\w.:]+)`", _summary(name)):
        if named.rpartition(":")[2].replace(".", "_") == bare:
            return named
    return _OTHER_NAMES.get(name, bare.replace("_", "."))


def function_table() -> str:
    """A table for each topic, then the names of tidyreg.ggplot2."""
    lines = []
    for heading, names in topics().items():
        lines += [f"## {heading}", "", "| R | tidyreg | Purpose |", "|---|---|---|"]
        for name in names:
            in_r = r_name(name)
            lines.append(f"| {f'`{in_r}`' if in_r else ''} | `{name}` | {_purpose(name)} |")
        lines.append("")
    lines += ["## ggplot2", "", "`from tidyreg.ggplot2 import *` gives these names.", ""]
    lines += ["| Kind | Names |", "|---|---|"]
    kinds: dict[str, list[str]] = {}
    for name in sorted(tidyreg.ggplot2.__all__):
        prefix = re.match("(coord|element|facet|geom|guide|position|scale|stat|theme)_", name)
        kinds.setdefault(prefix[1] if prefix else "other", []).append(f"`{name}`")
    kinds["other"] = kinds.pop("other")
    return "\n".join(lines + [f"| {kind} | {', '.join(names)} |" for kind, names in kinds.items()])


def functions_page() -> str:
    """What docs/functions.md should hold."""
    opening = FUNCTIONS_PAGE.read_text(encoding="utf-8").partition(_MARK)[0]
    return f"{opening}{_MARK}\n\n{function_table()}\n"


def reference() -> str:
    """MyST that documents each public name."""
    sections = [(heading, "tidyreg", names) for heading, names in topics().items()]
    # The names that plotnine documents are left to it.
    ours = [
        name
        for name in sorted(tidyreg.ggplot2.__all__)
        if (value := getattr(tidyreg.ggplot2, name)).__module__.startswith("tidyreg")
        and value.__doc__ not in (None, getattr(plotnine, name, None).__doc__)
    ]
    sections.append(("`tidyreg.ggplot2`", "tidyreg.ggplot2", ours))
    for module in ("tidyreg.lessons", "tidyreg.porting"):
        sections.append((f"`{module}`", module, import_module(module).__all__))
    errors = inspect.getmembers(tidyreg.errors, inspect.isclass)
    classes = [name for name, value in errors if value.__module__ == "tidyreg.errors"]
    sections.append(("`tidyreg.errors`", "tidyreg.errors", classes))

    lines = []
    for heading, module, names in sections:
        lines += [f"## {heading}", "```{eval-rst}"]
        for name in names:
            kind = "class" if inspect.isclass(getattr(import_module(module), name)) else "function"
            lines.append(f".. auto{kind}:: {module}.{name}")
        lines.append("```")
    return "\n".join(lines)


def _summary(name: str) -> str:
    return " ".join(inspect.getdoc(getattr(tidyreg, name)).partition("\n\n")[0].split())


def _purpose(name: str) -> str:
    """The first sentence, less the R name that the row has already."""
    sentence = re.split(r"(?<=[^. ]\.) (?=[A-Z`])", _summary(name))[0]
    sentence = re.sub(r"^[\w ]+'s? `[\w.:]+`: |, like \w+'s? `[\w.:]+`(?=\.$)", "", sentence)
    return (sentence[0].upper() + sentence[1:]).replace("|", r"\|")


def _add_reference(_: "Sphinx", page: str, source: list[str]) -> None:
    if page == "reference":
        source[0] += "\n" + reference()


def setup(app: "Sphinx") -> dict[str, bool]:
    app.connect("source-read", _add_reference)
    return {"parallel_read_safe": True}


if __name__ == "__main__":
    FUNCTIONS_PAGE.write_text(functions_page(), encoding="utf-8", newline="\n")
