"""Printing and working with text."""

import re

import numpy as np

from tidyreg.porting.code import Code, Gap, keywords, listed
from tidyreg.porting.names import argument_name
from tidyreg.porting.rulebook import Called, Dots, alias, call, flag, rewrite, rule, spell
from tidyreg.porting.scope import Scope
from tidyreg.porting.statements import as_printed
from tidyreg.syntax import parse
from tidyreg.syntax.tree import Node, String


@rule("print")
def _print(s: Scope, x: Code, digits: Code | None = None, dots: Dots = Dots([])) -> Code:
    if x.role == "silent":
        return x
    if x.role in ("figure", "page") or "plot" in x.forms or x.seems("plot"):
        return s.code(f"{x}.show()", role="effect")
    if x.role == "formula":
        return s.code(f"print({x})", role="effect")
    options = [("digits", digits)] * bool(digits)
    options += [(argument_name(a.name or ""), s.port(a.value)) for a in dots]
    shown = as_printed(x) if x.known else x
    return s.code(f"rprint({listed([shown, *keywords(options)])})", role="effect")


@rule("<inline>")
def _inline(s: Scope, x: Code) -> Code | str:
    """knitr writes a number in prose to seven decimal places, and a vector with commas."""
    if x.fits("scalar character"):
        return x
    rounded = (
        s.r("round(x, 7)", x=x)
        if x.fits("double") and not x.text.startswith(("round(", "np.round("))
        else x
    )
    return f"paste({rounded}{'' if x.fits('scalar') else ', collapse=' + repr(', ')})"


@rule("invisible")
def _invisible(s: Scope, x: Code | None = None) -> Code:
    if x is None or x.role:
        return x or s.nothing()
    return s.code(x.text, bare=x.known and x.bare, role="invisible")


@rule("writeLines")
def _write_lines(s: Scope, text: Code) -> Code:
    return s.code(
        f"print({text})" if text.fits("scalar") else f"print(*{text:plain}, sep='\\n')",
        role="effect",
    )


@rule("message warning")
def _message(s: Scope, called: Called, dots: Dots, call_: Node | None = None) -> Code:
    text = s.port(call("paste0", *dots)) if dots[1:] else s.port(dots[0].value)
    return s.code(f"print({text}, file=sys.stderr)", role="effect")


@rule("stop")
def _stop(s: Scope, dots: Dots, call_: Node | None = None) -> Code:
    text = s.port(call("paste0", *dots)) if dots[1:] else s.port(dots[0].value)
    s.emit(f"raise ValueError({text})")
    s.running = False
    return s.nothing()


@rule("stopifnot")
def _stop_if_not(s: Scope, dots: Dots) -> Code:
    for argument in dots:
        test = s.port(argument.value)
        s.emit(f"assert {test if test.fits('scalar') else s.r('all(x)', x=test)}")
    return s.nothing()


@rule("sprintf")
def _sprintf(s: Scope, fmt: Code, dots: Dots) -> str | None:
    kinds = [kind for kind in re.findall(r"%[-+ 0#]*\d*(?:\.\d+)?(.)", fmt.constant) if kind != "%"]
    values = [s.port(argument.value).to("scalar") for argument in dots]
    if (
        len(kinds) != len(values)
        or not set(kinds) <= set("dieEfgGs")
        or any(v.fits("na") for v in values)
    ):
        return None
    values = [
        s.r("as.character(x)", x=v) if k == "s" else v for k, v in zip(kinds, values, strict=True)
    ]
    if all(value.fits("scalar") for value in values):
        return f"{fmt} % ({listed(values)}{',' * (len(values) != 1)})"
    return f"np.array([{fmt} % items for items in np.broadcast({listed(f'{v:array}' for v in values)})])"


@rule("glue str_glue")
def _glue(s: Scope, dots: Dots) -> Code | None:
    template = "".join(s.port(argument.value).constant for argument in dots)
    if "{{" in template or "\n" in template or any(argument.name for argument in dots):
        return None
    pieces = re.split(r"\{([^{}]*)\}", template)
    parts = [parse(piece) if at % 2 else String(piece) for at, piece in enumerate(pieces) if piece]
    return s.port(call("paste0", *parts))


def _pattern(pattern: Code, fixed: Code | None) -> str:
    text = pattern.constant
    if "[:" in text and not flag(fixed):
        raise Gap("a POSIX class in a regular expression")
    return repr(re.escape(text) if flag(fixed) else text)


def _texts(x: Code) -> str:
    return f"{x:series}" if x.fits("character") else f"{x.scope.r('as.character(x)', x=x):series}"


def _like(x: Code, text: str) -> Code:
    return x.scope.code(text + ".item()" * x.fits("scalar"), bare=True)


@rule("sub gsub")
def _substitute(
    s: Scope,
    called: Called,
    pattern: Code,
    replacement: Code,
    x: Code,
    fixed: Code | None = None,
    perl: Code | None = None,
) -> Code:
    once = ", n=1" * (called == "sub")
    return _like(
        x, f"{_texts(x)}.str.replace({_pattern(pattern, fixed)}, {replacement}{once}, regex=True)"
    )


@rule("grepl")
def _grepl(
    s: Scope, pattern: Code, x: Code, ignore_case: Code | None = None, fixed: Code | None = None
) -> Code:
    return _like(
        x,
        f"{_texts(x)}.str.contains({_pattern(pattern, fixed)}{', case=False' * flag(ignore_case)})",
    )


_METHODS = {
    "toupper": "upper",
    "tolower": "lower",
    "trimws": "strip",
    "nchar": "len",
    "str_to_title": "title",
}


@rule(*_METHODS)
def _method(s: Scope, called: Called, x: Code) -> Code | str:
    if x.fits("scalar character"):
        return f"len({x})" if called == "nchar" else f"{x}.{_METHODS[called]}()"
    return _like(x, f"{_texts(x)}.str.{_METHODS[called]}()")


@rule("substr substring str_sub")
def _substring(s: Scope, x: Code, start: Code, stop: Code | None = None) -> Code | None:
    if (
        not start.fits("scalar")
        or start.value < 1
        or (stop and not (stop.fits("scalar") and stop.value > 0))
    ):
        return None
    return _like(x, f"{_texts(x)}.str[{start:int} - 1 : {f'{stop:int}' if stop else ''}]")


@rule("comma dollar percent")
def _number_label(s: Scope, called: Called, x: Code, accuracy: Code | None = None) -> Code | None:
    """Without an accuracy, scales takes the coarsest that still tells the values apart."""
    values = np.unique(np.asarray(x.value, float)) * (100 if called == "percent" else 1)
    step = (
        accuracy.constant
        if accuracy
        else min(
            1,
            10
            ** np.floor(
                np.log10(np.diff(values).min(initial=np.inf) if values.size > 1 else 1e9) - 1
            ),
        )
    )
    if not accuracy and step < 1 and round(np.diff(values).min() / step) % 10 == 0:
        step *= 10
    places = -np.log10(step)
    if called == "dollar" or places != int(places) or (s.repeated and not accuracy) or x.fits("na"):
        return None
    form = repr(f"{{:.{int(places)}%}}" if called == "percent" else f"{{:,.{int(places)}f}}")
    return s.code(
        f"{form}.format({x})" if x.fits("scalar") else f"{x:series}.map({form}.format)",
        bare=not x.fits("named"),
    )


@rule("kable kbl pander")
def _kable(
    s: Scope,
    x: Code,
    format: Node | None = None,
    digits: Code | None = None,
    dots: Dots = Dots([]),
    col_names: Code | None = None,
    row_names: Code | None = None,
) -> Code | None:
    """A notebook shows a frame as a table by itself. What only styles the table is left out."""
    table = s.code(f"{x}.frame") if x.fits("tabular") else x
    table = s.code(f"as_data_frame({table})") if table.fits("tibble") else table
    if not table.fits("frame|matrix|vector") or any(not argument.name for argument in dots):
        return None
    if digits and digits.fits("vector"):
        table = s.code(f"{table}.round(dict(zip({table}.columns, {digits:plain})))")
    elif digits:
        table = s.r("round(x, digits)", x=table, digits=digits)
    if col_names and col_names.size == table.value.shape[1]:
        table = s.code(f"{table}.set_axis({col_names:plain}, axis=1)")
    if row_names and not flag(row_names):
        table = s.code(f"{table}.reset_index(drop=True)")
    return table


@rule(
    "kable_styling kable_paper kable_minimal kable_classic kable_material column_spec row_spec scroll_box"
)
def _styling(s: Scope, kable_input: Code, dots: Dots) -> Code:
    return kable_input


spell(
    {
        "toString(x)": "paste({x:plain}, collapse=', ')",
        "strrep(x, times)": {"scalar": "{x} * {times:int}"},
        "noquote(obj)": "{obj}",
        "formatC(x, digits, format == 'f')": {"scalar": "'%.*f' % ({digits}, {x})"},
    }
)
rewrite(
    {
        "grep(pattern, x)": "which(grepl(pattern, x))",
        "grep(pattern, x, value == TRUE)": "x[grepl(pattern, x)]",
        "str_detect(string, pattern)": "grepl(pattern, string)",
        "str_replace(string, pattern, replacement)": "sub(pattern, replacement, string)",
        "str_replace_all(string, pattern, replacement)": "gsub(pattern, replacement, string)",
        "str_remove(string, pattern)": "sub(pattern, '', string)",
        "str_remove_all(string, pattern)": "gsub(pattern, '', string)",
    }
)
alias(
    {
        "str_to_upper": "toupper",
        "str_to_lower": "tolower",
        "str_trim": "trimws",
        "str_length": "nchar",
        "print.default show": "print",
    }
)
