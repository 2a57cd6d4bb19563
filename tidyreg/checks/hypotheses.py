"""Wald tests of linear restrictions on the coefficients."""

import re
from typing import Any

import numpy as np

from tidyreg.base.arguments import match_arg
from tidyreg.base.operators import as_matrix, is_matrix
from tidyreg.base.vectors import Floats, as_vector, kind, numeric
from tidyreg.checks.coefficients import covariances
from tidyreg.checks.sandwiches import vcovHC
from tidyreg.errors import ArgumentError, DataError
from tidyreg.generalised.model import GeneralisedModel
from tidyreg.models.accessors import require_fit
from tidyreg.models.linear import LinearModel
from tidyreg.models.tables import AnovaTable, number_frame
from tidyreg.random.distributions import pchisq, pf
from tidyreg.syntax import deparse
from tidyreg.syntax.numbers import number_text


class HypothesisTable(AnovaTable):
    """What `linearHypothesis` returns. Each restriction has a row in `restrictions`."""

    restrictions: dict[str, Any]


def linearHypothesis(
    model: Any,
    hypothesis_matrix: Any,
    rhs: Any = None,
    test: str | None = None,
    vcov_: Any = None,
    *,
    white_adjust: bool | str = False,
    vcov: Any = None,
) -> HypothesisTable:
    """car's `linearHypothesis`: a table that tests restrictions on an `lm` or `glm` jointly.

    Parameters
    ----------
    hypothesis_matrix, rhs
        Equations such as `["wt = 0", "2 * hp = qsec"]`; or a row of weights for each restriction,
        and what they add up to, which is 0 by default.
    test
        "F", the default for an `lm`, or "Chisq", the default for a `glm`.
    vcov_, white_adjust
        A covariance matrix or a function of the fit, for which `vcov` is short; or one of "hc0" to
        "hc4" for a robust one, where True is "hc3".

    Examples
    --------
    >>> fit = lm("mpg ~ wt + hp + qsec", data("mtcars"))
    >>> rprint(linearHypothesis(fit, ["hp = 0", "qsec = 0"])["F"].iloc[1], digits=5)
    [1] 6.9423
    """
    fit = require_fit("linearHypothesis", model)
    is_glm, given = isinstance(fit, GeneralisedModel), vcov if vcov_ is None else vcov_
    test = match_arg("test", test or ("Chisq" if is_glm else "F"), ("F", "Chisq"))
    if white_adjust:
        if is_glm or given is not None:
            raise ArgumentError("white_adjust is for an lm, and takes the place of vcov_.")
        choice = "hc3" if white_adjust is True else white_adjust
        choice = match_arg("white_adjust", choice, [f"hc{number}" for number in range(5)])
        given = vcovHC(fit, type=choice.upper())
    names, matrix = fit.design.layout.names, full_covariance(fit, given)
    weights, targets = _restrictions(hypothesis_matrix, rhs, list(names))
    gaps, spread = weights @ fit.solution.coefficients - targets, weights @ matrix @ weights.T
    chisq, q, df = float(gaps @ np.linalg.solve(spread, gaps)), len(gaps), fit.df_residual
    columns: dict[str, Any] = {"Res.Df": [df + q, df], "Df": [np.nan, q]}
    if given is None and not is_glm:
        rss, extra = fit.solution.rss, chisq * fit.variance
        columns = {"Res.Df": [df + q, df], "RSS": [rss + extra, rss]} | columns
        columns["Sum of Sq"] = [np.nan, extra]
    columns |= {name: [np.nan, value] for name, value in wald_test(test, chisq, q, df).items()}
    equations = [_equation_text(*row, list(names)) for row in zip(weights, targets, strict=True)]
    sides = [" ".join(text.rpartition("=")[0].split()) for text in equations]
    if re.search("[-+*/]", "".join(names)) and isinstance(np.ravel(hypothesis_matrix)[0], str):
        # With such names car shows the equations much as they were typed.
        equations = [re.sub(r"(?<=\S)=(?=\S)", " = ", text) for text in np.ravel(hypothesis_matrix)]
    heading = ["", "Linear hypothesis test:", *equations, "", "Model 1: restricted model"]
    heading += [f"Model 2: {deparse(fit.terms.node, 60)}", ""]
    heading += [] if given is None else ["Note: Coefficient covariance matrix supplied.", ""]
    table = HypothesisTable(heading, number_frame(columns, ["1", "2"]))
    errors = np.sqrt(spread.diagonal())
    table.restrictions = {
        "term": sides,
        "null.value": targets,
        "estimate": gaps,
        "std.error": errors,
    }
    return table


def full_covariance(fit: LinearModel, given: Any) -> Floats:
    """The covariances of all the coefficients: the fit's own, those given, or a function's."""
    if fit.rank < fit.design.width:
        raise DataError("there are aliased coefficients in the model. Drop the redundant terms.")
    positions, matrix = covariances(fit, given, {})
    if len(positions) < fit.rank or not np.isfinite(matrix).all():
        raise DataError("The test needs a finite covariance for every coefficient.")
    return matrix


def wald_test(test: str, chisq: Any, restrictions: Any, df: Any) -> dict[str, Any]:
    """The columns of the statistic and its p-value."""
    if test == "F":
        ratio = chisq / restrictions
        return {"F": ratio, "Pr(>F)": pf(ratio, restrictions, df, lower_tail=False)}
    return {"Chisq": chisq, "Pr(>Chisq)": pchisq(chisq, restrictions, lower_tail=False)}


def _restrictions(given: Any, rhs: Any, names: list[str]) -> tuple[Floats, Floats]:
    if is_matrix(given) or np.ndim(given) == 2:
        weights = as_matrix(given if is_matrix(given) else np.array(given, float))
    elif kind(vector := as_vector(given, "hypothesis_matrix")) == "character":
        rows = np.array([_equation(str(text), names) for text in vector]).reshape(
            -1, len(names) + 1
        )
        if rhs is not None and any("=" in text for text in vector):
            raise ArgumentError("Give the right-hand sides in the equations or as rhs, not both.")
        weights, rhs = rows[:, :-1], 0 - rows[:, -1] if rhs is None else rhs
    else:
        weights = numeric(vector, "hypothesis_matrix")[None]
    targets = np.zeros(len(weights)) if rhs is None else numeric(np.ravel(rhs), "rhs")
    if weights.shape != (len(targets), len(names)) or not np.isfinite(weights).all():
        raise ArgumentError(f"Each restriction needs {len(names)} weights and one value in rhs.")
    if not len(weights) or np.linalg.matrix_rank(weights) < len(weights):
        raise ArgumentError("The restrictions are empty, or some follow from the others.")
    return weights, targets


def _equation(text: str, names: list[str]) -> Floats:
    """The weights of the coefficients and then the constant, with all moved to the left side."""
    places = {name.replace(" ", ""): place for place, name in enumerate(names)}
    known = "|".join(map(re.escape, sorted(places, key=len, reverse=True)))
    term = re.compile(rf"(=?)([-+]?)(?:(\d+\.?\d*|\.\d+)\*?)?({known})?(?=[-+=]|$)")
    row, side, rest = np.zeros(len(names) + 1), 1, "".join(text.split())
    while rest:
        found = term.match(rest)
        if not found or not (found[3] or found[4]) or (found[1] and side < 0):
            raise ArgumentError(
                f'The hypothesis "{text}" is not well formed. It must be a linear equation in '
                f"{', '.join(names)}."
            )
        side = -1 if found[1] else side
        row[places.get(found[4], -1)] += side * float(found[2] + (found[3] or "1"))
        rest = rest[found.end() :]
    return row


def _equation_text(weights: Floats, target: float, names: list[str]) -> str:
    """car spaces out every sign, even that of an exponent."""
    text = "".join(
        "-+"[int(weight > 0)] + " " + f"{number_text(abs(weight))} " * int(abs(weight) != 1) + name
        for weight, name in zip(weights, names, strict=True)
        if weight
    )
    text = f"{text.removeprefix('+')} = {number_text(target)}"
    return re.sub(r" *- *", " - ", re.sub(r"\+ *", "  + ", text)).strip()
