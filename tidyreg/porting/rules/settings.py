"""Settings, wrappers and housekeeping, most of which need no Python."""

from tidyreg.porting.code import Code, Gap
from tidyreg.porting.rulebook import Dots, call, rule
from tidyreg.porting.rules.exported import call_exported
from tidyreg.porting.scope import Scope
from tidyreg.syntax import tree
from tidyreg.syntax.tree import Name, Node, String

_NO_EFFECT = """install.packages install_github opts_chunk$set opts_knit$set knit_hooks$set help ?
vignette example View view sessionInfo session_info detach search gc dev.off dev.new graphics.off
x11 X11 windows quartz Sys.setlocale conflict_prefer conflicts_prefer loadfonts flush.console"""

_OPTIONS = {"digits", "scipen", "width", "show.signif.stars", "contrasts"}
_CHANGE_RESULTS = {"na.action", "OutDec", "pillar.sigfig"}


@rule(_NO_EFFECT)
def _no_effect(s: Scope, dots: Dots) -> Code:
    return s.nothing()


@rule("suppressMessages suppressWarnings suppressPackageStartupMessages try")
def _quietly(s: Scope, expr: Code, silent: Node | None = None) -> Code:
    return expr


@rule("options")
def _options(s: Scope, dots: Dots) -> Code | None:
    """Options that tidyreg lacks concern R's console and packages, bar a few."""
    if any(not argument.name or argument.name in _CHANGE_RESULTS for argument in dots):
        return None
    kept = [argument for argument in dots if argument.name in _OPTIONS]
    return call_exported(s, "options", kept) if kept else s.nothing()


@rule("rm remove")
def _remove(s: Scope, dots: Dots, list: Node | None = None) -> Code | None:
    """A removed variable stops hiding a data set or a column of its name."""
    if list and tree.called_name(list) != "ls":
        return None
    named = [a.value.name if isinstance(a.value, Name) else s.port(a.value).constant for a in dots]
    for name in [*s.variables] if list else named:
        s.variables.pop(name, None)
    return s.nothing()


@rule("switch")
def _switch(s: Scope, EXPR: Node, dots: Dots) -> Code:
    chain = dots[-1].value if not dots[-1].name else None
    for case in reversed(dots[:-1] if chain else dots):
        if not (case.name and case.value):
            raise Gap("switch() on a number")
        chain = tree.If(call("==", EXPR, String(case.name)), case.value, chain)
    return s.port(chain)
