"""Packages, data sets and files."""

import re
from pathlib import Path

from tidyreg.io.datasets import catalogue
from tidyreg.lessons import r_blocks
from tidyreg.porting.code import Code, Done, Gap
from tidyreg.porting.rulebook import Called, Dots, call, flag, rule
from tidyreg.porting.rules.exported import call_exported
from tidyreg.porting.scope import Scope
from tidyreg.porting.statements import store
from tidyreg.syntax import parse, quote_string, tree
from tidyreg.syntax.tree import Argument, Name, Node, String

_BRINGS = {
    "tidyverse": ["ggplot2", "dplyr", "tidyr", "stringr", "forcats"],
    "tidymodels": ["ggplot2", "dplyr", "tidyr", "modeldata"],
    "car": ["carData"],
    "effects": ["carData"],
    "AER": ["carData"],
    "GGally": ["ggplot2"],
    "caret": ["ggplot2"],
}

_SAVE = "local({{ data(list = {name}, package = {package}, envir = environment()); saveRDS(get({name}), {path}) }})"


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
        text = data_set(s, name, package and [package.constant])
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


@rule("load")
def _load(s: Scope, file: Code, verbose: Node | None = None) -> Code:
    objects = s.code(f"load({file})")
    names = list(objects.value)
    if names[1:]:
        holder = s.session.spare("workspace")
        s.emit(f"{holder} = {objects}")
        objects = s.code(holder)
    for name in names:
        if not names[1:] or name in s.session.mentioned:
            store(s, Name(name), s.code(f"{objects}[{name!r}]"))
    return s.nothing()


@rule("attach")
def _attach(s: Scope, what: Code, dots: Dots) -> Code | None:
    """The columns that the lesson goes on to use become variables, unless a variable hides them."""
    if not what.fits("frame|dict"):
        return None
    for name in what.value:
        hidden = s.find(name) and not s.variables[name].attached
        if name in s.session.mentioned and not hidden:
            column = s.code(f"{what}[{name!r}]", bare=True)
            usual = what.fits("frame") and what.value.index.equals(what.value.reset_index().index)
            store(
                s,
                Name(name),
                column
                if usual
                else s.code(f"{column}.reset_index(drop=True)", bare=True)
                if what.fits("frame")
                else column,
            )
            s.variables[name].attached = True
    return s.nothing()


_READERS = {
    "read.csv": 'check_names = TRUE, na_strings = "NA", strip_white = FALSE',
    "read.csv2": 'sep = ";", dec = ",", check_names = TRUE',
    "read.delim": 'sep = "\\t", check_names = TRUE',
    "read.table": 'header = FALSE, sep = "", comment_char = "#", check_names = TRUE',
    "read_csv": "",
    "read_csv2": 'sep = ";", dec = ","',
    "read_tsv": 'sep = "\\t"',
    "read_table": 'sep = ""',
    "read_delim": "",
}
_RENAMED = {
    "stringsAsFactors": "strings_as_factors",
    "colClasses": "col_classes",
    "fileEncoding": "file_encoding",
    "na": "na_strings",
    "delim": "sep",
    "n_max": "nrows",
    "head": "header",
    "h": "header",
}


@rule(*_READERS)
def _read(
    s: Scope,
    called: Called,
    dots: Dots,
    show_col_types: Node | None = None,
    as_is: Code | None = None,
) -> Code | str:
    given = [
        Argument(a.name and _RENAMED.get(a.name, a.name.replace(".", "_")), a.value) for a in dots
    ]
    given = [
        Argument(None, a.value.arguments[0].value)
        if isinstance(a.value, tree.Call) and tree.called_name(a.value) in ("url", "file")
        else a
        for a in given
    ]
    if as_is and not flag(as_is):
        given.append(Argument("strings_as_factors", tree.Constant("TRUE")))
    usual = parse(f"f({_READERS[called]})")
    assert isinstance(usual, tree.Call)
    names = {argument.name for argument in given} | (
        {"header"} if sum(not a.name for a in given) > 1 else set()
    )
    extra = [argument for argument in usual.arguments if argument.name not in names]
    full = call_exported(s, "read_csv", [*given, *extra])
    if (
        full.known and not s.repeated
    ):  # leave out each setting that makes no difference to this file
        for argument in [*extra]:
            rest = [each for each in extra if each is not argument]
            try:
                if call_exported(s, "read_csv", [*given, *rest]).value.equals(full.value):
                    extra = rest
            except Gap:
                continue
    code = call_exported(s, "read_csv", [*given, *extra])
    return f"as_tibble({code})" if "_" in called else code


@rule("write.csv write_csv")
def _write(
    s: Scope, called: Called, x: Code, file: Code, row_names: Code | None = None
) -> Code | None:
    """Porting writes the file, as later lines may read it, but never over one that exists."""
    labelled = called == "write.csv" and flag(row_names, True)
    frame = (
        f"{x}.set_axis({s.r('rownames(x)', x=x)})" if labelled and x.fits("numbered") else f"{x}"
    )
    role = "unrun" if Path(file.value).exists() else "effect"
    return (
        s.code(f"{frame}.to_csv({file}, index={labelled}, na_rep='NA')", role=role)
        if x.fits("frame")
        else None
    )


@rule("file.path here")
def _path(s: Scope, dots: Dots) -> Code:
    parts = [s.port(argument.value) for argument in dots]
    if all(part.is_constant for part in parts):
        return s.code(repr("/".join(part.constant for part in parts)))
    return s.port(call("paste", *map(Done, parts), sep=String("/")))
