"""ggplot2, call for call."""

from tidyreg.porting.code import Code, Gap, keywords, listed
from tidyreg.porting.expressions import EXPORTED, quoted
from tidyreg.porting.functions import as_function, as_lambda
from tidyreg.porting.names import argument_name
from tidyreg.porting.rulebook import RULES, Arguments, Called, Dots, Mismatch, call, rule
from tidyreg.porting.scope import Scope
from tidyreg.porting.session import plotting
from tidyreg.syntax import deparse, tree
from tidyreg.syntax.tree import Name, Node

_BY_NAME = ("method", "fun", "fun_y", "fun_data", "fun_min", "fun_max", "family", "labeller")
"""Arguments that take a function in R, and its name here."""


def part(s: Scope, text: str) -> Code:
    """A plot or a part of one, which `+` can add without looking at."""
    return s.code(text, plot=text)


def _call(s: Scope, name: str, arguments: Arguments) -> Code:
    s.session.provide("ggplot")
    python = next((n for n in (argument_name(name), name + "_") if n in plotting()), None)
    if python is None:
        raise Mismatch(name)
    given = [(argument_name(a.name or ""), a.value) for a in arguments if a.value is not None]
    values = [(key, _value(s, name, key, node)) for key, node in given]
    if name == "ggplot" or name.startswith(("geom_", "stat_")):
        values = [
            (key or _role(name, value, any(k for k, _ in values)), value) for key, value in values
        ]
    passed = [f"{value:plain}" for key, value in values if not key]
    passed += keywords((key, f"{value:plain}") for key, value in values if key)
    if name == "ggplot" and values and not values[0][0] and values[0][1].text.count(").") > 1:
        return part(s, f"{values[0][1]}.pipe({listed(['ggplot', *passed[1:]])})")
    code = part(s, f"{python}({listed(passed)})")
    code.role = {"ggsave": "unrun", "theme_set": "invisible", "theme_update": "invisible"}.get(
        name, ""
    )
    return code


def _role(function: str, value: Code, others_named: bool) -> str:
    return (
        "mapping" if function == "ggplot" and others_named and value.text.startswith("aes(") else ""
    )


RULES[EXPORTED].append(_call)


def _value(s: Scope, function: str, key: str, node: Node) -> Code:
    named = as_function(s, node) if isinstance(node, Name | tree.Binary) else node
    is_function = isinstance(named, Name) and not s.find(named.name) and named.name not in "TF"
    if key == "fun" and function in ("stat_function", "geom_function"):
        return as_lambda(s, node, [s.code("np.array([0.25, 0.5])")])
    if is_function and isinstance(named, Name) and (key in _BY_NAME or key == "labels"):
        if key == "labels":
            return s.port(call("label_" + named.name.removeprefix("label_")))
        return s.code(repr(named.name))
    if key == "data" and isinstance(node, tree.Unary | tree.Function):
        raise Gap("a layer whose data is a function")
    if key == "method_args" and isinstance(node, tree.Call):
        pairs = (
            (a.name or "", _value(s, "", a.name or "", a.value)) for a in node.arguments if a.value
        )
        return s.code(f"dict({listed(keywords(pairs))})")
    value = s.port(node)
    if "mapping" in value.forms:
        return value.to("mapping")
    if key not in ("", "data") and value.seems("series|single"):
        return (
            value.to("scalar")
            if value.size == 1
            else value.to("values")
            if value.bare or not function.endswith("_manual")
            else s.code(f"{value}.to_dict()")
        )
    return value


@rule("aes vars")
def _aes(s: Scope, called: Called, dots: Dots) -> Code:
    pairs = []
    for argument in dots:
        assert argument.value
        number = isinstance(argument.value, tree.Number)
        text = s.port(argument.value).text if number else quoted(s, argument.value)
        pairs.append((argument_name(argument.name or ""), text))
    free = [axis for axis in ("x", "y") if axis not in dict(pairs)]
    if called == "aes" and len(free) < 2:
        pairs = [(key or free.pop(0), text) for key, text in pairs]
    passed = [text for key, text in pairs if not key] + keywords(pair for pair in pairs if pair[0])
    return part(s, f"{called}{'_' * (called == 'vars')}({listed(passed)})")


@rule("aes_string")
def _aes_string(s: Scope, dots: Dots) -> Code:
    passed = [f"{s.port(a.value)}" for a in dots if not a.name]
    return part(
        s, f"aes({listed(passed + keywords((a.name, s.port(a.value)) for a in dots if a.name))})"
    )


def _add(s: Scope, name: str, arguments: Arguments) -> Code:
    sides = [s.port(argument.value) for argument in arguments]
    if len(sides) != 2 or not any(
        "plot" in side.forms or side.seems("plot") for side in sides[::-1]
    ):
        raise Mismatch(name)
    return part(s, f"{sides[0]} {name} {sides[1]}")


for _operator in "+/|&":
    RULES[_operator].insert(0, _add)


@rule("expression")
def _expression(s: Scope, formula: Node) -> str:
    return f"expression({deparse(formula)!r})"


@rule("grid.arrange plot_grid ggarrange")
def _arrange(
    s: Scope, dots: Dots, ncol: Node | None = None, nrow: Node | None = None
) -> Code | None:
    if any(argument.name for argument in dots):
        return None
    return s.port(call("wrap_plots", *dots, ncol=ncol, nrow=nrow))
