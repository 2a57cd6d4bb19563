"""Base graphics. tidyreg has the calls under R's names, and `figures` joins them into plots."""

from tidyreg.porting.code import Code, Done
from tidyreg.porting.lambdas import as_lambda
from tidyreg.porting.rulebook import RULES, Arguments, Called, Dots, call, flag, match, rule
from tidyreg.porting.rules.exported import call_exported
from tidyreg.porting.rules.labels import PALETTE
from tidyreg.porting.rules.looks import without_refused, without_unported
from tidyreg.porting.scope import Scope, Step
from tidyreg.porting.session import Grid
from tidyreg.syntax import tree
from tidyreg.syntax.tree import Argument, Name, Node, String

_FIGURES = "plot hist boxplot pairs qqnorm qqplot curve barplot".split()
_LAYERS = "abline lines points segments qqline text legend title rug polygon".split()

_LOOKS = (
    r"(cex|col|font|box|title|text)_.*|font|las|bty|mgp|ma[ri]|oma|tc[kl]|[xy]ax[pst]|xpd|pty|ask"
    r"|frame(_plot)?|family|asp|lend|ljoin|[xy]_intersp|[xy]just|seg_len|ncol|boxwex|line|adj"
    r"|outer|gap|cex|lwd|pch|col|bg|fg|lty|space|inset|pt_.*|notch|varwidth|srt|border"
    r"|colou?r|fill|size|alpha|ann|lheight|bor|fin|pin|ps|horiz|[xy]lab_.*|lab|medcol|out(col|pch)"
)
_DECORATIONS = f"{_LOOKS}|main|sub|[xy]lab"
_EXTRAS = ("panel.first", "panel.last")
_SHORTENED = {"lw": "lwd", "lt": "lty", "ty": "type", "typ": "type", "pc": "pch"}


def _draw(s: Scope, name: str, arguments: Arguments) -> Code:
    if name == "plot" and (first := s.port(arguments[0].value)).seems("plot"):
        return first
    if name == "curve" or (name == "plot" and _is_function(s, arguments[0].value)):
        name, arguments = "curve", [_curve(s, arguments[0]), *arguments[1:]]
    for extra in (argument for argument in arguments if argument.name in _EXTRAS):
        s.session.note(f"`{extra.name}` is left out of the plot")
    arguments = [argument for argument in arguments if argument.name not in _EXTRAS]
    arguments = [Argument(_SHORTENED.get(a.name or "", a.name), a.value) for a in arguments]
    arguments = [_from_palette(s, argument) for argument in _in_data(s, arguments)]
    switches = {
        a.name: flag(s.port(a.value)) for a in arguments if a.name in ("add", "plot", "axes")
    }
    arguments = [argument for argument in arguments if argument.name != "axes"]
    if switches.get("axes") is False:
        arguments += [Argument(axis, String("n")) for axis in ("xaxt", "yaxt")]
    code = without_refused(s, arguments, _LOOKS, lambda kept: call_exported(s, name, kept))
    is_page = code.seems("plot") and not hasattr(code.value, "layers")
    adds = name in _LAYERS or switches.get("add")
    role = (
        "layer"
        if adds
        else ""
        if switches.get("plot") is False
        else "page"
        if is_page
        else "figure"
    )
    return s.code(code.text, role=role)


for _name in _FIGURES + _LAYERS:
    RULES[_name].append(_draw)


def _in_data(s: Scope, arguments: Arguments) -> Arguments:
    """Beside a formula, `col=` and the like may name the data's columns."""
    found, dots = match("", ["formula", "data", "...", "subset"], arguments)
    if (
        not {"formula", "data"} <= set(found)
        or getattr(found["formula"].value, "operator", "") != "~"
    ):
        return without_unported(s, arguments, _DECORATIONS)
    inner = s.masked(s.port(found["data"].value))
    kept = without_unported(inner, arguments, _DECORATIONS)
    return [Argument(a.name, Done(inner.port(a.value))) if a in dots else a for a in kept]


def _from_palette(s: Scope, argument: Argument) -> Argument:
    """Once the lesson has set a palette, numbers and factors stand for its colours."""
    if argument.name in ("col", "bg", "fill", "border") and (palette := s.find(PALETTE)):
        value = s.port(argument.value)
        if value.seems("numeric !na|factor !na") and value.text != "0":
            at = s.r("as.integer(x)", x=value) if value.fits("!integer") else value
            chosen = f"np.take({palette:plain}, {at:array} - 1, mode='wrap')"
            return Argument(argument.name, Done(s.code(chosen)))
    return argument


def _is_function(s: Scope, node: Node | None) -> bool:
    return isinstance(node, tree.Function) or (
        isinstance(node, Name) and s.find_function(node.name)
    )


def _curve(s: Scope, argument: Argument) -> Argument:
    """R takes a function, or an expression in `x`."""
    node = argument.value
    assert node
    if not (isinstance(node, tree.Function) or (isinstance(node, Name) and node.name != "x")):
        node = tree.Function((Argument("x", None),), node)
    return Argument(None, Done(as_lambda(s, node, [s.code("np.array([0.25, 0.5, 0.75])")])))


@rule("boxcox")
def _boxcox(s: Scope, dots: Dots, plotit: Code | None = None) -> Code:
    """It draws, and its numbers are seen only when they are assigned."""
    code = call_exported(
        s, "boxcox", call("", *dots, plotit=Done(plotit) if plotit else None).arguments
    )
    return code.but(role="invisible") if flag(plotit, True) else code


@rule("png pdf jpeg svg")
def _device(s: Scope, called: Called, dots: Dots) -> Code:
    s.session.note("plots are shown, not written to a file: ggsave() saves one")
    return s.nothing()


def _panels(s: Scope, grid: Grid) -> Code:
    s.write(Step("", "panels", grid))
    s.session.grid = s.session.grid if s.function else grid
    return s.code("None", role="panels")


@rule("par")
def _par(s: Scope, dots: Dots, mfrow: Code | None = None, mfcol: Code | None = None) -> Code | None:
    """Of its settings only the panels matter here. An unnamed argument restores the old ones."""
    if any(
        argument.name == "new" or (isinstance(argument.value, String) and not argument.name)
        for argument in dots
    ):
        return None
    if shape := mfrow or mfcol:
        rows, columns = map(int, shape.value)
        return _panels(s, Grid(rows, columns, bool(mfcol)))
    return _panels(s, Grid()) if any(not a.name for a in dots) else s.code("None", role="panels")


@rule("layout")
def _layout(s: Scope, mat: Code, dots: Dots) -> Code | None:
    rows, columns = mat.value.shape if mat.fits("matrix") else (mat.size, 1)
    for order in "CF":
        if s.evaluate(f"np.ravel({mat}, {order!r}).tolist()") == list(range(1, rows * columns + 1)):
            return _panels(s, Grid(rows, columns, order == "F"))
    return None
