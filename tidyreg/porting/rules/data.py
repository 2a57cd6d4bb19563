"""Packages and their data sets, and `attach`."""

import re

import pandas as pd

from tidyreg.io.datasets import catalogue
from tidyreg.lessons import r_blocks
from tidyreg.porting import survey
from tidyreg.porting.code import Code, Gap
from tidyreg.porting.rulebook import Called, Dots, call, rule
from tidyreg.porting.scope import Scope
from tidyreg.porting.statements import store
from tidyreg.syntax import quote_string, tree
from tidyreg.syntax.tree import Name, Node, String

_BRINGS = {
    "tidyverse": ["ggplot2", "dplyr", "tidyr", "stringr", "forcats"],
    "tidymodels": ["ggplot2", "dplyr", "tidyr", "modeldata"],
    "car": ["carData"],
    "effects": ["carData"],
    "AER": ["carData"],
    "GGally": ["ggplot2"],
    "caret": ["ggplot2"],
}

_NO_DATA = set("datasets tidyverse broom knitr splines car purrr readr tibble magrittr".split())
_OWN_NAMES = set("dplyr tidyr ggplot2 stringr forcats modelr".split())
"""Packages with no data sets, and with none named like a bundled one: R need not be asked."""

_LOADERS = set(
    """library require requireNamespace p_load install.packages installed.packages install_github
loadedNamespaces sessionInfo""".split()
)
_AROUND_LOADERS = set(
    """c lapply sapply walk invisible length any all rownames names setdiff paste paste0 is.null
suppressMessages suppressWarnings suppressPackageStartupMessages try""".split()
)

_LOAD = "get(data(list = {name}, package = {package}, envir = environment()))"


def _word(s: Scope, node: Node | None) -> str:
    return node.name if isinstance(node, Name) else s.port(node).constant


def load_packages(s: Scope, node: Node) -> bool:
    """If the statement only installs or loads packages, however it goes about it, note them."""
    called = survey.calls(node)
    names = {part.name for part in survey.walk(node) if isinstance(part, Name)}
    if survey.defines_function(node):
        return False
    if not _LOADERS & names or called - _LOADERS - _AROUND_LOADERS:
        return False
    words = []
    for part in tree.walk(node):
        found = s.find(part.name) if isinstance(part, Name) else None
        if found and found.seems("character"):
            words += found.to("list").value
        elif isinstance(part, String | Name):
            words.append(part.name if isinstance(part, Name) else part.value)
    is_loading = {"library", "require", "p_load"} & names
    for word in (word for word in words if is_loading and word not in _LOADERS | {*called}):
        new = [word, *_BRINGS.get(word, [])]
        s.session.packages[:0] = [each for each in new if each not in s.session.packages]
    return True


@rule("library require")
def _library(s: Scope, called: Called, dots: Dots) -> Code:
    load_packages(s, call(called, *dots))
    return s.code("True", role="silent")


def data_set(
    s: Scope, name: str, packages: list[str] | None = None, is_asked_for: bool = False
) -> str | None:
    """The Python that loads the data set of that name from the first package that has one."""
    entries = [entry["package"] for entry in catalogue() if entry["name"] == name]
    searched = packages or [*s.session.packages, "datasets"]
    bundled = next((package for package in searched if package in entries), None)
    earlier = searched[: searched.index(bundled)] if bundled else searched
    skipped = _NO_DATA | _OWN_NAMES if bundled else _NO_DATA
    if saved := _saved_by_r(s, name, [package for package in earlier if package not in skipped]):
        return f"readRDS({saved!r})"
    if not bundled and entries and is_asked_for:
        s.session.note(
            f"`{name}` is {entries[0]}'s data set of that name, which may not be the one meant"
        )
    elif not bundled:
        return None
    return (
        f"data({name!r})"
        if bundled in (None, entries[0])
        else f"data({name!r}, package={bundled!r})"
    )


def _saved_by_r(s: Scope, name: str, packages: list[str]) -> str | None:
    if not (r_blocks.has_r() and re.fullmatch(r"[\w.-]+", name)):
        return None
    package = next((each for each in packages if name in s.session.data_sets(each)), None)
    if package is None:
        return None
    code = _LOAD.format(name=quote_string(name), package=quote_string(package))
    return s.session.save_by_r(f"{package}-{name}.rds", code)


@rule("data")
def _data(
    s: Scope, dots: Dots, list: Code | None = None, package: Code | None = None
) -> Code | None:
    names = [_word(s, argument.value) for argument in dots] + (
        list.to("list").value if list else []
    )
    for name in names:
        text = data_set(s, name, [package.constant] if package else None, is_asked_for=True)
        if text is None:
            raise Gap(f"the data set `{name}`, which neither tidyreg nor this R has")
        store(s, Name(name), s.code(text))
    return s.nothing() if names else None


@rule("::")
def _from_package(s: Scope, package: Node, name: Node) -> str:
    text = data_set(s, _word(s, name), [_word(s, package)])
    if text is None:
        raise Gap(f"`{_word(s, package)}::{_word(s, name)}`")
    return text


@rule("attach")
def _attach(s: Scope, what: Node, dots: Dots) -> Code | None:
    """The columns that the lesson goes on to use become variables, unless a variable hides them."""
    frame = s.port(what)
    if not frame.fits("frame|dict") or s.repeated:
        return None
    in_order = frame.fits("dict") or frame.value.index.equals(pd.RangeIndex(frame.size))
    for name in frame.value:
        is_hidden = s.find(name) and not s.variables[name].attached
        if name in s.session.facts.mentioned and not is_hidden:
            column = s.code(f"{frame}[{name!r}]", bare=frame.fits("frame"))
            store(s, Name(name), column if in_order else column.to("values"))
            s.variables[name].attached = frame.text
    return s.nothing()


@rule("detach")
def _detach(s: Scope, name: Node | None = None, dots: Dots = ()) -> Code:
    frames = [variable.attached for variable in s.variables.values() if variable.attached]
    gone = frames[-1:] if name is None else [s.session.python_name(survey.root(name) or "")]
    s.remove([key for key, variable in s.variables.items() if variable.attached in gone])
    return s.nothing()
