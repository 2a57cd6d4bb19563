"""`drop1` and `add1`: a model beside those that differ from it by one term."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from tidyreg.base.arguments import match_arg
from tidyreg.base.sequences import one_number
from tidyreg.base.vectors import Floats
from tidyreg.errors import ArgumentError, warn
from tidyreg.formulas.design import Design
from tidyreg.generalised.deviances import score_statistic
from tidyreg.generalised.model import GeneralisedModel
from tidyreg.models.accessors import require_fit
from tidyreg.models.inference import extractAIC
from tidyreg.models.linear import LinearModel
from tidyreg.models.tables import AnovaTable, number_frame
from tidyreg.printing.numbers import format_numbers
from tidyreg.random.distributions import pchisq, pf
from tidyreg.selection import scopes
from tidyreg.selection.scopes import TermSet
from tidyreg.selection.submodels import Submodel, Submodels

Table = dict[str, Floats]
"""Columns by name. The first row is the model as it stands, and each other row a change."""


def drop1(
    object: Any, scope: Any = None, scale: float = 0, test: str = "none", k: float = 2
) -> AnovaTable:
    """R's `drop1`: the fit of an `lm` or `glm` without each term in turn.

    Parameters
    ----------
    scope
        A formula or a list of term labels. Without it, every term that no interaction contains.
    scale
        A known error variance or dispersion. With it an `lm` is judged by Mallows' Cp.
    test
        "none", "F" or "Chisq"; for a `glm` also "LRT" or "Rao".
    k
        The penalty for each coefficient: 2 for AIC, the log of the number of rows for BIC.

    Examples
    --------
    >>> drop1(lm("mpg ~ wt * hp + qsec", data("mtcars")))
    Single term deletions
    <BLANKLINE>
    Model:
    mpg ~ wt * hp + qsec
           Df Sum of Sq    RSS    AIC
    <none>              121.04 52.573
    qsec    1     8.720 129.76 52.799
    wt:hp   1    65.018 186.06 64.331
    """
    fit = require_fit("drop1", object)
    rules, model = Rules.checked(fit, scale, test, k), scopes.term_set(fit.terms)
    if scope is None:
        terms = scopes.droppable(model, {})
    elif scopes.is_formula(scope):
        terms = scopes.formula_terms(fit, scope)
    else:
        terms = scopes.labelled_terms(scope)
    if strangers := [label for term, label in terms.items() if term not in model]:
        raise ArgumentError(f"scope has terms that the model lacks: {', '.join(strangers)}.")
    return _report("deletions", fit, terms, rules, deletions(fit, terms, rules))


def add1(
    object: Any, scope: Any = None, scale: float = 0, test: str = "none", k: float = 2
) -> AnovaTable:
    """R's `add1`: the fit of an `lm` or `glm` with each further term in turn.

    `scope` is the largest model, in which `.` is the present one, or a list of term labels. An
    interaction is tried only once its margins are in. A term whose missing values would change
    the rows in use is an error. The other arguments are those of `drop1`.

    >>> add1(lm("mpg ~ wt", data("mtcars")), "~ . + hp * qsec")
    Single term additions
    <BLANKLINE>
    Model:
    mpg ~ wt
           Df Sum of Sq    RSS    AIC
    <none>              278.32 73.217
    hp      1    83.274 195.05 63.840
    qsec    1    82.858 195.46 63.908
    """
    fit = require_fit("add1", object)
    rules = Rules.checked(fit, scale, test, k)
    if scopes.is_formula(scope):
        terms = scopes.addable(scopes.term_set(fit.terms), scopes.formula_terms(fit, scope))
    else:
        terms = {} if scope is None else scopes.labelled_terms(scope)
    if not terms:
        raise ArgumentError('There are no terms in scope to add. Give some, as in "~ . + x".')
    table = additions(fit, terms, rules, scopes.widened(fit, terms, fit))
    return _report("additions", fit, terms, rules, table)


@dataclass(frozen=True)
class Rules:
    """How models are compared."""

    scale: float
    test: str
    k: float

    @classmethod
    def checked(cls, fit: LinearModel, scale: Any, test: Any, k: Any) -> "Rules":
        more = ("LRT", "Rao") if isinstance(fit, GeneralisedModel) else ()
        test = match_arg("test", test, ("none", "Chisq", "F", *more))
        if (scale := one_number(0 if scale is None else scale, "scale")) < 0:
            raise ArgumentError(f"scale is a variance, so it cannot be {scale:g}.")
        return cls(scale, test, one_number(k, "k"))


def _report(title: str, fit: LinearModel, terms: TermSet, rules: Rules, table: Table) -> AnovaTable:
    heading = [f"Single term {title}", "", "Model:", repr(fit.terms.formula)]
    if rules.scale:
        heading += ["", f"scale:  {format_numbers(rules.scale)[0]} ", ""]
    return AnovaTable(heading, number_frame(table, ["<none>", *terms.values()]))


def _numbers(design: Design, terms: TermSet) -> list[int]:
    known = {term: i for i, term in enumerate(scopes.term_set(design.layout.terms), 1)}
    return [known[term] for term in terms]


def deletions(fit: LinearModel, terms: TermSet, rules: Rules) -> Table:
    models = Submodels(fit, fit.design)
    changed = [models.without([number]) for number in _numbers(fit.design, terms)]
    return _compared(models, [models.without([]), *changed], rules, adding=False)


def additions(fit: LinearModel, terms: TermSet, rules: Rules, design: Design) -> Table:
    """`design` has the fit's terms and the new ones."""
    models = Submodels(fit, design)
    new = set(_numbers(design, terms)) - set(_numbers(design, scopes.term_set(fit.terms)))
    changed = [models.without(new - {number}) for number in _numbers(design, terms)]
    return _compared(models, [models.without(new), *changed], rules, adding=True)


def _compared(models: Submodels, found: list[Submodel], rules: Rules, adding: bool) -> Table:
    fit, sign = models.fit, 1 if adding else -1
    ranks, left = np.array([(model.rank, model.deviance) for model in found], float).T
    df = sign * (ranks - ranks[0]) + 0.0
    df[0] = np.nan
    left[df == 0] = left[0]
    gains = sign * (left[0] - left) + 0 * df
    with np.errstate(all="ignore"):
        misfit = _misfit(fit, left, rules.scale)
        criterion, scaled = misfit + rules.k * ranks, np.maximum(sign * (misfit[0] - misfit), 0)
        table = {"Df": df}
        if isinstance(fit, GeneralisedModel):
            table["Deviance"] = left
            if not fit.family.is_quasi:
                table["AIC"] = criterion - criterion[0] + extractAIC(fit, k=rules.k)[1]
        else:
            table |= {"Sum of Sq": gains, "RSS": left, "Cp" if rules.scale else "AIC": criterion}
        tested = np.where(df > 0, df, np.nan)
        if rules.test == "F":
            if isinstance(fit, GeneralisedModel) and fit.family.has_known_dispersion:
                warn(f"F test assumes 'quasi{fit.family.family}' family")
            error, error_df = (left, fit.df_residual - df) if adding else (left[0], fit.df_residual)
            f = np.maximum(gains, 0) / tested / (error / error_df)
            table |= {"F value": f, "Pr(>F)": pf(f, tested, error_df, lower_tail=False)}
        elif rules.test != "none":
            if isinstance(fit, GeneralisedModel):
                name, scaled = _glm_statistic(models, found, rules, adding, scaled)
                table[name] = scaled + 0 * df
            table["Pr(>Chi)"] = pchisq(scaled, tested, lower_tail=False)
    return table


def _misfit(fit: LinearModel, deviances: Floats, scale: float) -> Floats:
    """Minus twice the log-likelihood, but for a constant."""
    rows = fit.design.rows
    if isinstance(fit, GeneralisedModel) and fit.family.family != "gaussian":
        return deviances / (scale or fit.variance)
    return deviances / scale - rows if scale else rows * np.log(deviances / rows)


def _glm_statistic(
    models: Submodels, found: list[Submodel], rules: Rules, adding: bool, ratios: Floats
) -> tuple[str, Floats]:
    fit: Any = models.fit
    dispersion = rules.scale or fit.variance
    if rules.test != "Rao":
        return "LRT" if dispersion == 1 else "scaled dev.", ratios
    pairs = ((found[0], model) if adding else (model, found[0]) for model in found[1:])
    scores = [score_statistic(fit.problem, a.estimate, models.chosen(b)) for a, b in pairs]
    return "Rao score" if dispersion == 1 else "scaled Rao sc.", np.array([0, *scores]) / dispersion
