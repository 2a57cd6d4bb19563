"""Settings, wrappers and housekeeping, most of which need no Python."""

from tidyreg.porting import survey
from tidyreg.porting.code import Code, Done
from tidyreg.porting.rulebook import Dots, rule
from tidyreg.porting.rules.exported import call_exported
from tidyreg.porting.scope import Scope
from tidyreg.syntax import tree
from tidyreg.syntax.tree import Argument, Name, Node, String

_NO_EFFECT = """opts_chunk$set opts_knit$set opts_template$set knit_hooks$set help ?
vignette example View view session_info search gc dev.off dev.new graphics.off
x11 X11 windows quartz Sys.setlocale conflict_prefer conflicts_prefer loadfonts flush.console box
update.packages p_unload citation data.entry windowsFonts"""

_OPTIONS = {"digits", "scipen", "width", "show.signif.stars", "contrasts"}
_CHANGE_RESULTS = {"OutDec", "pillar.sigfig"}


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
    for argument in (argument for argument in dots if argument.name == "na.action"):
        name = survey.root(argument.value or argument) or ""
        choice = Argument("na.action", String({"na.warn": "na.exclude"}.get(name, name)))
        s.session.defaults |= dict.fromkeys(["lm", "glm", "aov"], choice)
    for argument in (argument for argument in dots if argument.name == "tibble.width"):
        s.session.defaults.pop("glimpse", None)
        if (width := s.port(argument.value)).fits("integer"):
            s.session.defaults["glimpse"] = Argument("width", Done(width))
    kept = [argument for argument in dots if argument.name in _OPTIONS]
    return call_exported(s, "options", kept) if kept else s.nothing()


@rule("rm remove")
def _remove(s: Scope, dots: Dots, list: Node | None = None) -> Code | None:
    """A removed variable stops hiding a data set or a column of its name."""
    if list and tree.called_name(list) != "ls":
        return None
    named = [a.value.name if isinstance(a.value, Name) else s.port(a.value).constant for a in dots]
    own = [name for name, variable in s.variables.items() if not variable.attached]
    s.remove([*own, *s.functions, *s.session.lost] if list else named)
    return s.nothing()
