"""Making and changing data frames with base R and tibble."""

import pandas as pd

from tidyreg.io.names import make_names
from tidyreg.porting import survey
from tidyreg.porting.code import Code, Done, Gap, dictionary, keywords, listed
from tidyreg.porting.rulebook import Called, Dots, alias, call, flag, rewrite, rule, spell
from tidyreg.porting.rules.operators import same_rows
from tidyreg.porting.scope import Scope
from tidyreg.porting.statements import use
from tidyreg.porting.survey import assignment
from tidyreg.syntax import deparse, tree
from tidyreg.syntax.tree import Argument, Name, Node, Unary


def label(argument: Argument) -> str:
    """The name of the column that an argument makes."""
    if argument.name:
        return argument.name
    assert argument.value
    if any(isinstance(part, Done | tree.Block) for part in tree.walk(argument.value)):
        raise Gap("a column without a name")
    return argument.value.name if isinstance(argument.value, Name) else deparse(argument.value)


def from_columns(s: Scope, columns: list[tuple[str, Code]], tibble: bool) -> Code:
    """A frame of vectors. In a data.frame the first with names gives the row names."""
    values = {name: _vector(s, value) for name, value in columns}
    if len(values) < len(columns):
        raise Gap("two columns with one name")
    if tibble and any(value.seems("list") for value in values.values()):
        return s.code(f"as_tibble(pd.DataFrame({dictionary(values.items())}))")
    if tibble or not all(value.known for value in values.values()):
        plain = [(name, f"{value:plain}") for name, value in values.items()]
        return s.code(
            f"tibble({listed(keywords(plain))})" if tibble else f"pd.DataFrame({dictionary(plain)})"
        )
    rows = max((value.size for value in values.values()), default=0)
    named = (v.value.index for v in values.values() if v.fits("named") and v.size == rows)
    index = next((labels for labels in named if labels.is_unique), pd.RangeIndex(rows))
    texts = {name: _in_rows(s, value, index) for name, value in values.items()}
    if all(value.fits("scalar") for value in values.values()):
        return s.code(f"pd.DataFrame([{dictionary(texts.items())}])")
    return s.code(f"pd.DataFrame({dictionary(texts.items())})")


def _in_rows(s: Scope, value: Code, index: pd.Index) -> str:
    if value.size not in (1, len(index)):
        return f"rep({value:plain}, length_out={len(index)})"
    if value.size != len(index):
        return f"{value:scalar}"
    aligned = value.fits("series") and same_rows(s, value.value.index, index)
    return f"{value}" if aligned else f"{value.to('plain'):values}"


def _vector(s: Scope, value: Code) -> Code:
    if value.seems("matrix") and value.value.shape[1] == 1:
        return s.code(f"{value:array}.ravel()")
    if value.seems("matrix|frame|dict|object|null"):
        raise Gap(f"a column that is {value.describe()}")
    return value


@rule("data.frame")
def _data_frame(
    s: Scope,
    dots: Dots,
    row_names: Code | None = None,
    check_names: Code | None = None,
    stringsAsFactors: Code | None = None,
) -> Code:
    parts = [(argument, s.port(argument.value)) for argument in dots]
    if not parts:
        return s.code("pd.DataFrame()")
    tidy = make_names if flag(check_names, True) else list
    if any(_is_wide(value, argument) for argument, value in parts):
        frame = _side_by_side(s, parts)
        names = [str(name) for name in frame.value.columns]
        if (wanted := tidy(names)) != names:
            frame = s.code(f"{frame}.set_axis({wanted}, axis=1)")
    else:
        names = tidy([label(argument) for argument in dots])
        frame = from_columns(s, [*zip(names, (value for _, value in parts), strict=True)], False)
    if flag(stringsAsFactors):
        texts = [name for name, column in frame.value.items() if column.dtype == "str"]
        factors = keywords((name, f"lambda d: factor(d[{name!r}])") for name in texts)
        frame = s.code(f"{frame}.assign({listed(factors)})") if texts else frame
    if row_names and row_names.text == "None":
        return s.code(f"{frame}.reset_index(drop=True)")
    if row_names:
        names_code = s.r("as.character(x)", x=row_names)
        return s.code(f"{frame}.set_axis({names_code:range})")
    return frame


def _is_wide(value: Code, argument: Argument) -> bool:
    if value.seems("matrix array"):
        return value.value.shape[1] > 1
    return value.seems("frame|matrix|dict|table|tabular")


def _side_by_side(s: Scope, parts: list[tuple[Argument, Code]]) -> Code:
    arguments = []
    for argument, value in parts:
        if not _is_wide(value, argument):
            arguments.append(Argument(label(argument), Done(_vector(s, value))))
            continue
        frame = s.r("as.data.frame(x)", x=value)
        if value.fits("matrix array"):
            frame = s.code(f"{frame}.rename(columns=lambda name: name[1:])")
        elif argument.name and frame.value.shape[1] == 1:
            argument = Argument(None, argument.value)
        arguments.append(Argument(argument.name, Done(frame)))
    first = arguments[0].value
    return (
        first.code
        if isinstance(first, Done) and len(arguments) == 1
        else s.port(call("cbind", *arguments))
    )


@rule("tibble data_frame")
def _tibble(s: Scope, dots: Dots) -> Code:
    """A column may use those before it."""
    names = [label(argument) for argument in dots]
    for count, argument in enumerate(dots):
        if set(tree.variable_names(argument)) & set(names[:count]):
            named = [Argument(n, a.value) for n, a in zip(names[count:], dots[count:], strict=True)]
            first = _tibble(s, dots[:count])
            if len(first.value) == 1 and any(tree.called_name(a.value or a) for a in named):
                inner = s.masked(first)
                if (size := inner.port(named[0].value).size) > 1:
                    first = s.code(f"{first}.iloc[[0] * {size}].reset_index(drop=True)")
            return s.port(call("mutate", Done(first), *named))
    return from_columns(
        s, [(name, s.port(a.value)) for name, a in zip(names, dots, strict=True)], True
    )


@rule("structure")
def _structure(s: Scope, _Data: Node, dots: Dots) -> Code | None:
    """What `dput` writes for a factor or a data frame."""
    given = {(a.name or "").lower().removeprefix("."): s.port(a.value) for a in dots}
    classes = given.pop("class").to("list").value if "class" in given else []
    if classes[-1:] == ["factor"] and len(given) == 1:
        labels, codes = next(iter(given.values())), s.port(_Data)
        ordered = ", ordered=True" * ("ordered" in classes)
        return s.code(
            f"factor({codes:plain}, range(1, {labels.size + 1}), {labels:plain}{ordered})"
        )
    if classes[-1:] != ["data.frame"] or not isinstance(_Data, tree.Call):
        return None
    names = given["names"].to("list").value if "names" in given else map(label, _Data.arguments)
    values = [s.port(argument.value) for argument in _Data.arguments]
    frame = from_columns(s, list(zip(names, values, strict=True)), "tbl_df" in classes)
    rows = given["row.names"]
    if rows.fits("na"):
        return frame
    return s.code(
        f"{frame}.set_axis({rows:range})"
        if rows.fits("character")
        else f"{frame}.set_axis({rows} - 1)"
    )


@rule("tribble")
def _tribble(s: Scope, dots: Dots) -> str:
    heads = [
        a.value.operand for a in dots if isinstance(a.value, Unary) and a.value.operator == "~"
    ]
    names = [label(Argument(None, head)) for head in heads]
    cells = [s.port(argument.value) for argument in dots[len(names) :]]
    rows = [f"[{listed(cells[at : at + len(names)])}]" for at in range(0, len(cells), len(names))]
    return f"as_tibble(pd.DataFrame([{listed(rows)}], columns={names}))"


@rule("with")
def _with(s: Scope, data: Code, expr: Node) -> Code:
    if isinstance(expr, tree.Block) and expr.statements[1:] and data.is_name:
        if survey.assigned(expr):
            raise Gap("with() around assignments")
        inner = s.masked(data)
        for each in expr.statements[:-1]:  # as for a plot and its layers
            use(s, inner.port(each))
        expr = expr.statements[-1]
    return s.on_frame(data, lambda inner: inner.port(expr))


@rule("within")
def _within(s: Scope, data: Code, expr: Node) -> Code | None:
    found = [
        assignment(each) for each in (expr.statements if isinstance(expr, tree.Block) else [expr])
    ]
    if not all(pair and isinstance(pair[0], Name) for pair in found):
        return None
    changes = [
        Argument(pair[0].name, pair[1]) for pair in found if pair and isinstance(pair[0], Name)
    ]
    changed = s.port(call("mutate", Done(data), *changes))
    new = [name for name in changed.value if name not in data.value]
    return s.code(f"{changed}[{[*data.value, *new[::-1]]}]") if new[1:] else changed


def rows_where(s: Scope, x: Code, condition: Node) -> Code:
    """The rows where it is TRUE, under their old labels."""
    inner = s.masked(x, as_parameter=not x.is_name)
    test = inner.port(condition)
    if not test.fits("vector logical") or test.size != len(x.value):
        raise Gap(f"a condition that is {test.describe()}")
    test = test.to("mask")
    if test.fits("series") and not same_rows(s, x.value.index, test.value.index):
        test = test.to("values")
    text = f"{x}[{test}]" if x.is_name else f"{x}.loc[{inner.as_lambda(test)}]"
    return s.code(text, groups=x.groups)


@rule("subset")
def _subset(
    s: Scope, x: Code, subset: Node | None = None, select: Node | None = None
) -> Code | None:
    if x.fits("vector") and subset and not select:
        return s.r("x[which(subset)]", x=x, subset=subset)
    if not x.fits("frame"):
        return None
    kept = rows_where(s, x.but(groups=()), subset).but(groups=x.groups) if subset else x
    if subset and x.fits("tibble"):
        kept = kept.but(f"{kept}.reset_index(drop=True)")
    return s.port(call("select", Done(kept), select)) if select else kept


@rule("transform")
def _transform(s: Scope, data: Code, dots: Dots) -> Code | None:
    """Unlike `mutate`, it computes every column from the old ones."""
    for count, argument in enumerate(dots):
        if set(tree.variable_names(argument)) & {earlier.name for earlier in dots[:count]}:
            return None
    return s.port(call("mutate", Done(data.but(groups=())), *dots))


@rule("merge")
def _merge(
    s: Scope,
    x: Code,
    y: Code,
    by: Code | None = None,
    all: Code | None = None,
    all_x: Code | None = None,
    all_y: Code | None = None,
) -> str | None:
    keys = by.to("list").value if by else [name for name in x.value if name in y.value]
    left, right = flag(all_x, flag(all)), flag(all_y, flag(all))
    how = ["inner", "left", "right", "outer"][left + 2 * right]
    merged = s.code(f"{x}.merge({y}, on={keys}, how={how!r}, sort=True, suffixes=('.x', '.y'))")
    order = [*keys, *(name for name in merged.value if name not in keys)]
    return f"{merged}" if order == list(merged.value) else f"{merged}[{order}]"


@rule("as.data.frame")
def _as_data_frame(s: Scope, x: Node) -> Code | str | None:
    value = s.port(x)
    if value.fits("vector !table"):
        return from_columns(s, [(label(Argument(None, x)), value)], False)
    if value.fits("dict"):
        return s.port(
            call("data.frame", *(Argument(k, Done(s.code(f"{value}[{k!r}]"))) for k in value.value))
        )
    return f"{value}.frame" if value.fits("tabular") else None


@rule("rownames_to_column rowid_to_column")
def _row_column(s: Scope, called: Called, data: Code, var: Code | None = None) -> str:
    name = var.text if var else repr("rowid" if "rowid" in called else "rowname")
    labels = f"np.arange(1, len({data}) + 1)" if "rowid" in called else s.r("rownames(x)", x=data)
    if data.fits("!numbered") and "rowid" not in called:
        return f"{data}.reset_index(names={name})"
    return f"{data}.set_axis({labels}).reset_index(names={name})"


spell(
    {
        "column_to_rownames(.data, var = 'rowname')": (
            "as_data_frame({_data}.set_index({var}).rename_axis(None))"
        ),
        "stack(x)": {
            "frame": "{x}.melt(value_name='values').assign(ind=lambda d: factor(d['variable'], "
            "d['variable'].unique()))[['values', 'ind']]"
        },
        "remove_rownames(.data)": "{_data}.reset_index(drop=True)",
        "deframe(x)": "pd.Series({x}.iloc[:, 1].to_numpy(), paste({x}.iloc[:, 0]))",
        "enframe(x, name = 'name', value = 'value')": {
            "named !numbered": "as_tibble({x}.rename_axis({name}).reset_index(name={value}))"
        },
    }
)
rewrite({"na.exclude(object)": "na.omit(object)"})
alias(
    {
        "cbind.data.frame": "data.frame",
        "as.tibble as_data_frame tbl_df": "as_tibble",
        "add_column": "mutate",
    }
)
