"""Arithmetic, comparison and logic, with R's pairing by position, recycling and NA."""

import ast

import numpy as np
import pandas as pd

from tidyreg.porting.code import Code, Gap, shifted
from tidyreg.porting.rulebook import Called, rewrite, rule, spell
from tidyreg.porting.scope import Scope
from tidyreg.syntax.numbers import number_text

_ARITHMETIC = {"+": "+", "-": "-", "*": "*", "/": "/", "^": "**", "%%": "%", "%/%": "//"}


def same_rows(s: Scope, left: pd.Index, right: pd.Index) -> bool:
    """Whether pandas will pair them by position. Repeated code cannot trust a coincidence."""
    return left.is_(right) if s.repeated else left.equals(right)


def _operand(x: Code) -> Code:
    if x.fits("null|list|dict|object"):
        raise Gap(f"arithmetic or comparison on {x.describe()}")
    return x.scope.code(f"{x}.to_numpy()") if isinstance(x.value, pd.Index) else x


def paired(s: Scope, x: Code, y: Code) -> tuple[Code, Code]:
    """Two operands in forms that Python pairs element by element as R does."""
    x, y = _operand(x), _operand(y)
    if x.fits("scalar") or y.fits("scalar"):
        return x, y
    if x.fits("single") != y.fits("single"):
        return x.to("scalar"), y.to("scalar")
    if x.fits("vector") and y.fits("vector"):
        if x.size != y.size:
            if x.size < y.size:
                return s.code(f"np.resize({x:plain}, len({y}))"), y
            return x, s.code(f"np.resize({y:plain}, len({x}))")
        if x.fits("series") and y.fits("series") and not _aligned(s, x, y):
            return (x.to("values"), y) if x.bare and not y.bare else (x, y.to("values"))
        return x, y
    if x.fits("vector"):
        return _down_columns(s, x, y), y
    if y.fits("vector"):
        return x, _down_columns(s, y, x)
    if x.value.shape != y.value.shape:
        raise Gap("arithmetic on matrices of different shapes")
    if x.fits("pandas") and y.fits("pandas"):
        alike = _aligned(s, x, y) and x.value.columns.equals(y.value.columns)
        return x, y if alike else y.to("array")
    return x, y


def _aligned(s: Scope, x: Code, y: Code) -> bool:
    return same_rows(s, x.value.index, y.value.index)


def _down_columns(s: Scope, vector: Code, matrix: Code) -> Code:
    if vector.size == len(matrix.value):
        return s.code(f"{vector:array}[:, None]")
    return s.code(f"np.resize({vector:array}, {matrix}.shape[::-1]).T")


@rule("+ -")
def _sign(s: Scope, called: Called, x: Code) -> Code | str:
    if called == "+":
        return x
    if x.seems("logical"):
        return f"-1 * {x}"
    forms = {f"negated_{form}": text for form, text in x.forms.items()}
    return s.code(f"-{x}", sources=[x], negated=x.text, **forms)


@rule(*_ARITHMETIC)
def _arithmetic(s: Scope, called: Called, x: Code, y: Code) -> Code:
    given = x, y
    if any(side.seems("!scalar") for side in given) or (x.known and y.known):
        x, y = _as_numbers(s, called, *paired(s, x, y))
    if called in "+-" and y.text.isdigit() and x.seems("integer"):
        return s.code(shifted(x, int(called + y.text)), sources=given)
    return s.code(f"{x} {_ARITHMETIC[called]} {y}", sources=given)


def _as_numbers(s: Scope, operator: str, x: Code, y: Code) -> tuple[Code, Code]:
    if x.fits("factor|character") or y.fits("factor|character"):
        raise Gap("arithmetic on text or a factor")
    if x.fits("date") and y.fits("numeric"):
        return x, s.code(f"pd.to_timedelta({y}, unit='D')")
    if x.fits("logical !scalar") and y.fits("logical"):
        return s.code(f"1 * {x}"), y
    if (
        operator in "^*"
        and x.fits("integer")
        and y.fits("integer")
        and _needs_floats(operator, x, y)
    ):
        return s.code(f"float({x})" if x.fits("scalar") else f"{x}.astype(float)"), y
    return x, y


def _needs_floats(operator: str, x: Code, y: Code) -> bool:
    """numpy's integers overflow in silence, and refuse negative powers."""
    if isinstance(x.value, int) and isinstance(y.value, int):
        return False
    left, right = (np.nan_to_num(np.asarray(side.to("array").value, float)) for side in (x, y))
    with np.errstate(all="ignore"):
        result = left**right if operator == "^" else left * right
    return bool((operator == "^" and (right < 0).any()) or (np.abs(result) > 2.0**56).any())


def _as_text(s: Scope, x: Code) -> Code:
    if x.is_constant and x.fits("scalar"):
        text = str(x.constant).upper() if x.fits("logical") else number_text(x.constant)
        return s.code(repr(text))
    return s.r("as.character(x)", x=x)


def _comparable(s: Scope, x: Code, other: Code) -> Code:
    """R compares a number with text as text, and factors by their labels."""
    if x.fits("numeric|logical") and other.fits("character|factor"):
        return _as_text(s, x)
    if x.fits("factor") and not getattr(x.value.dtype, "ordered", False) and other.fits("factor"):
        return s.r("as.character(x)", x=x)
    return x


@rule("== != < > <= >=")
def _compare(s: Scope, called: Called, x: Code, y: Code) -> Code:
    given = x, y
    x, y = paired(s, _comparable(s, x, y), _comparable(s, y, x))
    plain = f"{x} {called} {y}"
    loses_na = [side for side in (x, y) if side.fits("na !nullable")]
    if not loses_na:
        return s.code(plain, sources=given)
    if any(side.fits("frame|matrix|scalar") for side in loses_na):
        if x.fits("frame") and called == "==":
            return s.code(plain, sources=given)
        raise Gap("a comparison with NA in a scalar or a matrix")
    if any(side.fits("factor") for side in loses_na) and called not in ("==", "!="):
        text = f"{s.code(plain):series}.astype('boolean').mask(pd.isna({loses_na[0]}))"
    else:
        text = f" {called} ".join(
            _nullable(side) if side in loses_na else f"{side}" for side in (x, y)
        )
    code = s.code(text, sources=given)
    if called != "!=":
        code.forms["mask"] = plain
    return code


def _nullable(x: Code) -> str:
    dtype = "Float64" if x.fits("numeric") else "string"
    return f"pd.array({x}, dtype={dtype!r})" if x.fits("array") else f"{x}.astype({dtype!r})"


def _logical(s: Scope, x: Code) -> Code:
    return s.r("x != 0", x=x) if x.fits("numeric") else x


@rule("& | && ||")
def _logic(s: Scope, called: Called, x: Code, y: Code) -> Code | str | None:
    if x.seems("object"):
        return None
    if len(called) == 2 or (x.fits("scalar") and y.fits("scalar")):
        right = y.to("scalar") if y.known else y
        return f"{x:scalar} {'and' if '&' in called else 'or'} {right}"
    x, y = _logical(s, x), _logical(s, y)
    left, right = paired(s, x, y)
    code = s.code(f"{left} {called} {right}", sources=(x, y))
    if "mask" in x.forms | y.forms:
        left, right = paired(s, x.to("mask"), y.to("mask"))
        code.forms["mask"] = f"{left} {called} {right}"
    return code


@rule("!")
def _not(s: Scope, x: Code) -> Code | str:
    match x.tree:
        case ast.Compare(left, [ast.Is()]):
            return f"({ast.unparse(left)}) is not None"
        case ast.Call(ast.Attribute(owner, "isna"), []):
            return f"({ast.unparse(owner)}).notna()"
    if x.fits("scalar"):
        return f"not {x}"
    return s.r("x == 0", x=x) if x.fits("numeric") else f"~{x}"


@rule("%in%")
def _in(s: Scope, x: Code, table: Code) -> str:
    if x.fits("character|factor") and table.fits("numeric"):
        numbers = np.atleast_1d(table.value).tolist() if table.is_constant else None
        table = s.code(repr([*map(number_text, numbers)])) if numbers else _as_text(s, table)
    elif x.fits("numeric") and table.fits("character|factor"):
        x = _as_text(s, x)
    values = f"[{table}]" if table.fits("scalar") else f"{table:plain}"
    if x.fits("scalar"):
        return f"{x} in {table.to('plain'):list}"
    return f"np.isin({x}, {values})" if x.fits("array") else f"{x}.isin({values})"


@rule(":")
def _sequence(s: Scope, from_: Code, to: Code) -> Code:
    first, last = (x.to("scalar") if x.known else x for x in (from_, to))
    if first.known and last.known:
        if first.value != int(first.value):
            return s.code(f"seq({first}, {last})")
        first = first.to("int")
        if last.value < first.value:
            return s.code(f"seq({first}, {last})")
        last = last.to("int")
    bounds = f"{first}, {shifted(last, 1)}"
    start = shifted(first, -1)
    forms = {"range": f"range({bounds})", "last": last.text, "first": first.text}
    forms["zero"] = f"np.arange({last})" if first.text == "1" else f"np.arange({start}, {last})"
    if first.text == "1":
        forms["from_zero"] = f"range({last})"
    return s.code(f"np.arange({bounds})", **forms)


spell({"is.null(x)": "{x} is None", "isTRUE(x)": {"scalar logical": "bool({x})"}})
rewrite(
    {
        "xor(x, y)": "x != y",
        "between(x, left, right)": "x >= left & x <= right",
        "near(x, y)": "abs(x - y) < 1.490116e-08",
        "is.element(el, table)": "el %in% table",
        "seq_len(length.out)": "1:length.out",
        "seq_along(along.with)": "1:length(along.with)",
    }
)
