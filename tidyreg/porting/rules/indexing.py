"""`x[i]`, `x[i, j]`, `x[[i]]` and `x$name`."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from tidyreg.porting.code import RENUMBER, Code, Gap, dictionary, shifted
from tidyreg.porting.rulebook import RULES, Arguments, flag
from tidyreg.porting.rules.fields import by_position, field
from tidyreg.porting.rules.operators import same_rows
from tidyreg.porting.scope import Scope
from tidyreg.syntax.tree import Node


@dataclass
class Pick:
    """A subscript in Python, counted from 0."""

    text: str
    by: str = "position"
    """Or "label", "mask", or "all"."""
    one: bool = False
    is_slice: bool = False
    dropped: str = ""
    """For R's negative subscripts, the positions to leave out."""
    missing: str = ""
    """Where a mask is NA, which in R picks an NA."""

    @property
    def several(self) -> str:
        return f"[{self.text}]" if self.one else self.text


def labels_of(x: Code, axis: int) -> pd.Index | None:
    return x.value.axes[axis] if x.fits("pandas") else None


def pick(s: Scope, x: Code, node: Node | None, axis: int = 0) -> Pick:
    if node is None:
        return Pick(":", "all", is_slice=True)
    i, labels = s.port(node), labels_of(x, axis)
    length = s.code(f"len({x})" if axis == 0 else f"{x}.shape[1]")
    i = s.code(f"{i:array}.ravel('F')") if i.fits("matrix !single") else i
    if i.fits("character|list"):
        return _by_label(i, labels)
    if i.fits("logical"):
        return _mask(s, i, labels, length)
    i = s.r("as.integer(i)", i=i) if i.fits("factor") else i
    if not i.fits("numeric !na"):
        raise Gap(f"a subscript that is {i.describe()}, or has NA")
    values = np.ravel(np.asarray(i.value, float))
    if (values == 0).any():
        raise Gap("a subscript of 0")
    if "negated" in i.forms or (values < 0).any():
        return _all_but(s, i, length)
    if "first" not in i.forms:
        return Pick(_from_zero(s, i), one=_is_one(s, i))
    if values.max(initial=0) > length.value:
        raise Gap("a subscript beyond the end, where R gives NA")
    start, end = s.code(shifted(i.to("first"), -1)).text, i.forms["last"]
    return Pick(
        f"{'' if start == '0' else start}:{'' if end == length.text else end}", is_slice=True
    )


def _by_label(i: Code, labels: pd.Index | None) -> Pick:
    """R names a row "3" where pandas has the label 2."""
    one = i.fits("scalar")
    if labels is None:
        raise Gap("a subscript by name into something without names")
    if labels.dtype.kind not in "iu" or labels.name is not None:
        return Pick(f"{i:plain}", "label", one)
    if one:
        return Pick(str(int(i.value) - 1) if i.is_constant else f"int({i}) - 1", "label", True)
    return Pick(f"{i:array}.astype(int) - 1", "label")


def _all_but(s: Scope, i: Code, length: Code) -> Pick:
    forms = {
        key.removeprefix("negated_"): text for key, text in i.forms.items() if "negated_" in key
    }
    if i.is_constant and i.fits("vector"):
        forms = {"plain": repr([-number for number in i.constant])}
    gone = s.code(i.forms.get("negated", f"-{i}"), **forms)
    if gone.size == 0:
        raise Gap("an empty negative subscript, with which R picks nothing")
    if gone.text == "1" or gone.forms.get("first") == "1":
        return Pick(f"{gone.forms.get('last', 1)}:", is_slice=True)
    if gone.text == length.text:
        return Pick(":-1", is_slice=True)
    dropped = _from_zero(s, gone)
    return Pick(f"np.delete(np.arange({length}), {dropped})", dropped=dropped)


def _is_one(s: Scope, i: Code) -> bool:
    """A vector that merely happens to have one element may have more another time."""
    return (
        i.fits("scalar")
        or "one" in i.forms
        or (i.fits("single") and not s.repeated and "zero" not in i.forms)
    )


def _from_zero(s: Scope, i: Code) -> str:
    if "zero" in i.forms:
        return f"{i:zero}"
    if i.is_constant and i.fits("vector"):
        return repr([int(number) - 1 for number in i.constant])
    if _is_one(s, i):
        return shifted(i.to("int"), -1)
    whole = i.to("values") if i.fits("integer") else s.code(f"{i:array}.astype(int)")
    return shifted(whole, -1)


def _mask(s: Scope, i: Code, labels: pd.Index | None, length: Code) -> Pick:
    if i.size != length.value:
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
    if x.fits("tabular") and (name == "[" or len(nodes) == 2):
        x = s.code(f"{x}.frame")
    if len(nodes) == 2 and x.fits("frame|matrix"):
        dropping = name == "[[" or flag(drop, not x.fits("tibble"))
        return _cells(s, x, pick(s, x, nodes[0]), pick(s, x, nodes[1], 1), dropping)
    if len(nodes) == 2 and x.fits("vector") and nodes[1] and s.port(nodes[1]).text == "1":
        nodes = nodes[:1]  # a column that R holds as a matrix, as after `d$z <- scale(d$x)`
    if len(nodes) != 1:
        raise Gap(f"{len(nodes)} subscripts into {x.describe()}")
    if nodes[0] is None:
        return x
    if x.fits("frame"):
        return _cells(s, x, Pick(":", "all"), pick(s, x, nodes[0], 1), name == "[[")
    if x.fits("list|dict|object"):
        return _item(s, x, nodes[0], name == "[[")
    return element(s, x, nodes[0], named=name == "[")


RULES["["].append(_subscripts)
RULES["[["].append(_subscripts)


def element(s: Scope, x: Code, node: Node, named: bool = True) -> Code:
    if x.fits("scalar") and s.port(node).text == "1":
        return x
    if x.fits("matrix"):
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
    one_row = drop and rows.one and (one_column or x.fits("matrix"))
    i, j = rows.text if one_row else rows.several, columns.text if one_column else columns.several
    if not x.fits("pandas"):
        if rows.dropped and columns.by == "all":
            return s.code(f"np.delete({x}, {rows.dropped}, axis=0)")
        if columns.dropped and rows.by == "all":
            return s.code(f"np.delete({x}, {columns.dropped}, axis=1)")
        both = not (one_row or one_column or rows.is_slice or columns.is_slice)
        return s.code(f"{x}[{i}, :][:, {j}]" if both else f"{x}[{i}, {j}]")
    unnamed = x.fits("matrix") and isinstance(x.value.axes[one_row], pd.RangeIndex)
    bare = (one_column or one_row) and (x.fits("frame") or unnamed)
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
        text += RENUMBER
    groups = () if one_column else x.groups
    return s.code(text, bare=bool(bare) and not (one_row and one_column), groups=groups)


def _item(s: Scope, x: Code, node: Node, double: bool) -> Code:
    i = s.port(node)
    if x.fits("object"):
        keys = np.ravel(i.constant).tolist()
        parts = [
            field(s, x, key) if isinstance(key, str) else by_position(s, x, key) for key in keys
        ]
        if double:
            return parts[0]
        names = [part.text.rpartition(".")[2].replace("_", ".") for part in parts]
        return s.code(dictionary(zip(names, parts, strict=True)))
    if i.fits("character") and x.fits("dict"):
        return s.code(f"{x}[{i:scalar}]" if double else f"{{key: {x}[key] for key in {i:range}}}")
    at = pick(s, x, node)
    if at.by != "position" or (double and not at.one):
        raise Gap("this subscript into a list")
    if double:
        return s.code(f"{x:list}[{at.text}]")
    items = f"{x}" if x.fits("list") else f"list({x}.items())"
    text = f"{items}[{at.text}]" if at.is_slice else f"[{items}[k] for k in {at.several}]"
    text = f"[{items}[{at.text}]]" if at.one else text
    return s.code(text if x.fits("list") else f"dict({text})")
