"""modelr: predictions and residuals as columns, and grids to predict on."""

from tidyreg.porting.code import Code, dictionary, keywords
from tidyreg.porting.rulebook import Called, Dots, call, flag, rewrite, rule, spell
from tidyreg.porting.rules.frames import label
from tidyreg.porting.scope import Scope
from tidyreg.syntax import parse
from tidyreg.syntax.tree import Binary


def _column(
    s: Scope, kind: str, data: Code, model: Code, name: str, type: Code | None = None
) -> Code:
    inner = s.masked(data, as_parameter=True)
    value = f"predict({model}, {inner.mask}{f', type={type}' if type else ''})"
    if kind == "residuals":
        whole = parse(s.evaluate(f"str({model}.frame.terms.formula)"))
        assert isinstance(whole, Binary)
        value = f"{inner.port(whole.left)} - {value}"
    return s.code(
        f"{data}.assign({keywords([(name, inner.as_lambda(value))])[0]})", groups=data.groups
    )


_USUAL = {"predictions": "pred", "residuals": "resid"}


@rule("add_predictions add_residuals")
def _add(
    s: Scope,
    called: Called,
    data: Code,
    model: Code,
    var: Code | None = None,
    type: Code | None = None,
) -> Code:
    kind = called.removeprefix("add_")
    return _column(s, kind, data, model, var.constant if var else _USUAL[kind], type)


@rule("spread_predictions spread_residuals")
def _spread(s: Scope, called: Called, data: Code, dots: Dots) -> Code:
    for argument in dots:
        data = _column(
            s, called.removeprefix("spread_"), data, s.port(argument.value), label(argument)
        )
    return data


@rule("gather_predictions gather_residuals")
def _gather(
    s: Scope,
    called: Called,
    data: Code,
    dots: Dots,
    _pred: Code | None = None,
    _resid: Code | None = None,
) -> Code:
    kind, given = called.removeprefix("gather_"), _pred or _resid
    name = given.constant if given else _USUAL[kind]

    def stacked(inner: Scope) -> Code:
        assert inner.mask
        each = [(label(a), _column(inner, kind, inner.mask, s.port(a.value), name)) for a in dots]
        return inner.r("bind_rows(frames, .id = 'model')", frames=inner.code(dictionary(each)))

    return s.on_frame(data, stacked)


@rule("data_grid expand")
def _data_grid(s: Scope, data: Code, dots: Dots) -> Code | None:
    if data.groups or any((argument.name or "").startswith(".") for argument in dots):
        return None
    return s.on_frame(data, lambda inner: inner.port(call("crossing", *dots)))


@rule("seq_range")
def _seq_range(
    s: Scope,
    x: Code,
    n: Code,
    trim: Code | None = None,
    expand: Code | None = None,
    pretty: Code | None = None,
) -> str:
    ends = f"[{s.r('min(x, na.rm = TRUE)', x=x)}, {s.r('max(x, na.rm = TRUE)', x=x)}]"
    if trim:
        ends = f"quantile({x}, [{trim} / 2, 1 - {trim} / 2], na_rm=True)"
    if expand:
        ends = f"np.array({ends}) + np.array([-0.5, 0.5]) * {expand} * np.ptp({ends})"
    if flag(pretty):
        return f"pretty({ends}, {n})"
    return f"np.linspace({f'*{ends}' if trim or expand else ends[1:-1]}, {n})"


spell({"geom_ref_line(h)": "geom_hline(yintercept={h}, color='white', size=2)"})
rewrite(
    {
        "model_matrix(data, formula)": "as_tibble(model.matrix(formula, data))",
        "rmse(model, data)": "sqrt(mean(add_residuals(data, model)$resid^2, na.rm = TRUE))",
        "mae(model, data)": "mean(abs(add_residuals(data, model)$resid), na.rm = TRUE)",
    }
)
