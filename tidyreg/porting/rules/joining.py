"""dplyr's verbs on several frames."""

from tidyreg.porting.code import Code, Done, Gap, listed
from tidyreg.porting.rulebook import Called, Dots, call, rule
from tidyreg.porting.rules.dplyr import result
from tidyreg.porting.scope import Scope
from tidyreg.syntax import tree
from tidyreg.syntax.tree import Argument, Call, Node


def _keys(s: Scope, x: Code, y: Code, by: Node | None) -> dict[str, str]:
    """Each key's name in x, with its name in y."""
    if by is None:
        return {name: name for name in x.value if name in y.value}
    if isinstance(by, Call) and tree.called_name(by) == "join_by":
        sides = [tree.variable_names(argument) for argument in by.arguments]
        if any(getattr(argument.value, "operator", "==") != "==" for argument in by.arguments):
            raise Gap("a join by anything but equality")
        return {names[0]: names[-1] for names in sides}
    given = s.port(by)
    names = given.to("list").value
    own = given.value.index if given.fits("named") else names
    return {left or right: right for left, right in zip(own, names, strict=True)}


@rule("left_join inner_join full_join right_join semi_join anti_join")
def _join(s: Scope, called: Called, x: Code, y: Code, by: Node | None = None) -> Code:
    pairs = _keys(s, x, y, by)
    changes = {right: left for left, right in pairs.items() if left != right}
    y, keys = s.code(f"{y}.rename(columns={changes})") if changes else y, list(pairs)
    on = keys if keys[1:] else repr(keys[0])

    def among(rows: Code, others: Code) -> str:
        spelling = "pd.MultiIndex.from_frame({}[{}])" if keys[1:] else "{}[{}]"
        return f"{spelling.format(rows, on)}.isin({spelling.format(others, on)})"

    if called in ("semi_join", "anti_join"):
        return result(f"{x}[{'~' * (called == 'anti_join')}{among(x, y)}]", x, renumber=True)
    clash = set(x.value) & set(y.value) - set(keys)
    options = f"on={on}" + ", suffixes=('.x', '.y')" * bool(clash)
    text = f"{x}.merge({y}, {options}, how={'left' if called[0] in 'lf' else 'inner'!r})"
    if called in ("full_join", "right_join"):  # dplyr puts the rows that are only in y last
        rest = f"{x}.merge({y}[~{among(y, x)}], {options}, how='right')"
        text = f"pd.concat([{text}, {rest}], ignore_index=True)"
    return result(text, x)


@rule("bind_rows list_rbind")
def _bind_rows(
    s: Scope, dots: Dots, _id: Code | None = None, names_to: Code | None = None
) -> Code | None:
    parts, _id = [s.port(argument.value) for argument in dots], _id or names_to
    names = [argument.name for argument in dots]
    if len(parts) == 1 and parts[0].fits("list|dict"):
        frames = parts[0]
    else:
        frames = s.code(
            "{" + listed(f"{n!r}: {p}" for n, p in zip(names, parts, strict=True)) + "}"
            if all(names)
            else f"[{listed(parts)}]"
        )
    items = [item for item in frames.to("list").value if item is not None]
    if not _id and all(isinstance(item, dict) or getattr(item, "ndim", 0) == 1 for item in items):
        return s.code(f"as_tibble(pd.DataFrame({frames:list}))")
    if not all(hasattr(item, "columns") for item in items):
        return None
    first = s.code(f"next(frame for frame in {frames:list} if frame is not None)")
    if _id:
        key = "k" if names_to else "str(k)"
        keyed = (
            frames
            if frames.fits("dict")
            else f"{{{key}: frame for k, frame in enumerate({frames}, 1)}}"
        )
        return result(f"pd.concat({keyed}, names=[{_id}]).reset_index({_id})", first, True, ())
    return result(
        f"pd.concat({frames:list}{', ignore_index=True' * first.fits('numbered')})",
        first,
        groups=parts[0].groups,
    )


@rule("bind_cols")
def _bind_cols(s: Scope, dots: Dots) -> Code:
    parts = [
        Argument(
            a.name,
            Done(s.r("as.data.frame(x)", x=v) if (v := s.port(a.value)).fits("matrix") else v),
        )
        for a in dots
    ]
    bound = s.port(call("cbind", *parts))
    if (
        not bound.fits("frame")
        or not bound.value.columns.is_unique
        or not all(a.name or s.port(a.value).fits("frame") for a in parts)
    ):
        raise Gap("bind_cols() that makes up names for its columns")
    return result(bound, s.port(dots[0].value))


@rule("add_row")
def _add_row(s: Scope, _data: Code, dots: Dots) -> Code | None:
    if any((argument.name or ".").startswith(".") for argument in dots):
        return None
    return s.r("bind_rows(x, row)", x=_data, row=call("tibble", *dots))
