"""Settings that change how a plot looks and not what it says."""

import re
from collections.abc import Callable

from tidyreg.porting import survey
from tidyreg.porting.code import Code, Gap, NotRun
from tidyreg.porting.rulebook import Arguments
from tidyreg.porting.scope import Scope, UnknownName


def without_unported(s: Scope, arguments: Arguments, looks: str) -> Arguments:
    """The arguments, less each that `looks` fits and that has no Python. A note says so."""
    kept = []
    for argument in arguments:
        try:
            if argument.value and re.fullmatch(looks, (argument.name or "").replace(".", "_")):
                s.port(argument.value)
            kept.append(argument)
        except Gap as gap:
            may_be_data = isinstance(gap, UnknownName) and gap.name not in s.session.lost
            draws = argument.value and survey.are_random(survey.calls(argument.value))
            if may_be_data or draws or isinstance(gap, NotRun):
                raise
            s.session.note(f"`{argument.name}` is left out of the plot, as its value is not ported")
    return kept


def without_refused(
    s: Scope, arguments: Arguments, looks: str, port: Callable[[Arguments], Code]
) -> Code:
    """Port the call. An argument that tidyreg refuses is left out, with a note, if `looks` fits."""
    while True:
        try:
            code = port(arguments)
            code.seems("object")  # computing it shows what is refused
            return code
        except Gap as gap:
            quoted = {
                name.replace(".", "_")
                for name in re.findall(r"[`']([\w.]+)[`']", str(gap).partition("Did you")[0])
            }
            spelt = {a: (a.name or "").replace(".", "_") for a in arguments}
            refused = next(
                (a for a, name in spelt.items() if name in quoted and re.fullmatch(looks, name)),
                None,
            )
            if refused is None:
                raise
            s.session.note(f"`{refused.name}` is left out, which changes only the look of the plot")
            arguments = [argument for argument in arguments if argument is not refused]
