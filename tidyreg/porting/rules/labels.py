"""Colours and mathematical labels for plots, worked out while porting."""

import colorsys
import contextlib
import unicodedata
import warnings

import numpy as np

from tidyreg.porting.code import Code, Gap
from tidyreg.porting.rulebook import Called, Dots, call, rule
from tidyreg.porting.scope import Scope
from tidyreg.porting.statements import store
from tidyreg.syntax import deparse, tree
from tidyreg.syntax.tree import Argument, Binary, Call, Name, Node, String

PALETTE = "current.palette"
"""The variable that holds what `palette()` has set."""

_SIGNS = {"==": " = ", "*": "", "~": " ", "%+-%": " ± ", "%*%": " × ", "%~~%": " ≈ ", "/": "/"}
_SIGNS |= {"!=": " ≠ ", "<=": " ≤ ", ">=": " ≥ ", **{sign: f" {sign} " for sign in "+-<>"}}
_SIGNS |= {
    "%.%": "·",
    "%/%": " ÷ ",
    "%->%": " → ",
    "%in%": " ∈ ",
    "%~%": " ~ ",
    "|": " | ",
    ":": ":",
}
_ACCENTS = {"hat": "\u0302", "widehat": "\u0302", "bar": "\u0304", "tilde": "\u0303"}
_LOW = str.maketrans("0123456789ijx", "₀₁₂₃₄₅₆₇₈₉ᵢⱼₓ")
_HIGH = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")


def _greek(name: str) -> str:
    letter = f"{'CAPITAL' if name.istitle() else 'SMALL'} LETTER {name.replace('ambda', 'amda')}"
    try:
        return unicodedata.lookup(f"GREEK {letter}")
    except KeyError:
        return name


def _pieces(node: Node | None) -> list[str | Node]:
    """plotmath as plain text, and as the R that `bquote` puts in it."""
    match node:
        case Name(name):
            return [_greek(name)]
        case String(text):
            return [text]
        case tree.Number():
            return [deparse(node)]
        case tree.Parenthesised(inner):
            return ["(", *_pieces(inner), ")"]
        case tree.Block([inner]):
            return _pieces(inner)
        case tree.Unary(sign, inner):
            return [_SIGNS.get(sign, sign).strip(), *_pieces(inner)]
        case tree.Index(base, [Argument(_, index)]) | Binary("^", base, index):
            table, mark = (_LOW, "_") if isinstance(node, tree.Index) else (_HIGH, "^")
            small = _pieces(index)
            fits = all(
                isinstance(text, str) and all(ord(c) in table for c in text) for text in small
            )
            return _pieces(base) + (
                [str(text).translate(table) for text in small] if fits else [mark, *small]
            )
        case Binary(sign, left, right) if sign in _SIGNS:
            return [*_pieces(left), _SIGNS[sign], *_pieces(right)]
        case Call(Name("."), [Argument(_, Node() as value)]):
            return [value]
        case Call(Name(name), arguments):
            parts = [_pieces(argument.value) for argument in arguments]
            if name in ("paste", "italic", "bold", "plain", *_ACCENTS):
                return [*(piece for part in parts for piece in part), _ACCENTS.get(name, "")]
            if name == "frac":
                return ["(", *parts[0], ")/(", *parts[1], ")"]
            if name in ("atop", "list"):
                between = "\n" if name == "atop" else ", "
                return [piece for part in parts for piece in (between, *part)][1:]
            inside = [piece for part in parts for piece in (", ", *part)][1:]
            return ["√" if name == "sqrt" else _greek(name), "(", *inside, ")"]
    raise Gap("this mathematical label")


@rule("expression bquote")
def _plotmath(s: Scope, dots: Dots) -> Code:
    labels = []
    for argument in dots:
        joined: list[Node] = []
        for piece in _pieces(argument.value):
            if isinstance(piece, str) and joined and isinstance(last := joined[-1], String):
                joined[-1] = String(last.value + piece)
            else:
                joined.append(String(piece) if isinstance(piece, str) else piece)
        labels.append(call("paste0", *joined) if joined[1:] else joined[0])
    return s.port(call("c", *labels))


def _hex(*channels: float) -> str:
    return "#" + "".join(f"{int(255 * channel + 0.5):02X}" for channel in channels)


def _colours(s: Scope, colours: list[str]) -> Code:
    return s.port(call("c", *map(String, colours)))


@rule("rgb")
def _rgb(
    s: Scope,
    red: Code,
    green: Code,
    blue: Code,
    alpha: Code | None = None,
    maxColorValue: Code | None = None,
) -> Code:
    top = maxColorValue.constant if maxColorValue else 1
    return _colours(s, [_hex(*(part.constant / top for part in (red, green, blue, alpha) if part))])


@rule("gray grey")
def _grey(s: Scope, level: Code, alpha: Code | None = None) -> Code:
    opacity = [alpha.constant] if alpha else []
    return _colours(s, [_hex(each, each, each, *opacity) for each in np.ravel(level.constant)])


@rule("rainbow")
def _rainbow(s: Scope, n: Code) -> Code:
    count = int(n.constant if s.repeated else n.value)
    return _colours(s, [_hex(*colorsys.hsv_to_rgb(k / count, 1, 1)) for k in range(count)])


@rule("brewer.pal")
def _brewer(s: Scope, n: Code, name: Code) -> Code:
    from mizani.palettes import brewer_pal

    count = max(3, int(n.constant if s.repeated else n.value))
    for kind in ("seq", "div", "qual"):
        with contextlib.suppress(KeyError, ValueError, AttributeError), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return _colours(s, list(filter(None, brewer_pal(kind, name.constant)(count))))
    raise Gap(f"the palette {name.text}")


@rule("palette")
def _palette(s: Scope, value: Code | None = None) -> Code | None:
    from tidyreg.ggplot2.colours import PALETTE as USUAL

    if value is None or s.function:
        return None
    if value.fits("scalar") and value.value not in ("default", "R4"):
        return None
    store(s, Name(PALETTE), _colours(s, list(USUAL)) if value.fits("scalar") else value)
    return s.code("None", role="panels")


@rule("adjustcolor alpha")
def _transparent(s: Scope, called: Called, col: Code, alpha_f: Code) -> Code:
    from matplotlib.colors import to_rgb

    from tidyreg.ggplot2.colours import to_colour

    named = np.ravel(col.constant if s.repeated else col.value).tolist()
    return _colours(s, [_hex(*to_rgb(to_colour(each)), alpha_f.constant) for each in named])
