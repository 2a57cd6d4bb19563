"""Working with text."""

import re

from tidyreg.porting.code import Code, Gap
from tidyreg.porting.rulebook import Called, Dots, alias, call, flag, rewrite, rule, spell
from tidyreg.porting.scope import Scope
from tidyreg.syntax.tree import Node, String

_METHODS = {"toupper": "upper", "tolower": "lower", "trimws": "strip", "str_to_title": "title"}


def _pattern(pattern: Code, fixed: Code | None) -> str:
    if flag(fixed):
        return repr(re.escape(pattern.constant))
    if "[:" in pattern.constant:
        raise Gap("a POSIX class in a regular expression")
    return pattern.text


def _by_pandas(s: Scope, x: Code, method: str) -> Code:
    texts = x if x.fits("character") else s.r("as.character(x)", x=x)
    return s.code(f"{texts:series}.str{method}" + ".item()" * x.fits("scalar"), bare=True)


@rule("sub gsub")
def _substitute(
    s: Scope,
    called: Called,
    pattern: Code,
    replacement: Code,
    x: Code,
    fixed: Code | None = None,
    perl: Node | None = None,
) -> Code:
    once = ", n=1" * (called == "sub")
    return _by_pandas(
        s, x, f".replace({_pattern(pattern, fixed)}, {replacement}{once}, regex=True)"
    )


@rule("grepl")
def _grepl(
    s: Scope, pattern: Code, x: Code, ignore_case: Code | None = None, fixed: Code | None = None
) -> Code:
    case = ", case=False" * flag(ignore_case)
    return _by_pandas(s, x, f".contains({_pattern(pattern, fixed)}{case})")


@rule(*_METHODS)
def _method(s: Scope, called: Called, x: Code) -> Code | str:
    method = f".{_METHODS[called]}()"
    return f"{x}{method}" if x.fits("scalar character") else _by_pandas(s, x, method)


@rule("nchar str_length")
def _length(s: Scope, x: Code) -> Code | str:
    return f"len({x})" if x.fits("scalar character") else _by_pandas(s, x, ".len()")


@rule("substr substring str_sub")
def _substring(s: Scope, x: Code, start: Code, stop: Code | None = None) -> Code | None:
    if any(end and (end.fits("vector") or end.value < 1) for end in (start, stop)):
        return None
    return _by_pandas(
        s, x, f"[{s.r('start - 1', start=start):int} : {stop.to('int') if stop else ''}]"
    )


@rule("strsplit")
def _split(s: Scope, x: Code, split: Code, fixed: Code | None = None) -> str | None:
    if not split.constant:
        return None
    pieces = _by_pandas(s, x.to("series"), f".split({_pattern(split, fixed)}, regex=True)")
    return f"[np.array(parts) for parts in {pieces}]"


@rule("str_c")
def _concatenate(s: Scope, dots: Dots, sep: Node | None = None) -> Code | None:
    if any(s.port(argument.value).fits("na") for argument in dots):
        return None
    return s.port(call("paste", *dots, sep=sep or String("")))


spell({"strrep(x, times)": {"scalar": "{x} * {times:int}"}})
rewrite(
    {
        "grep(pattern, x)": "which(grepl(pattern, x))",
        "grep(pattern, x, value == TRUE)": "x[grepl(pattern, x)]",
        "startsWith(x, prefix)": "substr(x, 1, nchar(prefix)) == prefix",
        "str_subset(string, pattern)": "string[grepl(pattern, string)]",
        "str_detect(string, pattern)": "grepl(pattern, string)",
        "str_replace(string, pattern, replacement)": "sub(pattern, replacement, string)",
        "str_replace_all(string, pattern, replacement)": "gsub(pattern, replacement, string)",
        "str_remove(string, pattern)": "sub(pattern, '', string)",
        "str_remove_all(string, pattern)": "gsub(pattern, '', string)",
    }
)
alias({"str_to_upper": "toupper", "str_to_lower": "tolower", "str_trim": "trimws"})
