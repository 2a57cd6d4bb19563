"""`x[i]`, `x[i, j]`, `x[[i]]` and `x$name`."""

import ast
from dataclasses import dataclass

import numpy as np
import pandas as pd

from tidyreg.porting.code import Code, Gap, shifted
from tidyreg.porting.names import argument_name
from tidyreg.porting.rulebook import RULES, Arguments, flag, rule
from tidyreg.porting.rules.operators import same_rows
from tidyreg.porting.scope import Scope
from tidyreg.syntax.tree import Name, Node, String

FIELDS = {
    "LinearModel": "coefficients residuals effects rank fitted.values assign qr df.residual "
    "xlevels call terms model weights offset contrasts na.action",
    "LinearSummary": "call terms residuals coefficients aliased sigma df r.squared adj.r.squared "
    "fstatistic cov.unscaled correlation weights na.action",
}
"""R's own fields, in R's order, of the classes that have more attributes in Python."""

_FIXED_FIELDS = 12


@dataclass
class Pick:
    """A subscript in Python, counted from 0."""

    text: str
    by: str = "position"
    """Or "label", "mask", or "all"."""
    one: bool = False
    dropped: str = ""
    """For R's negative subscripts, the positions to leave out."""
    missing: str = ""
    """Where a mask is NA, which picks an NA."""

    @property
    def several(self) -> str:
        return f"[{self.text}]" if self.one else self.text


def labels_of(x: Code, axis: int) -> pd.Index | None:
    return x.value.axes[axis] if x.fits("pandas") else None


def pick(s: Scope, x: Code, node: Node | None, axis: int = 0) -> Pick:
    if node is None:
        return Pick(":", "all")
    i, labels = s.port(node), labels_of(x, axis)
    length = f"len({x})" if axis == 0 else f"{x}.shape[1]"
    if i.fits("matrix !single"):
        i = s.code(f"{i:array}.ravel('F')")
    if i.fits("character|list"):
        if labels is None:
            raise Gap("a subscript by name into something without names")
        if labels.dtype.kind in "iu" and labels.name is None:
            text = f"int({i}) - 1" if i.fits("scalar") else f"{i:array}.astype(int) - 1"
            return Pick(
                str(int(i.value) - 1) if i.is_constant and i.fits("scalar") else text,
                "label",
                i.fits("scalar"),
            )
        return Pick(f"{i:plain}", "label", i.fits("scalar"))
    if i.fits("logical"):
        return _mask(s, i, labels, length)
    if i.fits("factor"):
        i = s.r("as.integer(i)", i=i)
    if not i.fits("numeric !na"):
        raise Gap(f"a subscript that is {i.describe()}, or has NA")
    values = np.ravel(np.asarray(i.value, float))
    if (values == 0).any():
        raise Gap("a subscript of 0")
    if "negated" in i.forms or (values < 0).any():
        forms = {k.removeprefix("negated_"): v for k, v in i.forms.items() if "negated_" in k}
        if i.is_constant and i.fits("vector"):
            forms = {"plain": repr([-number for number in i.constant])}
        gone = s.code(i.forms.get("negated", f"-{i}"), **forms)
        if gone.text == "1" or gone.forms.get("first") == "1":
            return Pick(f"{gone.forms.get('last', 1)}:")
        if gone.text == s.code(length).text:
            return Pick(":-1")
        dropped = _from_zero(s, gone)
        return Pick(f"np.delete(np.arange({length}), {dropped})", dropped=dropped)
    if "first" in i.forms:
        start = s.code(shifted(i.to("first"), -1)).text
        if values.max(initial=0) > s.evaluate(length):
            raise Gap("a subscript beyond the end, where R gives NA")
        end = "" if i.forms["last"] == s.code(length).text else i.forms["last"]
        return Pick(f"{'' if start == '0' else start}:{end}")
    return Pick(
        _from_zero(s, i),
        one=i.fits("scalar")
        or (i.fits("single") and not s.repeated and "zero" not in i.forms)
        or i.forms.get("one") == "yes",
    )


def _from_zero(s: Scope, i: Code) -> str:
    if "zero" in i.forms:
        return f"{i:zero}"
    if i.is_constant and i.fits("vector"):
        return repr([int(number) - 1 for number in i.constant])
    if i.fits("scalar") or (i.fits("single") and (not s.repeated or "one" in i.forms)):
        return shifted(i.to("int"), -1)
    whole = i.to("values") if i.fits("integer") else s.code(f"{i:array}.astype(int)")
    return shifted(whole, -1)


def _mask(s: Scope, i: Code, labels: pd.Index | None, length: str) -> Pick:
    if i.size != s.evaluate(length):
        return Pick(f"np.resize({i:plain}, {length})", "mask")
    if i.fits("na"):
        return Pick(
            f"{i}.to_numpy(bool, na_value=True)", "mask", missing=f"np.asarray(pd.isna({i}))"
        )
    if i.fits("series") and labels is not None and not same_rows(s, labels, i.value.index):
        return Pick(f"{i}.to_numpy(bool)", "mask")
    return Pick(f"{i:flags}" if labels is None else f"{i:plain}", "mask")


def accessor(by: str) -> str:
    return ".iloc" if by == "position" else ".loc"


def _subscripts(s: Scope, name: str, arguments: Arguments) -> Code:
    x = s.port(arguments[0].value)
    drop = next((s.port(a.value) for a in arguments if a.name == "drop"), None)
    nodes = [argument.value for argument in arguments[1:] if argument.name != "drop"]
    if x.fits("tabular"):
        x = s.code(f"{x}.frame")
    if len(nodes) == 2 and x.fits("frame|matrix"):
        dropping = name == "[[" or flag(drop, not x.fits("tibble"))
        return _cells(s, x, pick(s, x, nodes[0]), pick(s, x, nodes[1], 1), dropping)
    if len(nodes) != 1:
        raise Gap(f"{len(nodes)} subscripts into {x.describe()}")
    if nodes[0] is None:
        return x
    if x.fits("frame") and not (_is_matrix(x) and s.port(nodes[0]).fits("numeric")):
        return _cells(s, x, Pick(":", "all"), pick(s, x, nodes[0], 1), name == "[[")
    if x.fits("list|dict|object"):
        return _item(s, x, nodes[0], name == "[[")
    return element(s, x, nodes[0], named=name == "[")


RULES["["].append(_subscripts)
RULES["[["].append(_subscripts)


def element(s: Scope, x: Code, node: Node, named: bool = True) -> Code:
    if x.fits("scalar") and s.port(node).text == "1":
        return x
    if x.fits("matrix|frame"):
        x = s.code(f"{x:array}.ravel('F')" if x.value.shape[1] > 1 else f"{x:array}[:, 0]")
    if not x.fits("vector"):
        raise Gap(f"a subscript into {x.describe()}")
    i = pick(s, x, node)
    if i.missing:
        text = f"{x:series}.mask({i.missing})[{i.text}]"
        return s.code(text, bare=not x.fits("named"))
    if not x.fits("series"):
        dropping = i.dropped and x.fits("array")
        return s.code(f"np.delete({x}, {i.dropped})" if dropping else f"{x}[{i.text}]")
    if i.dropped and x.value.index.is_unique:
        return s.code(f"{x}.drop({x}.index[{i.dropped}])", bare=x.bare)
    how = (
        ".iloc" if i.by == "position" else ".loc" if x.fits("numbered") and i.by == "label" else ""
    )
    forms = {"printed": f"{x}{how}[{i.several}]"} if i.one and named and not x.bare else {}
    return s.code(f"{x}{how}[{i.text}]", bare=x.bare and not i.one, **forms)


def _cells(s: Scope, x: Code, rows: Pick, columns: Pick, drop: bool) -> Code:
    one_column = drop and columns.one
    if drop and not columns.one and columns.by != "all" and not s.repeated:
        taken = _cells(s, x, Pick(":", "all"), columns, False)
        if taken.value.shape[1] == 1:
            return _cells(s, taken, rows, Pick("0", one=True), True)
    one_row = drop and rows.one and (one_column or x.fits("matrix") or _is_matrix(x))
    i, j = rows.text if one_row else rows.several, columns.text if one_column else columns.several
    if not x.fits("pandas"):
        if rows.dropped and columns.by == "all":
            return s.code(f"np.delete({x}, {rows.dropped}, axis=0)")
        if columns.dropped and rows.by == "all":
            return s.code(f"np.delete({x}, {columns.dropped}, axis=1)")
        both = not (one_row or one_column) and ":" not in i[-1:] + j[-1:] + i[:1] + j[:1]
        return s.code(f"{x}[{i}, :][:, {j}]" if both else f"{x}[{i}, {j}]")
    unnamed = x.fits("matrix") and isinstance(x.value.axes[one_row], pd.RangeIndex)
    bare = (one_column or one_row) and ((x.fits("frame") and not _is_matrix(x)) or unnamed)
    text = f"{x}.mask(pd.Series({rows.missing}, {x}.index), axis=0)" if rows.missing else f"{x}"
    if rows.by == columns.by == "position" and not (rows.dropped or columns.dropped):
        text += f".iloc[{i}, {j}]"
    elif rows.by in ("label", "mask") and columns.by in ("label", "mask"):
        text += f".loc[{i}, {j}]"
    else:
        if columns.dropped and x.value.columns.is_unique:
            text += f".drop(columns={x}.columns[{columns.dropped}])"
        elif columns.by != "all":
            text += f"[{j}]" if columns.by == "label" else f"{accessor(columns.by)}[:, {j}]"
        if rows.dropped and x.value.index.is_unique:
            text += f".drop(index={x}.index[{rows.dropped}])"
        elif rows.by != "all":
            text += f"[{i}]" if rows.by == "mask" else f"{accessor(rows.by)}[{i}]"
    if x.fits("tibble") and rows.by != "all" and not one_column and not i.startswith(":"):
        text += ".reset_index(drop=True)"
    return s.code(text, bare=bool(bare) and not (one_row and one_column))


def _is_matrix(x: Code) -> bool:
    """tidyreg leaves a matrix whose rows R names 1, 2, ... as a plain frame."""
    return "(Intercept)" in x.value or list(x.value) == ["fit", "lwr", "upr"]


def _item(s: Scope, x: Code, node: Node, double: bool) -> Code:
    i = s.port(node)
    if x.fits("object"):
        if i.fits("scalar character") and i.is_constant and double:
            return field(s, x, i.constant)
        if i.fits("scalar numeric") and i.is_constant:
            return _by_position(s, x, int(i.constant), double)
        raise Gap(f"this subscript into {x.describe()}")
    if i.fits("character") and x.fits("dict"):
        keys = f"{i:plain}" if i.fits("vector") else f"[{i}]"
        return s.code(f"{x}[{i:scalar}]" if double else f"{{key: {x}[key] for key in {keys}}}")
    at = pick(s, x, node)
    if at.by != "position" or (double and not at.one):
        raise Gap("this subscript into a list")
    if double:
        return s.code(f"{x:list}[{at.text}]")
    items = f"{x}" if x.fits("list") else f"list({x}.items())"
    sliced = isinstance(ast.parse(f"x[{at.text}]", mode="eval").body.slice, ast.Slice)  # type: ignore[attr-defined]
    text = f"{items}[{at.text}]" if sliced else f"[{items}[k] for k in {at.several}]"
    text = f"[{items}[{at.text}]]" if at.one else text
    return s.code(text if x.fits("list") else f"dict({text})")


def _by_position(s: Scope, x: Code, position: int, double: bool) -> Code:
    names = FIELDS.get(x.type, "").split()[:_FIXED_FIELDS]
    if not double or not 0 < position <= len(names):
        raise Gap(f"this part of {x.describe()}")
    return field(s, x, names[position - 1])


def partial(name: str, known: list[str]) -> str | None:
    """`$` takes the beginning of a name, if only one name begins so."""
    found = [name] if name in known else [each for each in known if each.startswith(name)]
    return found[0] if len(found) == 1 else None


def field(s: Scope, x: Code, name: str) -> Code:
    if x.fits("frame|dict"):
        found = partial(name, [str(key) for key in x.value])
        if found is None or (x.fits("tibble") and found != name):
            raise Gap(f"`${name}`, which is not there, so that R gives NULL")
        return s.code(f"{x}[{found!r}]", bare=x.fits("frame"))
    if not x.fits("object"):
        raise Gap(f"`${name}` of {x.describe()}")
    if x.fits("tabular"):
        return field(s, s.code(f"{x}.frame"), name)
    own = [each for each in dir(x.value) if not each.startswith("_")]
    fields = [argument_name(each) for each in FIELDS.get(x.type, "").split()]
    found = partial(argument_name(name), fields or own)
    if found not in own or callable(getattr(x.value, found)):
        raise Gap(f"`${name}` of {x.describe()}")
    return s.code(f"{x}.{found}")


@rule("$")
def _dollar(s: Scope, x: Code, name: Node) -> Code | None:
    return (
        field(s, x, name.name if isinstance(name, Name) else name.value)
        if isinstance(name, Name | String)
        else None
    )
