"""ggplot2, call for call."""

import re

from tidyreg.base.functions import FUNCTIONS
from tidyreg.porting import survey
from tidyreg.porting.code import AS_TIBBLE, RENUMBER, Code, Gap, keywords, listed
from tidyreg.porting.expressions import EXPORTED, quoted
from tidyreg.porting.lambdas import as_function, as_lambda
from tidyreg.porting.names import argument_name
from tidyreg.porting.rulebook import RULES, Arguments, Called, Dots, Mismatch, call, rule
from tidyreg.porting.rules.looks import without_refused, without_unported
from tidyreg.porting.scope import Scope, filled
from tidyreg.porting.session import exported, plotting
from tidyreg.syntax import tree
from tidyreg.syntax.tree import Argument, Binary, Name, Node, String

_BY_NAME = ("method", "fun", "fun_y", "fun_data", "fun_min", "fun_max", "family", "labeller")
"""Arguments that take a function in R, and its name here."""
_OF_AES = {"after_stat", "after_scale", "stat"}
_IN_BASE_R = {
    "if_else": "ifelse(a, b, c)",
    "fct_reorder": "reorder(a, b, median)",
    "desc": "-a",
    "fct_rev": "factor(a, rev(levels(factor(a))))",
    "fct_inorder": "factor(a, unique(a))",
}
_LOOKS = "begin|end|option|direction|guide|expand|minor_breaks|n_breaks|position|l|c|h|h_start"
_REPELLING = r"segment|min\.segment|max\.|force|(box|point)\.padding|direction|seed"
_ROLES = {"ggsave": "unrun", "theme_set": "invisible", "theme_update": "invisible"}


def part(s: Scope, text: str, role: str = "") -> Code:
    """A plot or a part of one, which `+` can add without looking at."""
    return s.code(text, plot=text, role=role)


def _passed(pairs: list[tuple[str, str]]) -> list[str]:
    return [text for key, text in pairs if not key] + keywords(pair for pair in pairs if pair[0])


def _call(s: Scope, name: str, arguments: Arguments) -> Code:
    python = argument_name(name)
    if python not in plotting() and name.startswith("theme_"):
        s.session.note(f"{name}() is left out, which changes only the look of the plot")
        return part(s, "theme_get()")
    if python not in plotting() and re.match("scale_(colou?r|fill)_", name):
        s.session.note(f"{name}() is left out, so the plot has the usual colours")
        return part(s, "theme()")
    if name in ("geom_text_repel", "geom_label_repel"):
        s.session.note("the labels are not moved apart")
        plain = name.removesuffix("_repel")
        return _call(s, plain, [a for a in arguments if not re.match(_REPELLING, a.name or "")])
    if python not in plotting():
        raise Mismatch(name)
    if name == "labs" or name.startswith("geom_"):
        arguments = without_unported(s, arguments, ".+" if name == "labs" else "colou?r|fill")

    def port(kept: Arguments) -> Code:
        given = [(argument_name(a.name or ""), a.value) for a in kept if a.value is not None]
        pairs = [(key, f"{_value(s, name, key, node):plain}") for key, node in given]
        return part(s, f"{python}({listed(_passed(pairs))})", _ROLES.get(name, ""))

    if name == "theme" or name.startswith(("element_", "guide_")):
        return without_refused(s, arguments, ".*", port)
    return (
        without_refused(s, arguments, _LOOKS, port)
        if name.startswith("scale_")
        else port(arguments)
    )


RULES[EXPORTED].append(_call)


def _value(s: Scope, function: str, key: str, node: Node) -> Code:
    if key == "fun" and function in ("stat_function", "geom_function"):
        return _function_of_x(s, node)
    named = as_function(node) if isinstance(node, Name | Binary) else node
    if isinstance(named, Name) and not s.find(named.name) and key in (*_BY_NAME, "labels"):
        is_label = key == "labels"
        return s.port(call("label_" + named.name) if is_label else String(named.name))
    if key == "method_args" and isinstance(node, tree.Call):
        items = [
            (a.name or "", _value(s, "", a.name or "", a.value)) for a in node.arguments if a.value
        ]
        return s.code(f"dict({listed(keywords(items))})")
    if key == "breaks" and tree.called_name(node) in ("pretty_breaks", "breaks_pretty"):
        count = (
            s.port(node.arguments[0].value) if isinstance(node, tree.Call) and node.arguments else 5
        )
        return s.code(f"lambda limits: pretty(limits, {count})")
    value = s.port(node)
    if key == "data":
        return _data(value)
    if value.seems("named") and function.endswith("_manual"):
        return value.to("mapping") if "mapping" in value.forms else s.code(f"{value}.to_dict()")
    return value.to("scalar").to("values") if value.seems("series|single") else value


def _function_of_x(s: Scope, node: Node) -> Code:
    """One of tidyreg's stays a name, so that `args=` can fill its other parameters."""
    if isinstance(node, Name) and not s.find_function(node.name) and node.name in exported():
        return s.code(node.name)
    return as_lambda(s, node, [s.code("np.array([0.25, 0.5])")])


def _data(value: Code) -> Code:
    if value.role == "formula":
        raise Gap("a layer whose data is a function")
    if value.seems("object") and hasattr(value.value, "residuals"):
        return value.but(f"augment({value}).rename(columns={{'.std.resid': '.stdresid'}})")
    return value.without(RENUMBER, AS_TIBBLE)


@rule("ggplot")
def _ggplot(
    s: Scope, data: Code | None = None, mapping: Code | None = None, dots: Dots = ()
) -> Code:
    """R's ggplot() ignores any other argument."""
    if data is None:
        return part(s, f"ggplot({f'mapping={mapping}' if mapping else ''})")
    frame, rest = _data(data), [mapping] * bool(mapping)
    is_chain = frame.text.count(").") + frame.text.count("].") > 1
    return part(
        s,
        f"{frame}.pipe({listed(['ggplot', *rest])})"
        if is_chain
        else f"ggplot({listed([frame, *rest])})",
    )


def _in_base_r(node: Node) -> Node | None:
    """aes() knows base R's functions only."""
    if isinstance(node, tree.Call) and (name := tree.called_name(node)) in _IN_BASE_R:
        values = [
            tree.substitute(a.value, _in_base_r) for a in node.arguments if a.value and not a.name
        ]
        if len(values) == len(node.arguments):
            return filled(_IN_BASE_R[name or ""], **dict(zip("abc", values, strict=False)))
    return None


def _mapped(s: Scope, node: Node) -> str:
    """R text for the layer to evaluate, or else Python for what needs no column."""
    match node:
        case tree.Number():
            return s.port(node).text
        case tree.Index(Name(".data"), [Argument(_, name)], True):
            return s.port(name).text
        case tree.Block() if parameter := survey.embraced(node):
            return s.port(Name(parameter)).text
    node = tree.substitute(node, _in_base_r)
    known = all(
        argument_name(name) in FUNCTIONS or s.find_function(name)
        for name in survey.calls(node) - _OF_AES
    )
    found = [s.find(name) for name in tree.variable_names(node)]
    if not known and not any(each and each.fits("vector|scalar") for each in found):
        return f"{s.port(node):values}"
    return quoted(s, node)


@rule("aes vars aes_string")
def _aes(s: Scope, called: Called, dots: Dots) -> Code:
    spell = (
        (lambda node: s.port(node).text)
        if called == "aes_string"
        else lambda node: _mapped(s, node)
    )
    pairs = [(argument_name(argument.name or ""), spell(argument.value)) for argument in dots]
    free = [axis for axis in ("x", "y") if axis not in dict(pairs)]
    if called != "vars" and free != ["x", "y"] and free != ["x"]:
        pairs = [(key or free.pop(0), text) for key, text in pairs]
    return part(s, f"{'vars_' if called == 'vars' else 'aes'}({listed(_passed(pairs))})")


def _add(s: Scope, name: str, arguments: Arguments) -> Code:
    sides = [s.port(argument.value) for argument in arguments]
    if len(sides) != 2 or not any(
        "plot" in side.forms or side.seems("plot") for side in sides[::-1]
    ):
        raise Mismatch(name)
    return part(s, f"{sides[0]} {name} {sides[1]}")


for _operator in "+/|&":
    RULES[_operator].insert(0, _add)

_QUICK_LABELS = {"main": "ggtitle", "xlab": "xlab", "ylab": "ylab", "xlim": "xlim", "ylim": "ylim"}


@rule("qplot")
def _qplot(
    s: Scope,
    x: Node | None = None,
    y: Node | None = None,
    dots: Dots = (),
    data: Node | None = None,
    geom: Code | None = None,
    facets: Node | None = None,
) -> Code:
    """What is in `I()`, or is no aesthetic, is a setting of the layer."""
    mapped, settings, extras = [], [], []
    for argument in dots:
        if argument.name in _QUICK_LABELS:
            extras.append(call(_QUICK_LABELS[argument.name], argument.value))
        elif (
            isinstance(argument.value, tree.Number | String)
            or tree.called_name(argument.value or argument) == "I"
        ):
            settings.append(argument)
        else:
            mapped.append(argument)
    geoms = geom.to("list").value if geom else ["point" if y else "histogram" if x else "qq"]
    layers = [call(f"geom_{name}", *settings) for name in geoms]
    plot: Node = call("ggplot", data, mapping=call("aes", *mapped, x=x, y=y))
    for extra in [*layers, *extras, *[call("facet_grid", facets)] * bool(facets)]:
        plot = Binary("+", plot, extra)
    return s.port(plot)


@rule("grid.arrange plot_grid ggarrange")
def _arrange(
    s: Scope,
    dots: Dots,
    ncol: Node | None = None,
    nrow: Node | None = None,
    labels: Code | None = None,
) -> Code | None:
    letters = labels.to("list").value if labels else []
    if any(a.name for a in dots) or letters not in ([], ["AUTO"], list("ABCDEFGHI"[: len(dots)])):
        return None
    page = s.port(call("wrap_plots", *dots, ncol=ncol, nrow=nrow))
    return part(s, f"{page} + plot_annotation(tag_levels='A')") if letters else page


@rule("percent_format comma_format dollar_format number_format")
def _format(s: Scope, called: Called, dots: Dots) -> Code:
    return s.port(call("label_" + called.removesuffix("_format"), *dots))
