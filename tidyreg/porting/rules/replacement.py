"""Assignment into a part of a variable: `x[i] <-`, `d$a <-`."""

import numpy as np
import pandas as pd

from tidyreg.base import marks
from tidyreg.porting import survey
from tidyreg.porting.code import Code, Done, Gap
from tidyreg.porting.copying import kept
from tidyreg.porting.rulebook import RULES, Arguments
from tidyreg.porting.rules.indexing import Pick, accessor, pick
from tidyreg.porting.rules.operators import same_rows
from tidyreg.porting.scope import Scope
from tidyreg.porting.statements import store
from tidyreg.syntax.tree import Argument, Binary, Call, Index, Name, Node, String, called_name


class FilledByName(Gap):
    """An empty list turns out to need a dict. Porting starts the statement again."""

    def __init__(self, name: str) -> None:
        super().__init__("a list in which only some items have names")
        self.name = name


def as_column(s: Scope, frame: Code, value: Code) -> Code:
    """The value in a form that pandas puts into the frame by position."""
    if not (frame.known and value.known):
        return value
    if value.fits("matrix|frame") and value.value.shape[1] == 1:
        return s.code(f"{value:array}.ravel()")
    if value.fits("single") and len(frame.value) != 1:
        return value.to("scalar")
    if not value.fits("scalar|vector|list"):
        raise Gap(f"a column that is {value.describe()}")
    if value.fits("vector") and value.size != len(frame.value):
        if not value.size or len(frame.value) % value.size:
            raise Gap("a column of another length than its data frame")
        return s.code(f"np.resize({value:plain}, len({frame}))")
    if value.fits("series") and not same_rows(s, frame.value.index, value.value.index):
        return value.to("values")
    return value.to("plain")


def _changing(s: Scope, owner: Node) -> tuple[Code, bool]:
    """What to change, and whether it is a copy that must be put back afterwards."""
    x = s.port(owner)
    if isinstance(owner, Name):
        return x, False
    if isinstance(owner, Index | Binary) and s.port(_owner(owner)).fits("list|dict"):
        return x, False
    name = s.session.spare("part", "piece") + "_" * _depth(owner)
    s.emit(f"{name} = {x}.copy()")
    return s.code(name, bare=x.bare), True


def _owner(node: Index | Binary) -> Node:
    return node.target if isinstance(node, Index) else node.left


def _depth(node: Node) -> int:
    inner = _owner(node) if isinstance(node, Index | Binary) else None
    return 1 + _depth(inner) if inner and not isinstance(inner, Name) else 0


def _lengthen(s: Scope, owner: Name, node: Node, value: Code) -> None:
    """A single value is padded with NA to the length of a logical subscript."""
    x = s.port(owner)
    if not x.fits("scalar") or s.repeated:
        return
    if (i := s.port(node)).fits("vector logical") and x.text not in i.reads | value.reads:
        store(s, owner, s.r(f"c(x, rep(NA, {i.size - 1}))", x=x))
        s.ported = {}


def _subscripts(s: Scope, name: str, arguments: Arguments) -> Code:
    value, owner = s.port(arguments[0].value), arguments[1].value
    nodes = [argument.value for argument in arguments[2:]]
    assert owner
    match owner:
        case Binary("$", Name() as frame, Name(column) | String(column)) if (
            s.port(frame).fits("frame") and len(nodes) == 1
        ):
            if column not in s.port(frame).value:
                s.emit(f"{s.port(frame)}[{column!r}] = np.nan")
            owner, nodes = frame, [nodes[0], String(column)]
        case Call(_, [Argument(_, Node() as inner)]) if called_name(owner) in ("names", "colnames"):
            if s.port(inner).fits("frame") and value.fits("scalar") and len(nodes) == 1:
                old = s.port(Index(owner, (Argument(None, nodes[0]),), False))
                if old.size == 1 and s.port(inner).value.columns.is_unique:
                    label = np.ravel(old.value)[0] if not s.repeated else None
                    key = repr(str(label)) if label else f"{old:scalar}"
                    store(s, inner, s.code(f"{s.port(inner)}.rename(columns={{{key}: {value}}})"))
                    return s.nothing()
    if name == "[<-" and isinstance(owner, Name) and len(nodes) == 1 and nodes[0]:
        _lengthen(s, owner, nodes[0], value)
    x, is_copy = _changing(s, owner)
    if x.fits("list|dict") or (x.size == 0 and name == "[[<-" and not x.fits("frame")):
        _into_list(s, x, owner, nodes, value, name == "[[<-")
    elif x.fits("frame") and (len(nodes) == 1 or nodes[0] is None):
        _columns(s, x, nodes[-1], value)
    elif x.fits("frame|matrix") and len(nodes) == 2:
        _cells(s, x, nodes, value, owner)
    elif x.fits("vector|matrix") and len(nodes) == 1:
        _elements(s, x, nodes[0], value, owner)
    else:
        raise Gap(f"this assignment into {x.describe()}")
    if is_copy:
        s.ported = {}
        store(s, owner, s.code(x.text, bare=x.bare))
    return s.nothing()


RULES["[<-"].append(_subscripts)
RULES["[[<-"].append(_subscripts)


def _into_list(
    s: Scope, x: Code, owner: Node, nodes: list[Node | None], value: Code, double: bool
) -> None:
    i = s.port(nodes[0])
    if len(nodes) > 1 or not i.fits("scalar") or not (double or value.fits("scalar")):
        raise Gap("this assignment into a list")
    if i.fits("character"):
        if not x.fits("dict"):
            raise FilledByName(survey.root(owner) or "")
        s.emit(f"del {x}[{i}]" if value.text == "None" else f"{x}[{i}] = {kept(s, value)}")
    elif x.fits("dict"):
        s.emit(f"{x}[list({x})[{pick(s, x, nodes[0]).text}]] = {kept(s, value)}")
    elif i.value == x.size + 1 and (not s.repeated or i.text == f"len({x.text}) + 1"):
        s.emit(f"{x}.append({kept(s, value)})")
    else:
        s.emit(f"{x}[{pick(s, x, nodes[0]).text}] = {kept(s, value)}")


def _columns(s: Scope, x: Code, node: Node | None, value: Code) -> None:
    if node and s.port(node).fits("frame|matrix") and value.fits("scalar"):
        s.emit(f"{x} = {x}.mask({s.port(node)}, {value})")
        return
    j = pick(s, x, node, 1)
    key = j.text if j.by == "label" else f"{x}.columns[{j.text}]"
    if value.text == "None":
        s.emit(f"del {x}[{key}]" if j.one else f"{x} = {x}.drop(columns={key})")
    elif j.one:
        if s.evaluate(key) in x.value.attrs.get(marks.CONTRASTS, {}):  # they go with the old column
            s.emit(f"{x} = set_contrasts({x}, {key}, None)")
        s.emit(f"{x}[{key}] = {as_column(s, x, value)}")
    elif value.fits("dict"):
        s.emit(f"{x}[{key}] = pd.DataFrame({value}, index={x}.index)")
    elif value.fits("frame") and same_rows(s, x.value.index, value.value.index):
        s.emit(f"{x}[{key}] = {value}")
    elif value.fits("scalar|matrix|frame"):
        s.emit(f"{x}[{key}] = {value:array}")
    else:
        raise Gap(f"several columns given {value.describe()}")


def _widen(s: Scope, place: Code, value: Code, site: Node) -> Code:
    """Make the vector able to hold the value, as R does unasked, and give the value to store."""
    wider = s.session.widened.get(site, "")
    if value.fits("character|factor") and place.fits("numeric|logical"):
        wider = "object" if place.fits("na") or place.fits("array") else "str"
    elif (value.fits("double") and place.fits("integer|logical")) or (
        value.fits("integer") and place.fits("logical")
    ):
        wider = "float"
    elif value.fits("character") and place.fits("array character") and place.value.dtype != object:
        wider = "object"
    if wider:
        s.session.widened[site] = wider
        if wider == "float" and place.fits("nullable"):
            wider = "'Float64'"
        s.emit(f"{place} = {place}.astype({wider})")
    if value.fits("numeric !na") and place.fits("character|factor"):
        return s.r("as.character(x)", x=value)
    if value.fits("logical") and place.fits("numeric pandas"):
        return s.code(f"1 * {value}")
    return value


def _filling(s: Scope, value: Code, one: bool) -> str:
    return f"{value:scalar}" if one or value.fits("single") else f"{value.to('plain'):values}"


def _known_mask(s: Scope, x: Code, node: Node | None, axis: int = 0) -> Pick:
    """R skips the places where a subscript is NA."""
    if node and (i := s.port(node)).fits("logical na"):
        node = Done(s.code(f"{i.to('mask'):flags}"))
    return pick(s, x, node, axis)


def _elements(s: Scope, x: Code, node: Node | None, value: Code, site: Node) -> None:
    if x.fits("matrix") and not (
        node and s.port(node).fits("matrix logical") and value.fits("scalar")
    ):
        raise Gap("assignment into a matrix by a single subscript")
    value = _widen(s, x, value, site)
    if x.fits("matrix"):
        s.emit(f"{x}[{s.port(node)}] = {value}")
        return
    if (
        node
        and not s.repeated
        and s.port(node).fits("scalar numeric")
        and s.port(node).value == x.size + 1
    ):
        store(s, site, s.r("c(x, value)", x=x, value=value))
        return
    i = _known_mask(s, x, node)
    how = accessor(i.by) if x.fits("series") and i.by != "mask" else ""
    if not i.one and value.fits("matrix"):
        value = value.to("flat")
    s.emit(f"{x}{how}[{i.text}] = {_filling(s, value, i.one)}")


def _cells(s: Scope, x: Code, nodes: list[Node | None], value: Code, site: Node) -> None:
    rows, columns = _known_mask(s, x, nodes[0]), _known_mask(s, x, nodes[1], 1)
    if value.fits("matrix|frame") and (rows.one or columns.one) and not value.fits("single"):
        value = s.code(f"{value:array}.ravel()")
    if value.fits("dict|list"):
        value = value.to("list")
    elif x.fits("matrix"):
        value = _widen(s, x, value, site)
    elif columns.one and (columns.by != "label" or s.evaluate(columns.text) in x.value):
        label = columns.text if columns.by == "label" else f"{x}.columns[{columns.text}]"
        value = _widen(s, s.code(f"{x}[{label}]"), value, nodes[1] or site)
    elif (
        value.fits("double") and any(dtype.kind in "ib" for dtype in x.value.dtypes)
    ) or site in s.session.widened:
        s.session.widened[site] = "float"
        s.emit(f"{x} = {x}.astype(dict.fromkeys({x}.select_dtypes('integer'), float))")
    if value.fits("vector !single") and not (rows.one or columns.one):
        raise Gap("a vector assigned to a block of a matrix")
    filling = _filling(s, value, rows.one and columns.one)
    if not x.fits("pandas"):
        if not (rows.one or columns.one or rows.is_slice or columns.is_slice):
            raise Gap("assignment to a block of a matrix by two vectors")
        s.emit(f"{x}[{rows.text}, {columns.text}] = {filling}")
        return
    i, j = rows.text, columns.text
    beyond = (
        rows.one and rows.by == "position" and x.value.index.equals(pd.RangeIndex(len(x.value)))
    )
    if {rows.by, columns.by} <= {"position", "all"} and not beyond:
        s.emit(f"{x}.iloc[{i}, {j}] = {filling}")
        return
    i = f"{x}.index[{i}]" if rows.by == "position" and not beyond else i
    j = f"{x}.columns[{j}]" if columns.by == "position" else j
    if not x.value.index.is_unique and rows.by == "position":
        raise Gap("assignment by position into a frame with repeated rows")
    s.emit(f"{x}.loc[{i}{'' if j == ':' else ', ' + j}] = {filling}")
