"""Reading and writing files."""

import contextlib
import hashlib
from pathlib import Path

from tidyreg.lessons import r_blocks
from tidyreg.porting import survey
from tidyreg.porting.code import Code, Done, Gap
from tidyreg.porting.rulebook import Called, Dots, call, flag, rewrite, rule
from tidyreg.porting.rules.exported import call_exported
from tidyreg.porting.scope import Scope, filled
from tidyreg.porting.statements import store
from tidyreg.syntax import deparse, tree
from tidyreg.syntax.tree import Argument, Name, Node, String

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
    "comment": "comment_char",
    "col_types": "col_classes",
}


_LETTERS = {
    "c": "character",
    "f": "factor",
    "d": "numeric",
    "n": "numeric",
    "i": "integer",
    "l": "logical",
    "D": "Date",
    "_": "NULL",
    "-": "NULL",
    "?": None,
}
_COLLECTORS = {
    "col_double": "d",
    "col_number": "n",
    "col_date": "D",
    "col_skip": "_",
    "col_guess": "?",
}


@rule("load")
def _load(s: Scope, file: Code, verbose: Node | None = None) -> Code:
    objects = s.code(f"load({file})")
    names = list(objects.value)
    if names[1:]:
        holder = s.session.spare("workspace")
        s.emit(f"{holder} = {objects}")
        objects = s.code(holder)
    for name in names:
        if not names[1:] or name in s.session.facts.mentioned:
            store(s, Name(name), s.code(f"{objects}[{name!r}]"))
    return s.nothing()


def _column_types(s: Scope, node: Node) -> Code:
    """readr's `col_types`, as letters or as `cols(a = col_factor())`."""
    if not isinstance(node, tree.Call):
        return s.code(repr([_LETTERS[letter] for letter in s.port(node).constant]))
    classes = {}
    for argument in node.arguments:
        match argument:
            case Argument(str(name), String(letter)) if name[0] != ".":
                classes[name] = _LETTERS[letter]
            case Argument(str(name), tree.Call(Name(collector), [])) if name[0] != ".":
                classes[name] = _LETTERS[_COLLECTORS.get(collector, collector[4])]
            case _:
                raise Gap("these col_types")
    return s.code(repr(classes or None))


@rule(*_READERS)
def _read(
    s: Scope,
    called: Called,
    dots: Dots,
    show_col_types: Node | None = None,
    as_is: Code | None = None,
    fill: Node | None = None,
) -> Code:
    given = []
    for argument in dots:
        name, value = argument.name, argument.value
        if isinstance(value, tree.Call) and tree.called_name(value) == "textConnection":
            name, value = "text", value.arguments[0].value
        value = Done(_column_types(s, value)) if name == "col_types" and value else value
        given.append(Argument(name and _RENAMED.get(name, name.replace(".", "_")), value))
    given += [Argument("strings_as_factors", tree.Constant("TRUE"))] * (not flag(as_is, True))
    taken = {a.name for a in given} | set(
        ["file", "header", "sep"][: sum(not a.name for a in given)]
    )
    usual = filled(f"f({_READERS[called]})")
    assert isinstance(usual, tree.Call)
    extra = [argument for argument in usual.arguments if argument.name not in taken]
    code = call_exported(s, "read.csv", given + extra)
    for setting in [*extra] if code.known and not s.repeated else ():
        fewer = [each for each in extra if each is not setting]
        with contextlib.suppress(Gap):  # leave out each one that makes no difference to this file
            if (shorter := call_exported(s, "read.csv", given + fewer)).value.equals(code.value):
                code, extra = shorter, fewer
    return _as_readr(s, code) if "_" in called else code


def _as_readr(s: Scope, code: Code) -> Code:
    """readr gives a tibble, with ISO dates parsed, and levels in their order of appearance."""
    changes = []
    for name, column in code.value.items() if code.known else ():
        if column.dtype == "category" and list(column.cat.categories) != list(
            column.dropna().unique()
        ):
            changes.append(Argument(name, call("fct_inorder", Name(name))))
        elif column.dtype == "str" and column.dropna().str.fullmatch(r"\d{4}-\d\d-\d\d").all():
            changes.append(Argument(name, call("as.Date", Name(name))))
    return (
        s.port(call("mutate", Done(s.code(f"as_tibble({code})")), *changes))
        if changes
        else s.code(f"as_tibble({code})")
    )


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


_READ_BY_R = {
    **dict.fromkeys(["read_excel", "read_xlsx", "read_xls"], "readxl"),
    **dict.fromkeys(["read_dta", "read_stata", "read_sav", "read_spss", "read_sas"], "haven"),
}


@rule(*_READ_BY_R)
def _read_by_r(s: Scope, called: Called, path: Code, dots: Dots) -> str | None:
    """R reads another program's file once, and saves what it finds, so students need no reader."""
    settings = [a for a in dots if s.port(a.value).is_constant and not survey.calls(a) - {"c"}]
    if (
        len(settings) < len(dots)
        or s.repeated
        or not s.running
        or not Path(path.value).is_file()
        or not r_blocks.has_r()
    ):
        return None
    code = f"{_READ_BY_R[called]}::{deparse(call(called, String(path.value), *settings))}"
    digest = hashlib.sha256(code.encode() + Path(path.value).read_bytes()).hexdigest()[:6]
    file = s.session.save_by_r(f"{Path(path.value).stem}-{digest}.rds", code)
    return file and f"readRDS({file!r})"


@rule("scan")
def _scan(s: Scope, dots: Dots, text: Code, quiet: Node | None = None) -> str | None:
    return None if dots else f"np.array({text}.split(), dtype=float)"


@rule("include_graphics")
def _picture(s: Scope, path: Code, dots: Dots) -> Code:
    s.session.note(f"the lesson shows a picture here: {path.to('plain').text}")
    return s.nothing()


rewrite({"url(description)": "description", "read_rds(file)": "readRDS(file)"})
