"""`c`, `list` and `unlist`."""

import numpy as np

from tidyreg.porting.code import Code, Gap, dictionary, listed
from tidyreg.porting.copying import kept
from tidyreg.porting.rulebook import Called, Dots, flag, rule
from tidyreg.porting.scope import Scope
from tidyreg.syntax.numbers import number_text


@rule("c")
def _combine(s: Scope, dots: Dots) -> Code | str:
    parts = [(argument.name, s.port(argument.value)) for argument in dots]
    parts = [(name, part) for name, part in parts if part.text != "None"]
    values = [part for _, part in parts]
    if not values:
        return "None"
    if any(value.seems("list|dict|object") for value in values):
        return _joined_lists(parts)
    if any(value.fits("frame") for value in values):
        raise Gap("c() of a data frame")
    if any(value.fits("character") for value in values):
        values = [_text(s, value) for value in values]
    elif any(value.fits("factor") for value in values) and not all(
        v.fits("factor") for v in values
    ):
        raise Gap("c() of a factor and something else")
    names = [name for name, _ in parts]
    if len(set(filter(None, names))) == len(names) and all(v.fits("scalar|single") for v in values):
        items = dictionary(
            (name or "", f"{v:scalar}") for name, v in zip(names, values, strict=True)
        )
        return s.code(f"pd.Series({items})", bare=False, mapping=items)
    if any(names) or any(value.fits("named") or "printed" in value.forms for value in values):
        pieces = [_named_piece(name, value) for name, value in zip(names, values, strict=True)]
        if any(names) or all(value.fits("named") for value in values):
            return s.code(f"pd.concat([{listed(pieces)}])", bare=False)
    if len(values) == 1:
        return values[0].to("flat").to("values") if values[0].fits("matrix") else values[0]
    single = all(value.fits("scalar") or "one" in value.forms for value in values)
    if single and not (s.repeated and any(map(_may_grow, values))):
        items = f"[{listed(f'{value:scalar}' for value in values)}]"
        with_na = any(v.fits("character") for v in values) and any(v.fits("na") for v in values)
        return s.code(f"np.array({items}{', dtype=object' * with_na})", plain=items)
    flat = [f"{v:array}.ravel('F')" if v.fits("matrix") else f"{v:plain}" for v in values]
    if all(value.fits("factor") for value in values):
        return f"pd.api.types.union_categoricals([{listed(flat)}])"
    return f"np.append({listed(flat)})" if len(flat) == 2 else f"np.hstack([{listed(flat)}])"


def _may_grow(value: Code) -> bool:
    """`paste` of a vector gives one text only as long as the vector has one element."""
    is_pasted = value.text.startswith("paste") and "collapse=" not in value.text
    return is_pasted and any(source.seems("vector") for source in value.sources)


def _text(s: Scope, value: Code) -> Code:
    if value.fits("character|scalar na") or value.size == 0:
        return value
    if value.is_constant and value.fits("scalar numeric"):
        return s.code(repr(number_text(value.constant)))
    return s.r("as.character(x)", x=value)


def _named_piece(name: str | None, value: Code) -> str:
    if value.fits("scalar|single") and (name or not value.fits("named")):
        return (
            value.forms.get("printed", "") * (not name)
            or f"pd.Series({{{name or ''!r}: {value:scalar}}})"
        )
    if value.fits("named"):
        return f"{value}.add_prefix({name + '.'!r})" if name else f"{value}"
    labels = (
        f"[{name!r} + str(k + 1) for k in range(len({value}))]" if name else f"[''] * len({value})"
    )
    return f"pd.Series({value:values}, index={labels})"


def _joined_lists(parts: list[tuple[str | None, Code]]) -> str:
    if all(name or value.fits("dict") for name, value in parts):
        return "{" + listed(f"{name!r}: {v}" if name else f"**{v}" for name, v in parts) + "}"
    if not all(value.fits("list|scalar") and not name for name, value in parts):
        raise Gap("c() of lists and other things")
    return " + ".join(f"{value:list}" for _, value in parts)


@rule("list lst")
def _list(s: Scope, called: Called, dots: Dots) -> str:
    values = [kept(s, s.port(argument.value)) for argument in dots]
    names = [a.name or (called == "lst" and getattr(a.value, "name", None)) for a in dots]
    if not any(names):
        return f"[{listed(values)}]"
    keys = [name or f"[[{number}]]" for number, name in enumerate(names, 1)]
    if len(set(keys)) < len(keys):
        raise Gap("a list in which two items have the same name")
    return dictionary(zip(keys, values, strict=True))


@rule("vector")
def _vector(s: Scope, mode: Code | None = None, length: Code | None = None) -> Code | str:
    kind, size = mode.constant if mode else "logical", length or s.code("0")
    if kind == "list":
        return f"[None] * {size:int}"
    return s.r(f"{'character' if kind == 'character' else 'numeric'}(n)", n=size)


@rule("unlist")
def _unlist(s: Scope, x: Code, use_names: Code | None = None) -> Code | str | None:
    if x.fits("atomic"):
        return x
    if x.fits("part_named"):
        return None
    if x.fits("frame"):
        return f"{x}.iloc[0]" if len(x.value) == 1 else f"{x}.to_numpy().ravel('F')"
    items = x.to("list").value
    if all(np.isscalar(item) for item in items):
        return (
            f"pd.Series({x})" if x.fits("dict") and flag(use_names, True) else f"np.array({x:list})"
        )
    if x.fits("list") and all(hasattr(item, "iloc") for item in items):
        return f"pd.concat({x})"
    return f"np.hstack({x:list})" if x.fits("list") or not flag(use_names, True) else None
