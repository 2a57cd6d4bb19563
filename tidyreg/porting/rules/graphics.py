"""Base graphics. tidyreg has the calls under R's names, and `figures` joins them into plots."""

from tidyreg.porting.code import Code, Done, Gap
from tidyreg.porting.functions import as_lambda
from tidyreg.porting.rulebook import RULES, Arguments, Dots, Mismatch, flag, rule
from tidyreg.porting.rules.exported import call_exported
from tidyreg.porting.scope import Scope, Step
from tidyreg.syntax import tree
from tidyreg.syntax.tree import Argument, Name

_FIGURES = "plot hist boxplot pairs qqnorm qqplot curve barplot interaction.plot stripchart"
_LAYERS = "abline lines points segments qqline text legend title rug arrows polygon grid mtext"

LOOKS = frozenset(
    """las bty font font.main font.lab cex.lab cex.axis cex.main cex.sub col.main col.lab col.axis
    mgp mar oma tck tcl xaxs yaxs xpd pty frame.plot family ask mai""".split()
)
"""Settings for the look of the frame and its lettering, which the theme decides here."""


def _draw(s: Scope, name: str, arguments: Arguments) -> Code:
    adds = name in _LAYERS.split() or any(
        a.name == "add" and flag(s.port(a.value)) for a in arguments
    )
    arguments = [argument for argument in arguments if argument.name not in LOOKS]
    if name == "plot" and (first := s.port(arguments[0].value)).seems("plot"):
        return first
    if name == "curve":
        arguments = [_curve(s, arguments[0]), *arguments[1:]]
    try:
        code = call_exported(s, name, arguments)
    except Mismatch:
        raise Gap(f"{name}() has no equivalent here") from None
    several = not adds and code.known and not hasattr(code.value, "layers")
    code.role = "layer" if adds else "page" if several else "figure"
    return code


for _name in f"{_FIGURES} {_LAYERS}".split():
    RULES[_name].append(_draw)


def _curve(s: Scope, argument: Argument) -> Argument:
    """R takes a function's name, or an expression in `x`."""
    node = argument.value
    assert node
    function = (
        node
        if isinstance(node, Name) and node.name != "x"
        else tree.Function((Argument("x", None),), node)
    )
    return Argument(None, Done(as_lambda(s, function, [s.code("np.array([0.25, 0.5, 0.75])")])))


@rule("par")
def _par(s: Scope, dots: Dots, mfrow: Code | None = None, mfcol: Code | None = None) -> Code | None:
    if any(argument.name == "new" for argument in dots):
        return None
    if grid := mfrow or mfcol:
        s.write(Step("", "panels", (*map(int, grid.value), bool(mfcol))))
    elif any(not argument.name for argument in dots):
        s.write(Step("", "panels", (1, 1, 0)))
    return s.nothing()


@rule("layout")
def _layout(s: Scope, mat: Code, dots: Dots) -> Code | None:
    shape = mat.value.shape if mat.fits("matrix") else (mat.size, 1)
    for by_column, order in enumerate("CF"):
        if s.evaluate(f"np.ravel({mat}, {order!r}).tolist()") == list(
            range(1, shape[0] * shape[1] + 1)
        ):
            s.write(Step("", "panels", (*shape, by_column)))
            return s.nothing()
    return None
