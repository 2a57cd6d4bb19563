"""dplyr's verbs on rows and columns, as pandas method chains."""

import ast
from functools import reduce

from tidyreg.porting.code import Code, Done, Gap, keywords, listed
from tidyreg.porting.rulebook import Called, Dots, call, flag, rule
from tidyreg.porting.rules.frames import label, rows_where
from tidyreg.porting.rules.replacement import as_column
from tidyreg.porting.rules.selection import columns, expanded, select
from tidyreg.porting.scope import Scope
from tidyreg.syntax import tree
from tidyreg.syntax.tree import Argument, Binary, Call, Name, Node, Unary

RENUMBER = ".reset_index(drop=True)"
AS_TIBBLE = ".pipe(as_tibble)"


def source(x: Code, *needless: str) -> Code:
    """The frame that a verb starts from, less last steps that the verb makes needless."""
    text = x.text
    for ending in needless * 2:
        text = text.removesuffix(ending)
    if not x.fits("frame"):
        raise Gap(f"a dplyr verb on {x.describe()}")
    return x if text == x.text else x.scope.code(text, groups=x.groups)


def result(
    text: object, like: Code, renumber: bool = False, groups: tuple[str, ...] | None = None
) -> Code:
    """A verb's result: a tibble if its input is, and with its rows numbered afresh."""
    s, groups = like.scope, like.groups if groups is None else groups
    code = s.code(f"{text}{RENUMBER * (renumber and like.fits('numbered'))}", groups=groups)
    return (
        s.code(f"{code}{AS_TIBBLE}", groups=groups)
        if like.fits("tibble") and not code.fits("tibble")
        else code
    )


def grouped(x: Code, keys: tuple[str, ...] | list[str] | None = None) -> str:
    keys = list(x.groups if keys is None else keys)
    keep_na = ", dropna=False" * bool(x.value[keys].isna().any(axis=None))
    return f"{x}.groupby({keys[0] if len(keys) == 1 else keys!r}{keep_na})"


def by(s: Scope, x: Code, keys: Node | None) -> Code:
    return s.code(x.text, groups=tuple(columns(s, x, keys))) if keys else x


@rule("filter")
def _filter(s: Scope, _data: Code, dots: Dots, _by: Node | None = None) -> Code:
    tests = [tree.Parenthesised(argument.value) for argument in dots if argument.value]
    condition = reduce(lambda left, right: Binary("&", left, right), tests[1:], tests[0])  # type: ignore[arg-type,return-value]
    kept = rows_where(s, by(s, source(_data, RENUMBER), _by), condition)
    return result(kept, _data, renumber=True)


@rule("mutate transmute")
def _mutate(
    s: Scope,
    called: Called,
    _data: Code,
    dots: Dots,
    _by: Node | None = None,
    _before: Node | None = None,
    _after: Node | None = None,
    _keep: Code | None = None,
) -> Code | None:
    if _keep:
        return None
    start = frame = by(s, source(_data), _by)
    made: list[tuple[str, str]] = []
    names = []
    for argument in dots:
        for each in expanded(s, frame, [argument]):
            name, inner = label(each), s.masked(frame, as_parameter=True)
            names.append(name)
            value = inner.port(each.value)
            if value.text == "None":
                start = frame = s.code(f"{frame}.drop(columns={name!r})", groups=frame.groups)
                made = []
                continue
            if isinstance(each.value, Name) and each.value.name == name and name in frame.value:
                continue
            if name in dict(made):
                start, made = frame, []
            assert inner.mask
            value = as_column(inner, inner.mask, value)
            used = {node.id for node in ast.walk(value.tree) if isinstance(node, ast.Name)}
            # pandas computes plain arguments before any lambda, which would reorder random draws.
            late = inner.mask.text in used or (
                "(" in value.text and any("lambda" in t for _, t in made)
            )
            made.append((name, inner.as_lambda(value) if late else value.text))
            frame = s.code(f"{start}.assign({listed(keywords(made))})", groups=start.groups)
    if called == "transmute":
        frame = s.code(f"{frame}[{[*dict.fromkeys([*frame.groups, *names])]}]")
    if _before or _after:
        new = [tree.String(name) for name in names if name not in _data.value]
        return s.port(call("relocate", Done(frame), *new, **{".before": _before, ".after": _after}))
    return s.code(frame.text, groups=_data.groups)


@rule("select")
def _select(s: Scope, _data: Code, dots: Dots) -> Code:
    x = source(_data)
    match dots:
        case [Argument(None, Call(_, [Argument(_, names)]) as helper)] if (
            tree.called_name(helper) == "all_of"
        ):
            return s.code(f"{x}[{s.port(names):list}]", groups=x.groups)
    chosen = select(s, x, dots)
    chosen = {name: name for name in x.groups if name not in chosen} | chosen
    gone = [name for name in x.value if name not in chosen]
    in_order = list(chosen) == [name for name in x.value if name in chosen]
    dropping = in_order and isinstance(dots[0].value, Unary)
    text = (
        f"{x}.drop(columns={gone[0] if len(gone) == 1 else gone!r})"
        if dropping
        else f"{x}[{list(chosen)}]"
    )
    return _renamed(s, text, chosen, x)


def _renamed(s: Scope, text: str, names: dict[str, str], x: Code) -> Code:
    changes = {old: new for old, new in names.items() if old != new}
    groups = tuple(changes.get(name, name) for name in x.groups)
    return s.code(text + f".rename(columns={changes})" * bool(changes), groups=groups)


@rule("rename")
def _rename(s: Scope, _data: Code, dots: Dots) -> Code:
    return _renamed(s, f"{source(_data)}", select(s, _data, dots), _data)


@rule("relocate")
def _relocate(
    s: Scope, _data: Code, dots: Dots, _before: Node | None = None, _after: Node | None = None
) -> Code:
    moved, names = list(select(s, _data, dots)), list(_data.value)
    at = names.index(columns(s, _data, _before)[0]) if _before else 0
    at = names.index(columns(s, _data, _after)[-1]) + 1 if _after else at
    first, last = (
        [name for name in part if name not in moved] for part in (names[:at], names[at:])
    )
    return s.code(f"{_data}[{first + moved + last}]", groups=_data.groups)


@rule("pull")
def _pull(s: Scope, _data: Code, var: Node | None = None) -> Code:
    name = columns(s, source(_data), var)[0] if var else list(_data.value)[-1]
    return s.code(f"{_data}[{name!r}]", bare=True)


@rule("arrange")
def _arrange(s: Scope, _data: Code, dots: Dots, _by_group: Code | None = None) -> Code:
    x = source(_data, RENUMBER)
    keys: list[tuple[Node | None, bool]] = [
        (Name(name), True) for name in x.groups if flag(_by_group)
    ]
    for argument in dots:
        match argument.value:
            case Call(Name("desc"), [Argument(_, key)]) | Unary("-", key):
                keys.append((key, False))
            case key:
                keys.append((key, True))
    names = [
        key.name if isinstance(key, Name) and key.name in x.value else f"key_{n}"
        for n, (key, _) in enumerate(keys, 1)
    ]
    computed = [
        Argument(name, key)
        for name, (key, _) in zip(names, keys, strict=True)
        if name not in x.value
    ]
    x = s.port(call("mutate", Done(s.code(x.text)), *computed)) if computed else x
    rising = [up for _, up in keys]
    order = "" if all(rising) else f", ascending={rising if any(rising) else False}"
    text = f"{x}.sort_values({names if names[1:] else names[0]!r}{order}, kind='stable')"
    text += f".drop(columns={[argument.name for argument in computed]})" * bool(computed)
    return result(text, _data, renumber=True)


def _in_groups(x: Code, method: str) -> str:
    """dplyr gives the groups one after another."""
    if not x.groups:
        return f"{x}{method}"
    ordered = x.scope.code(f"{x}.sort_values({list(x.groups)}, kind='stable')", groups=x.groups)
    return grouped(ordered) + method


@rule("slice")
def _slice(s: Scope, _data: Code, dots: Dots) -> Code | None:
    x, rows = source(_data, RENUMBER), s.masked(_data).port(call("c", *dots))
    if x.groups:
        zero = rows.forms.get("zero") or f"np.array({rows:plain}) - 1"
        valid = rows.is_constant or "zero" in rows.forms
        return (
            result(_in_groups(x, f".nth(list(np.ravel({zero})))"), _data, True)
            if valid and rows.fits("numeric") and "-" not in rows.text
            else None
        )
    if rows.forms.get("first") == "1":
        return result(f"{x}.head({rows:last})", _data, renumber=True)
    kept = s.r("x[rows, , drop = FALSE]", x=x, rows=s.code(rows.text, **rows.forms))
    return result(source(kept, RENUMBER), _data, renumber=True)


@rule("slice_head slice_tail")
def _slice_end(s: Scope, called: Called, _data: Code, n: Code | None = None) -> Code:
    return result(_in_groups(source(_data, RENUMBER), f".{called[6:]}({n or 1})"), _data, True)


@rule("slice_min slice_max")
def _slice_extreme(
    s: Scope,
    called: Called,
    _data: Code,
    order_by: Node,
    n: Code | None = None,
    with_ties: Code | None = None,
) -> Code:
    key = call("desc", order_by) if called == "slice_max" else order_by
    ordered = s.r("arrange(x, key, .by_group = TRUE)", x=_data, key=key)
    rank = call("min_rank" if flag(with_ties, True) else "row_number", key)
    return s.r("filter(x, rank <= n)", x=ordered, rank=rank, n=n or s.code("1"))


@rule("sample_n slice_sample sample_frac")
def _sample_rows(
    s: Scope,
    called: Called,
    _data: Code,
    n: Code | None = None,
    replace: Code | None = None,
    size: Code | None = None,
    prop: Code | None = None,
) -> Code | None:
    x, count = source(_data, RENUMBER), n or size
    if x.groups:
        return None
    if prop or called == "sample_frac":
        count = s.code(f"{'int' if prop else 'round'}({prop or count or 1} * len({s.session.row}))")
    options = f", replace={replace}" if replace else ""
    row = s.session.row
    return result(
        f"{x}.iloc[lambda {row}: sample(len({row}), {count or 1}{options}) - 1]", _data, True
    )


@rule("distinct")
def _distinct(s: Scope, _data: Code, dots: Dots, _keep_all: Code | None = None) -> Code:
    x = source(_data, RENUMBER)
    names = [*dict.fromkeys([*x.groups, *select(s, x, dots)])] if dots else None
    text = (
        f"{x}.drop_duplicates({names or ''})"
        if flag(_keep_all) or not names
        else f"{x}[{names}].drop_duplicates()"
    )
    return result(text, _data, renumber=True)


@rule("left_join inner_join full_join semi_join anti_join")
def _join(s: Scope, called: Called, x: Code, y: Code, by: Node | None = None) -> Code | None:
    pairs = {name: name for name in x.value if name in y.value}
    if isinstance(by, Call) and tree.called_name(by) == "join_by":
        sides = [
            (a.value.left, a.value.right)
            if isinstance(a.value, Binary) and a.value.operator == "=="
            else (a.value, a.value)
            for a in by.arguments
        ]
        pairs = {
            columns(s, x, left)[0]: columns(s, y, right)[0]
            for left, right in sides
            if left and right
        }
    elif by and (given := s.port(by)):
        names = given.to("list").value
        pairs = {
            left or right: right
            for left, right in zip(
                given.value.index if given.fits("named") else names, names, strict=True
            )
        }
    changes = {right: left for left, right in pairs.items() if left != right}
    other, keys = f"{y}.rename(columns={changes})" if changes else f"{y}", list(pairs)
    on = keys if keys[1:] else repr(keys[0])
    if called in ("semi_join", "anti_join"):
        found = (
            f"pd.MultiIndex.from_frame({x}[{keys}]).isin(pd.MultiIndex.from_frame({other}[{keys}]))"
        )
        found = found if keys[1:] else f"{x}[{on}].isin({other}[{on}])"
        return result(f"{x}[{'~' * (called == 'anti_join')}{found}]", x, renumber=True)
    clash = (set(x.value) & set(s.code(other).value)) - set(keys)
    options = f"on={on}" + ", suffixes=('.x', '.y')" * bool(clash)
    text = f"{x}.merge({other}, {options}, how={'inner' if called == 'inner_join' else 'left'!r})"
    if called == "full_join":
        rest = s.r(
            "anti_join(y, x, by = keys)", y=s.code(other), x=x, keys=s.code(f"np.array({keys})")
        )
        text = f"pd.concat([{text}, {x}.merge({rest}, {options}, how='right')], ignore_index=True)"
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
        keyed = (
            frames
            if frames.fits("dict")
            else f"{{str(k): frame for k, frame in enumerate({frames}, 1)}}"
        )
        return result(f"pd.concat({keyed}, names=[{_id}]).reset_index({_id})", first, True, ())
    return result(
        f"pd.concat({frames:list}{', ignore_index=True' * first.fits('numbered')})",
        first,
        groups=(),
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


@rule("top_n")
def _top(s: Scope, x: Code, n: Code, wt: Node | None = None) -> Code:
    key = wt or Name(list(x.value)[-1])
    key = call("desc", key) if n.constant > 0 else key
    return s.r("filter(x, min_rank(key) <= n)", x=x, key=key, n=s.code(str(abs(n.constant))))


@rule("add_row")
def _add_row(s: Scope, _data: Code, dots: Dots) -> Code | None:
    if any((argument.name or ".").startswith(".") for argument in dots):
        return None
    return s.r("bind_rows(x, row)", x=_data, row=call("tibble", *dots))
