"""`aov`: a linear model that is shown by its terms, not by its coefficients."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base.calls import Call
from tidyreg.base.scope import Scope, snapshot
from tidyreg.base.vectors import Floats
from tidyreg.checks.coefficients import coefci
from tidyreg.errors import ArgumentError, UnsupportedError
from tidyreg.formulas.terms import sides
from tidyreg.generalised.model import GeneralisedModel
from tidyreg.models.accessors import coef
from tidyreg.models.inference import confint, vcov
from tidyreg.models.linear import LinearModel
from tidyreg.models.tables import AnovaTable, number_frame
from tidyreg.printing.aov import fit_text, summary_text, table_lines
from tidyreg.printing.numbers import EPSILON
from tidyreg.printing.summaries import summary
from tidyreg.random.distributions import pf
from tidyreg.selection.submodels import small_factor
from tidyreg.syntax import tree


def aov(
    formula: Any,
    data: Any = None,
    *,
    contrasts: Mapping[str, Any] | None = None,
    subset: Any = None,
    weights: Any = None,
    na_action: str = "na.omit",
    offset: Any = None,
) -> "VarianceModel":
    """R's `aov`: fit an analysis of variance with one error stratum.

    It takes the arguments of `lm`, or a fit that `lm` made. The result works wherever an `lm`
    does, but `summary` gives the table of sequential sums of squares, and `TukeyHSD` takes it.

    >>> summary(aov("weight ~ group", data("PlantGrowth")))
                Df Sum Sq Mean Sq F value Pr(>F)
    group        2  3.766  1.8832   4.846 0.0159 *
    Residuals   27 10.492  0.3886
    ---
    Signif. codes:  0 '***' 0.001 '**' 0.01 '*' 0.05 '.' 0.1 ' ' 1
    """
    arguments = {
        "contrasts": contrasts,
        "subset": subset,
        "weights": weights,
        "na_action": None if na_action == "na.omit" else na_action,
        "offset": offset,
    }
    call = Call.capture("aov", formula=formula, data=data, **arguments)
    given = {name: snapshot(value) for name, value in arguments.items() if value is not None}
    if isinstance(fit := formula, LinearModel) and not isinstance(fit, GeneralisedModel):
        if given or data is not None:
            raise ArgumentError("aov() of a fit takes no other arguments. Give it the formula.")
        return VarianceModel(call, fit.frame, fit.design, fit.response, fit.solution, fit.arguments)
    if any(tree.called_name(node) == "Error" for node in tree.walk(sides(formula)[1])):
        raise UnsupportedError(
            "aov() does not fit Error() strata. Where every treatment varies within subjects, "
            "as in randomised blocks, make the subject a factor among the terms: y ~ subject + x."
        )
    return VarianceModel.fit(call, formula, Scope.of_caller(data), **given)


class VarianceModel(LinearModel):
    """What `aov` returns: a linear model with other printouts."""

    def __repr__(self) -> str:
        return fit_text(self)

    def sources(self, intercept: bool = False) -> tuple[list[str], Floats, Floats]:
        """The names, degrees of freedom and sums of squares of the terms and residuals.

        Those with no degrees of freedom are left out.
        """
        names = ["(Intercept)", *self.terms.term_labels, "Residuals"]
        terms = self.assign[self.solution.kept]
        df = np.bincount(terms, minlength=len(names)).astype(float)
        squares = np.bincount(terms, self.solution.effects**2, len(names)).astype(float)
        df[0], df[-1], squares[-1] = df[0] * intercept, self.df_residual, self.rss
        shown = np.flatnonzero(df)
        return [names[row] for row in shown], df[shown], squares[shown]

    @property
    def is_balanced(self) -> bool:
        """Whether the columns of the model matrix are orthogonal."""
        sizes = np.abs(small_factor(self.solution))
        own = sizes[np.arange(self.rank), self.solution.kept].sum()
        return sizes.sum() - own <= EPSILON**0.5 * own


@coef.register(VarianceModel)
def _coef(object: VarianceModel, complete: bool = False) -> pd.Series:
    return coef.dispatch(LinearModel)(object, complete)


@vcov.register(VarianceModel)
def _vcov(object: VarianceModel, complete: bool = False) -> pd.DataFrame:
    return vcov.dispatch(LinearModel)(object, complete)


@confint.register(VarianceModel)
def _confint(object: VarianceModel, parm: Any = None, level: float = 0.95) -> pd.DataFrame:
    return coefci(object, parm, level)


@dataclass(eq=False, repr=False)
class StratumTable(AnovaTable):
    """R pads the row names of this table, to leave room for the intercept."""

    label_width: int = 0

    def __repr__(self) -> str:
        return "\n".join(table_lines(self))


@dataclass(eq=False, repr=False)
class VarianceSummary:
    """The summary of an `aov`. As in R it is a list of one table, so `summary(fit)[0]` is that."""

    table: StratumTable
    fit: VarianceModel

    def __repr__(self) -> str:
        return summary_text(self)

    def __getitem__(self, key: int) -> StratumTable:
        if not isinstance(key, int):
            raise ArgumentError(f"The table is the first item: write summary(fit)[0][{key!r}].")
        return [self.table][key]


@summary.register(VarianceModel)
def _summary(object: VarianceModel, intercept: bool = False) -> VarianceSummary:
    names, df, squares = object.sources(intercept)
    columns = {"Df": df, "Sum Sq": squares, "Mean Sq": (means := squares / df)}
    if object.df_residual:
        with np.errstate(all="ignore"):
            f = np.append(means[:-1] / means[-1], np.nan)
        columns |= {"F value": f, "Pr(>F)": pf(f, df, df[-1], lower_tail=False)}
    width = len("(Intercept)") * object.design.intercept
    return VarianceSummary(StratumTable([], number_frame(columns, names), None, width), object)
