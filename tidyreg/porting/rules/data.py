"""Packages and their data sets, and `attach`."""

import re
from pathlib import Path

import pandas as pd

from tidyreg.io.datasets import catalogue
from tidyreg.lessons import r_blocks
from tidyreg.porting import survey
from tidyreg.porting.code import Code, Gap
from tidyreg.porting.rulebook import Called, Dots, rule
from tidyreg.porting.scope import Scope
from tidyreg.porting.statements import store
from tidyreg.syntax import quote_string
from tidyreg.syntax.tree import Name, Node

_BRINGS = {
    "tidyverse": ["ggplot2", "dplyr", "tidyr", "stringr", "forcats"],
    "tidymodels": ["ggplot2", "dplyr", "tidyr", "modeldata"],
    "car": ["carData"],
    "effects": ["carData"],
    "AER": ["carData"],
    "GGally": ["ggplot2"],
    "caret": ["ggplot2"],
}

_SAVE = """local({{
  data(list = {name}, package = {package}, envir = environment())
  saveRDS(get({name}), {path})
}})"""


def _word(s: Scope, node: Node | None) -> str:
    return node.name if isinstance(node, Name) else s.port(node).constant


@rule("library require p_load")
def _library(s: Scope, called: Called, dots: Dots) -> Code:
    if any(argument.name == "character.only" for argument in dots):
        return s.nothing()
    for argument in dots:
        if argument.name in (None, "package"):
            package = _word(s, argument.value)
            new = [package, *_BRINGS.get(package, [])]
            s.session.packages[:0] = [each for each in new if each not in s.session.packages]
    return s.code("True", role="silent")


def data_set(s: Scope, name: str, packages: list[str] | None = None) -> str | None:
    """The Python that loads the data set of that name from the first package that has one."""
    entries = [entry["package"] for entry in catalogue() if entry["name"] == name]
    packages = packages or [*s.session.packages, "datasets"]
    bundled = next((package for package in packages if package in entries), None)
    earlier = packages[: packages.index(bundled)] if bundled else packages
    whole = {"datasets", "tidyverse", "broom", "knitr", "splines", "car"}
    if saved := _saved_by_r(s, name, [package for package in earlier if package not in whole]):
        return f"readRDS({saved!r})"
    if bundled is None:
        return None
    return f"data({name!r})" if bundled == entries[0] else f"data({name!r}, package={bundled!r})"


def _saved_by_r(s: Scope, name: str, packages: list[str]) -> str | None:
    session = s.session
    if not (r_blocks.has_r() and re.fullmatch(r"[\w.-]+", name)):
        return None
    package = next((each for each in packages if name in session.data_sets(each)), None)
    if package is None:
        return None
    file = f"{package}-{name}.rds"
    path = session.data_folder / file
    if not path.exists():
        names = {"name": name, "package": package, "path": path.as_posix()}
        session.ask_r(_SAVE.format(**{key: quote_string(text) for key, text in names.items()}))
        session.saved.append(file)
    return (Path(session.data_path) / file).as_posix()


@rule("data")
def _data(
    s: Scope, dots: Dots, list: Code | None = None, package: Code | None = None
) -> Code | None:
    names = [_word(s, argument.value) for argument in dots] + (
        list.to("list").value if list else []
    )
    for name in names:
        text = data_set(s, name, [package.constant] if package else None)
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
