"""Which terms and groups matter: `aov`, `TukeyHSD`, `Anova`, `drop1`, `add1` and `step`."""

from tidyreg.selection.experiments import aov
from tidyreg.selection.marginal import Anova
from tidyreg.selection.ranges import ptukey, qtukey
from tidyreg.selection.single_terms import add1, drop1
from tidyreg.selection.stepwise import step, stepAIC
from tidyreg.selection.tukey import TukeyHSD

__all__ = ["Anova", "TukeyHSD", "add1", "aov", "drop1", "ptukey", "qtukey", "step", "stepAIC"]
