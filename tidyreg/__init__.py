"""R's regression numbers, names and printouts, with pandas in and out.

    from tidyreg import *           models, tests, tidy verbs, base plots, data and R's vocabulary
    from tidyreg.ggplot2 import *   ggplot2
    from tidyreg.lessons import compare
    from tidyreg.porting import port

Start with `help(lm)` and `data()`. Names are R's, with `_` for `.`, and `rprint` prints any value
as R would.
"""

from tidyreg import (
    base,
    broom,
    checks,
    formulas,
    generalised,
    graphics,
    htests,
    io,
    models,
    printing,
    random,
    selection,
    smoothers,
)
from tidyreg.base import *
from tidyreg.base.functions import FUNCTIONS as _FUNCTIONS
from tidyreg.broom import *
from tidyreg.checks import *
from tidyreg.formulas import *
from tidyreg.generalised import *
from tidyreg.graphics import *
from tidyreg.htests import *
from tidyreg.io import *
from tidyreg.models import *
from tidyreg.printing import *
from tidyreg.random import *
from tidyreg.selection import *
from tidyreg.smoothers import *

__version__ = "0.1.0"

__all__: list[str] = []
__all__ += base.__all__
__all__ += broom.__all__
__all__ += checks.__all__
__all__ += formulas.__all__
__all__ += generalised.__all__
__all__ += graphics.__all__
__all__ += htests.__all__
__all__ += io.__all__
__all__ += models.__all__
__all__ += printing.__all__
__all__ += random.__all__
__all__ += selection.__all__
__all__ += smoothers.__all__

# Formulas and aes() call these same functions, as in `weights="1 / fitted(fit)^2"`.
_FUNCTIONS.update(
    (name, getattr(package, name))
    for package in (base, formulas, models, random)
    for name in package.__all__
    if name not in ("lm", "options", "set_seed", "update")
)
