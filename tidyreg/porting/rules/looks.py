"""Settings that change how a plot looks and not what it says."""

import re
from collections.abc import Callable

from tidyreg.porting.code import Code, Gap
from tidyreg.porting.rulebook import Arguments
from tidyreg.porting.scope import Scope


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
