"""dplyr's verbs on rows and columns, as pandas method chains."""

from functools import reduce

from tidyreg.porting.code import AS_TIBBLE, RENUMBER, Code, Done, Gap, keywords, listed
from tidyreg.porting.lambdas import invoked
from tidyreg.porting.rulebook import Called, Dots, call, flag, rule
from tidyreg.porting.rules.frames import label, rows_where
from tidyreg.porting.rules.replacement import as_column
from tidyreg.porting.rules.selection import by_variables, columns, expanded, select
from tidyreg.porting.scope import Scope
from tidyreg.syntax import tree
from tidyreg.syntax.tree import Argument, Binary, Call, Name, Node, Unary


def source(x: Code, *needless: str) -> Code:
    """The frame that a verb starts from, less last steps that the verb makes needless."""
    if not x.fits("frame"):
        raise Gap(f"a dplyr verb on {x.describe()}")
    return x.without(*needless)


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
    if _keep and _keep.constant != "none":
        return None
    start = frame = by(s, source(_data), _by)
    made: dict[str, str] = {}
    names = []
    for argument in (each for given in dots for each in expanded(s, frame, [given])):
        names.append(name := label(argument))
        if name in frame.value and getattr(argument.value, "name", None) == name:
            continue
        inner = s.masked(frame, as_parameter=True)
        value = inner.port(argument.value)
        if value.text == "None":
            frame = frame.but(f"{frame}.drop(columns={name!r})") if name in frame.value else frame
        if value.text == "None" or name in made:
            start, made = frame, {}
        if value.text != "None":
            made[name] = _new_column(inner, value, any("lambda" in text for text in made.values()))
            frame = start.but(f"{start}.assign({listed(keywords(made.items()))})")
    if called == "transmute" or _keep:
        frame = frame.but(f"{frame}[{[*dict.fromkeys([*frame.groups, *names])]}]")
    if _before or _after:
        new = [tree.String(name) for name in names if name not in _data.value]
        return s.port(call("relocate", Done(frame), *new, **{".before": _before, ".after": _after}))
    return frame.but(groups=_data.groups)


def _new_column(inner: Scope, value: Code, after_lambda: bool) -> str:
    """pandas computes plain arguments before any lambda, which would reorder random draws."""
    assert inner.mask
    value = as_column(inner, inner.mask, value)
    is_late = inner.mask.text in value.reads or (after_lambda and not value.is_constant)
    return inner.as_lambda(value) if is_late else value.text


@rule("select")
def _select(s: Scope, _data: Code, dots: Dots) -> Code:
    x = source(_data, RENUMBER)
    renumber = RENUMBER * (x is not _data)
    match dots:
        case [Argument(None, Call(_, [Argument(_, names)]) as helper)] if (
            tree.called_name(helper) == "all_of"
        ):
            return x.but(f"{x}[{s.port(names):list}]{renumber}")
    if s.repeated and not x.groups and (wanted := by_variables(s, x, dots)):
        return x.but(f"{x}[{wanted}]{renumber}")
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
    return _renamed(s, text + renumber, chosen, x)


def _renamed(s: Scope, text: str, names: dict[str, str], x: Code) -> Code:
    changes = {old: new for old, new in names.items() if old != new}
    groups = tuple(changes.get(name, name) for name in x.groups)
    return s.code(text + f".rename(columns={changes})" * bool(changes), groups=groups)


@rule("rename")
def _rename(s: Scope, _data: Code, dots: Dots) -> Code:
    return _renamed(s, f"{source(_data)}", select(s, _data, dots), _data)


@rule("rename_with rename_all")
def _rename_with(s: Scope, _data: Code, _fn: Node, _cols: Node | None = None) -> Code:
    old = columns(s, _data, _cols) if _cols else list(_data.value)
    new = s.port(invoked(_fn, Done(s.code(f"np.array({old})")))).to("list").value
    return _renamed(s, f"{_data}", dict(zip(old, new, strict=True)), _data)


@rule("rename_at rename_if")
def _rename_some(s: Scope, called: Called, _tbl: Code, _vars: Node, _funs: Node) -> Code:
    return _rename_with(s, _tbl, _funs, call("where", _vars) if called == "rename_if" else _vars)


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
    x = source(_data, RENUMBER, AS_TIBBLE)
    return s.code(f"{x}[{columns(s, x, var)[0] if var else list(x.value)[-1]!r}]", bare=True)


@rule("arrange")
def _arrange(s: Scope, _data: Code, dots: Dots, _by_group: Code | None = None) -> Code:
    x = source(_data, RENUMBER)
    rising = dict.fromkeys(x.groups if flag(_by_group) else (), True)
    computed = []
    for number, argument in enumerate(dots, 1):
        match argument.value:
            case Call(Name("desc"), [Argument(_, key)]) | Unary("-", key):
                up = False
            case key:
                up = True
        if not (isinstance(key, Name) and key.name in x.value):
            computed.append(Argument(f"key_{number}", key))
            key = Name(f"key_{number}")
        rising.setdefault(key.name, up)
    x = s.port(call("mutate", Done(x.but(groups=())), *computed)) if computed else x
    names, ups = list(rising), list(rising.values())
    order = "" if all(ups) else f", ascending={ups if any(ups) else False}"
    text = f"{x}.sort_values({names if names[1:] else names[0]!r}{order}, kind='stable')"
    text += f".drop(columns={[argument.name for argument in computed]})" * bool(computed)
    return result(text, _data, renumber=True)
