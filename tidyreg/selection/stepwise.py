"""`step`: add and drop terms for as long as the AIC falls."""

import copy
import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base.arguments import match_arg
from tidyreg.base.rounding import r_round
from tidyreg.base.sequences import one_number
from tidyreg.errors import ArgumentError, DataError
from tidyreg.formulas.terms import updated_formula
from tidyreg.generalised.model import GeneralisedModel
from tidyreg.models.accessors import require_fit
from tidyreg.models.inference import deviance, extractAIC
from tidyreg.models.linear import LinearModel
from tidyreg.models.tables import AnovaTable, number_frame
from tidyreg.models.updating import refit
from tidyreg.printing.frames import frame_lines
from tidyreg.printing.numbers import format_numbers
from tidyreg.selection import scopes
from tidyreg.selection.scopes import TermSet
from tidyreg.selection.single_terms import Rules, additions, deletions


def step(
    object: Any,
    scope: Any = None,
    scale: float = 0,
    direction: str | None = None,
    trace: float = 1,
    *,
    steps: int = 1000,
    k: float = 2,
    test: str = "none",
) -> Any:
    """R's `step`: choose the terms of an `lm` or `glm` by AIC, one change at a time.

    Parameters
    ----------
    scope
        The largest model as a formula, in which `.` is the starting one; or a dict with a "lower"
        and an "upper" formula or fit. Without it, the starting model is the largest.
    direction
        "both", "backward" or "forward". The default is "both" with a scope and else "backward".
    trace
        0 prints nothing.
    steps
        The most changes to make.
    scale, k, test
        As for `drop1`. The test is only shown; it does not steer the search.

    Returns
    -------
    The chosen fit, whose field `anova` lists the steps. If missing values would give two models
    different rows, it is an error.

    Examples
    --------
    >>> fit = step(lm("mpg ~ 1", data("mtcars")), "~ wt + hp + drat", trace=0)
    >>> rprint(fit.anova)
      Step Df  Deviance Resid. Df Resid. Dev       AIC
    1      NA        NA        31  1126.0472 115.94345
    2 + wt -1 847.72525        30   278.3219  73.21736
    3 + hp -1  83.27418        29   195.0478  63.84027
    """
    fit = start = require_fit("step", object)
    if direction is None:
        direction = "backward" if scope is None else "both"
    direction = match_arg("direction", direction, ("both", "backward", "forward"))
    rules, shows = Rules.checked(start, scale, test, k), one_number(trace, "trace") > 0
    search = _Search(start, *_bounds(start, scope), direction, rules, shows)
    path = [search.visit("", start)]
    while len(path) <= one_number(steps, "steps") and (change := search.best_change(fit)):
        fit = search.changed(fit, change)
        row = search.visit(change, fit)
        if row[-1] >= path[-1][-1] + 1e-7:
            break
        path.append(row)
    fit = copy.copy(fit)
    fit.call = start.call.updated(formula=fit.terms.node)
    vars(fit)["anova"] = _path_table(path, "Cp" if rules.scale else "AIC")
    return fit


def stepAIC(
    object: Any,
    scope: Any = None,
    scale: float = 0,
    direction: str | None = None,
    trace: float = 1,
    *,
    steps: int = 1000,
    k: float = 2,
) -> Any:
    """MASS's `stepAIC`: the search of `step`. The field `anova` also names the two end models.

    >>> formula(stepAIC(lm("mpg ~ wt + hp + qsec", data("mtcars")), trace=0))
    mpg ~ wt + hp
    """
    start = require_fit("stepAIC", object)
    fit = step(start, scope, scale, direction, trace, steps=steps, k=k)
    heading = ["Stepwise Model Path ", "Analysis of Deviance Table", ""]
    heading += ["Initial Model:", repr(start.terms.formula), ""]
    heading += ["Final Model:", repr(fit.terms.formula), "", ""]
    fit.anova = StepPath(heading, fit.anova.assign(Df=fit.anova["Df"].abs()))
    return fit


class StepPath(AnovaTable):
    """The steps of `stepAIC`."""

    def __repr__(self) -> str:
        numbers = self.frame.iloc[:, 1:].items()
        cells = {name: np.where(x.isna(), "", format_numbers(x.to_numpy())) for name, x in numbers}
        return "\n".join([*self.heading, *frame_lines(self.frame.assign(**cells))])


def _bounds(fit: LinearModel, scope: Any) -> tuple[TermSet | None, TermSet | None]:
    if scope is None:
        return None, scopes.term_set(fit.terms)
    ends = {"upper": scope} if isinstance(scope, str) else scope
    if not (isinstance(ends, Mapping) and ends.keys() <= {"lower", "upper"}):
        raise ArgumentError(
            'scope must be a formula, such as "~ . + x" or formula(fit), '
            'or a dict with the keys "lower" and "upper".'
        )
    lower, upper = (ends.get(end) for end in ("lower", "upper"))
    return (
        None if lower is None else scopes.formula_terms(fit, lower),
        None if upper is None else scopes.formula_terms(fit, upper),
    )


@dataclass(frozen=True, eq=False)
class _Search:
    start: LinearModel
    lower: TermSet | None
    upper: TermSet | None
    direction: str
    rules: Rules
    shows: bool

    def visit(self, change: str, fit: LinearModel) -> tuple[str, float, float, float]:
        """Announce a model, and give its change, residual df, deviance and criterion."""
        scale = 0 if isinstance(fit, GeneralisedModel) else self.rules.scale
        used, criterion = extractAIC(fit, scale, self.rules.k)
        if not (change or math.isfinite(criterion)):
            problem = "not defined" if math.isnan(criterion) else "infinite"
            raise DataError(f"AIC is {problem} for this model, so step() cannot proceed.")
        if self.shows:
            title = "\nStep" if change else "Start"
            [shown] = format_numbers(r_round(criterion, 2))
            print(f"{title}:  AIC={shown}\n{fit.terms.formula!r}\n")
        return change, fit.n - used, deviance(fit), criterion

    def best_change(self, fit: LinearModel) -> str | None:
        """Such as "- x". A term that adds nothing to the others goes first, with no table."""
        model = scopes.term_set(fit.terms)
        leaving = scopes.droppable(model, self.lower or {})
        joining = {} if self.upper is None else scopes.addable(model, self.upper)
        tables, changes = [], ["<none>"]
        if leaving and self.direction != "forward":
            tables.append(deletions(fit, leaving, self.rules))
            changes += [f"- {label}" for label in leaving.values()]
            if len(idle := np.flatnonzero(tables[0]["Df"] == 0)):
                return changes[idle[-1]]
        if joining and self.direction != "backward":
            design = scopes.widened(fit, joining, self.start)
            tables.append(additions(fit, joining, self.rules, design))
            changes += [f"+ {label}" for label in joining.values()]
        if not tables:
            return None
        table = {
            name: np.concatenate([column, *(later[name][1:] for later in tables[1:])])
            for name, column in tables[0].items()
        }
        # Equivalent changes differ by rounding error only, and then the first should win.
        criterion = table["Cp" if "Cp" in table else "AIC"]
        order = np.argsort(criterion.round(9), kind="stable")
        order = order[table["Df"][order] != 0]
        if self.shows:
            print(AnovaTable([], number_frame(table, changes).iloc[order]))
        return changes[order[0]] if order[0] else None

    def changed(self, fit: LinearModel, change: str) -> LinearModel:
        formula = updated_formula(fit.terms.formula, f"~ . {change}")
        scope, contrasts = scopes.sources(self.start, formula)
        found = refit(fit, formula, scope, self.start.call, contrasts=contrasts or None)
        scopes.check_same_rows(fit.frame, found.frame)
        return found


def _path_table(path: list[tuple[str, float, float, float]], name: str) -> pd.DataFrame:
    changes, df, left, criteria = zip(*path, strict=True)
    columns = {
        "Step": changes,
        "Df": (steps := np.diff(df, prepend=np.nan)),
        "Deviance": np.abs(np.diff(left, prepend=np.nan)) * (steps != 0),
        "Resid. Df": df,
        "Resid. Dev": left,
        name: criteria,
    }
    return pd.DataFrame(columns)
