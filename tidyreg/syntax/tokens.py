"""Split R source into tokens."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tidyreg.errors import RSyntaxError

KEYWORDS = frozenset({"if", "else", "for", "in", "while", "repeat", "function"})
CONSTANTS = frozenset(
    {"TRUE", "FALSE", "NULL", "Inf", "NaN", "break", "next", "NA"}
    | {"NA_integer_", "NA_real_", "NA_character_", "NA_complex_"}
)
NAME = r"(?:[^\W\d_]|\.(?![0-9]))[\w.]*"
ESCAPES = {"a": "\a", "b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t", "v": "\v"}

_TOKEN = re.compile(
    rf"""
      (?P<space>[^\S\n]+)
    | (?P<comment>\#[^\r\n]*)
    | (?P<number>(?:0[xX][0-9a-fA-F]+(?:\.[0-9a-fA-F]*)?(?:[pP][+-]?[0-9]+)?
        | (?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?)[Li]?)
    | (?P<raw>[rR](?P<quote>["'])(?P<dashes>-*)
        (?:\(.*?\)|\[.*?\]|\{{.*?\}})(?P=dashes)(?P=quote))
    | (?P<name>{NAME}|_(?![\w.]))
    | (?P<string>"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+')
    | (?P<backticks>`(?:[^`\\]|\\.)++`)
    | (?P<symbol><<-|->>|:::|<-|->|<=|>=|==|!=|&&|\|\||\|>|::|:=|\*\*|\[\[|%[^%\n]*%
        | [-+*/^<>=!&|~?:$@(){{}}\[\],;\\\n])
    """,
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(
    r"""\\(?:(?P<octal>[0-7]{1,3})
           | (?P<hex>x[0-9a-fA-F]{1,2}|u[0-9a-fA-F]{1,4}|U[0-9a-fA-F]{1,8}
                     |[uU]\{[0-9a-fA-F]{1,8}\})
           | (?P<letter>.))""",
    re.VERBOSE | re.DOTALL,
)


class Token(NamedTuple):
    """`kind` is number, string, name, constant, comment or end; else the symbol or keyword."""

    kind: str
    text: str
    start: int
    end: int


def syntax_error(problem: str, source: str, position: int) -> RSyntaxError:
    """An error that shows the guilty line, with a caret under the place."""
    line_start = source.rfind("\n", 0, position) + 1
    line = source[line_start:].partition("\n")[0].rstrip().replace("\t", " ")
    column = position - line_start
    shown_from = max(0, column - 60)
    place = f"column {column + 1}"
    if "\n" in source:
        line_number = source.count("\n", 0, position) + 1
        place = f"line {line_number}, {place}"
    shown, caret = line[shown_from : column + 40], " " * (column - shown_from) + "^"
    return RSyntaxError(f"{problem} at {place}:\n  {shown}\n  {caret}")


def tokenize(source: str) -> Iterator[Token]:
    """Strings and names in backticks come with their quotes removed and their escapes read."""
    position = 0
    while position < len(source):
        match = _TOKEN.match(source, position)
        if match is None:
            found = source[position]
            problem = f"unclosed {found}" if found in "\"'`%" else f"unexpected {found!r}"
            raise syntax_error(problem, source, position)
        kind, text = str(match.lastgroup), match.group()
        if kind == "symbol":
            kind = "^" if text == "**" else text
        elif kind == "name":
            kind = text if text in KEYWORDS else "constant" if text in CONSTANTS else kind
        elif kind == "raw":
            margin = len(match["dashes"]) + 2
            kind, text = "string", text[margin + 1 : -margin]
        elif kind in ("string", "backticks"):
            kind = "name" if kind == "backticks" else kind
            text = _unescape(text[1:-1], source, position + 1)
        if kind != "space":
            yield Token(kind, text, position, match.end())
        position = match.end()
    yield Token("end", "", position, position)


def _unescape(text: str, source: str, offset: int) -> str:
    def character(match: re.Match[str]) -> str:
        if letter := match["letter"]:
            if letter in ESCAPES or letter in "\\\"'` \n":
                return ESCAPES.get(letter, letter)
        else:
            code = (
                int(match["octal"], 8) if match["octal"] else int(match["hex"].strip("xuU{}"), 16)
            )
            if 0 < code <= 0x10FFFF:
                return chr(code)
        raise syntax_error(f"unknown escape {match.group()}", source, offset + match.start())

    return _ESCAPE.sub(character, text)
