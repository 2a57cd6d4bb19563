"""Printing, formatting and tables."""

import re

import numpy as np

from tidyreg.porting.code import Code, keywords, listed
from tidyreg.porting.names import argument_name
from tidyreg.porting.rulebook import Called, Dots, alias, call, rule, spell
from tidyreg.porting.rules.exported import call_exported
from tidyreg.porting.scope import Scope
from tidyreg.syntax import parse
from tidyreg.syntax.tree import Node, String


@rule("print")
def _print(s: Scope, x: Code, digits: Code | None = None, dots: Dots = ()) -> Code:
    if x.role in ("silent", "panels"):
        return x
    if x.role in ("figure", "page") or "plot" in x.forms or x.seems("plot"):
        return s.code(f"{x}.show()", role="effect")
    if x.role == "formula":
        return s.code(f"print({x})", role="effect")
    options = [("digits", digits)] * bool(digits)
    options += [(argument_name(a.name or ""), s.port(a.value)) for a in dots]
    shown = x.printed if x.known else x
    return s.code(f"rprint({listed([shown, *keywords(options)])})", role="effect")


@rule("<inline>")
def _inline(s: Scope, x: Code) -> Code | str:
    """knitr writes a number in prose to seven decimal places, and a vector with commas."""
    if x.fits("scalar character") or x.role:
        return x
    is_long = x.fits("double") and not x.text.startswith(("round(", "np.round(", "signif("))
    value = s.r("round(x, 7)", x=x) if is_long else x
    return f"paste({value})" if x.fits("scalar|single") else f"paste({value}, collapse=', ')"


@rule("invisible")
def _invisible(s: Scope, x: Code | None = None) -> Code:
    return s.nothing() if x is None else x if x.role else x.but(role="invisible")


@rule("writeLines")
def _write_lines(s: Scope, text: Code) -> Code:
    lines = f"{text}" if text.fits("scalar") else f"*{text:plain}, sep='\\n'"
    return s.code(f"print({lines})", role="effect")


def _joined(s: Scope, dots: Dots) -> Code:
    return s.port(call("paste0", *dots) if dots[1:] else dots[0].value)


@rule("message warning")
def _message(s: Scope, dots: Dots, call_: Node | None = None) -> Code:
    return s.code(f"print({_joined(s, dots)}, file=sys.stderr)", role="effect")


@rule("stop")
def _stop(s: Scope, dots: Dots, call_: Node | None = None) -> Code:
    s.emit(f"raise ValueError({_joined(s, dots)})")
    s.running = False
    return s.nothing()


@rule("stopifnot")
def _stop_if_not(s: Scope, dots: Dots) -> Code:
    for argument in dots:
        s.emit(f"assert {s.port(call('all', argument.value))}")
    return s.nothing()


@rule("sprintf")
def _sprintf(s: Scope, fmt: Code, dots: Dots) -> str | None:
    kinds = [kind for kind in re.findall(r"%[-+ 0#]*\d*(?:\.\d+)?(.)", fmt.constant) if kind != "%"]
    values = [s.port(argument.value).to("scalar") for argument in dots]
    if (
        len(kinds) != len(values)
        or set(kinds) - set("dieEfgGs")
        or any(v.fits("na") for v in values)
    ):
        return None
    pairs = zip(kinds, values, strict=True)
    values = [s.r("as.character(x)", x=value) if kind == "s" else value for kind, value in pairs]
    if all(value.fits("scalar") for value in values):
        return f"{fmt} % ({listed(values)})"
    columns = listed(f"{value:array}" for value in values)
    return f"np.array([{fmt} % items for items in np.broadcast({columns})])"


@rule("formatC")
def _format_c(s: Scope, x: Code, digits: Code, format: Code) -> str | None:
    if format.constant not in ("f", "e") or not x.fits("scalar|vector !named !na"):
        return None
    form = f"'%.*{format.constant}'"
    if x.fits("scalar"):
        return f"{form} % ({digits}, {x})"
    return f"np.array([{form} % ({digits}, item) for item in {x:plain}])"


@rule("glue str_glue")
def _glue(s: Scope, dots: Dots) -> Code | None:
    template = "".join(s.port(argument.value).constant for argument in dots)
    if "{{" in template or "\n" in template or any(argument.name for argument in dots):
        return None
    pieces = re.split(r"\{([^{}]*)\}", template)
    parts = [parse(piece) if at % 2 else String(piece) for at, piece in enumerate(pieces) if piece]
    text = s.port(call("paste0", *parts))
    return s.code(text.text, printed=f"print({text})") if text.fits("scalar") else text


@rule("comma percent")
def _number_label(s: Scope, called: Called, x: Code, accuracy: Code | None = None) -> Code | None:
    """Without an accuracy, scales rounds to whole numbers if they tell the values well apart."""
    steps = np.diff(np.unique(np.asarray(x.value, float))) * (100 if called == "percent" else 1)
    if x.fits("na") or not (accuracy or (not s.repeated and (steps >= 10).all())):
        return None
    places = -np.log10(accuracy.constant) if accuracy else 0
    if places != int(places) or places < 0:
        return None
    form = repr(f"{{:.{int(places)}%}}" if called == "percent" else f"{{:,.{int(places)}f}}")
    return x.but(
        f"{form}.format({x})" if x.fits("scalar") else f"{x:series}.map({form}.format)",
        bare=not x.fits("named"),
    )


_TABLE_STYLES = ("booktabs", "escape", "longtable", "linesep", "label", "table.attr", "position")


@rule("kable kbl")
def _kable(
    s: Scope, x: Node, format: Node | None = None, digits: Node | None = None, dots: Dots = ()
) -> Code:
    """It is always a Markdown table, so what styles HTML or LaTeX is left out."""
    if isinstance(format, String) and format.value not in ("pipe", "markdown"):
        s.session.note(f"the table is in Markdown, not in the format {format.value!r}")
    kept = [argument for argument in dots if argument.name not in _TABLE_STYLES]
    return call_exported(s, "kable", call("", x, *kept, digits=digits).arguments)


@rule("kable_styling kable_paper kable_minimal kable_classic column_spec row_spec scroll_box")
def _styling(s: Scope, kable_input: Code, dots: Dots) -> Code:
    s.session.note("kableExtra's styling is left out")
    return kable_input


spell(
    {
        "toString(x)": "paste({x:plain}, collapse=', ')",
        "prettyNum(x, big.mark)": {"scalar": "format_({x}, big_mark={big_mark})"},
    }
)
alias({"print.default print.data.frame show": "print", "pander": "kable"})
