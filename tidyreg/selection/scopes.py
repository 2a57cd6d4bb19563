"""Which terms may leave or join a model, and the models that result."""

from collections import ChainMap
from collections.abc import Iterable
from typing import Any

from tidyreg.base.scope import Scope, caller_variables
from tidyreg.errors import ArgumentError, DataError, UnsupportedError
from tidyreg.formulas.design import Design
from tidyreg.formulas.frame import ModelFrame
from tidyreg.formulas.terms import Terms, terms_of, updated_formula
from tidyreg.models.linear import LinearModel, prepare

TermSet = dict[frozenset[str], str]
"""The labels of some terms, by their variables: `a:b` and `b:a` are one term."""

_DESIGN_ARGUMENTS = ("subset", "weights", "offset", "na_action", "contrasts")


def term_set(terms: Terms) -> TermSet:
    variables = (frozenset(terms.labels[position] for position in term) for term in terms.terms)
    return dict(zip(variables, terms.term_labels, strict=True))


def is_formula(scope: Any) -> bool:
    return isinstance(scope, LinearModel) or (isinstance(scope, str) and "~" in scope)


def formula_terms(fit: LinearModel, scope: Any) -> TermSet:
    """The terms of a formula, in which `.` is what the fit has; or those of another fit."""
    text = scope.terms.formula if isinstance(scope, LinearModel) else scope
    return term_set(terms_of(updated_formula(fit.terms.formula, text)))


def labelled_terms(scope: Any) -> TermSet:
    """The terms that a label, or each of a list of labels, names."""
    found: TermSet = {}
    for label in scope if isinstance(scope, Iterable) and not isinstance(scope, str) else [scope]:
        named = term_set(terms_of(f"~ {label}")) if isinstance(label, str) else {}
        if len(named) != 1:
            raise ArgumentError(
                f'scope must be a formula, such as "~ . + x", or labels of terms; not {label!r}.'
            )
        found |= dict.fromkeys(named, str(label))
    return found


def droppable(model: TermSet, lower: TermSet) -> TermSet:
    """The terms beyond `lower` that are no margin of another such term."""
    if missing := _beyond(lower, model):
        raise ArgumentError(f"The lower scope has terms that the model lacks: {_listed(missing)}.")
    free = _beyond(model, lower)
    return {term: label for term, label in free.items() if not any(term < other for other in free)}


def addable(model: TermSet, upper: TermSet) -> TermSet:
    """The terms of `upper` that the model lacks, though it has their margins."""
    if missing := _beyond(model, upper):
        raise ArgumentError(
            f"The upper scope lacks terms of the model: {_listed(missing)}. "
            'Begin it with "~ . +" to include them.'
        )
    free = _beyond(upper, model)
    return {term: label for term, label in free.items() if not any(other < term for other in free)}


def _beyond(terms: TermSet, others: TermSet) -> TermSet:
    return {term: label for term, label in terms.items() if term not in others}


def _listed(terms: TermSet) -> str:
    return ", ".join(terms.values())


def sources(start: LinearModel, formula: str) -> tuple[Scope, dict[str, Any]]:
    """The variables of a fit, and those of its contrasts that apply to another formula."""
    kept, terms = start.frame.scope, terms_of(formula)
    names = {terms.names[position] for position in terms.used}
    asked = start.arguments.get("contrasts", {})
    scope = Scope(kept.data, ChainMap(kept.used, dict(caller_variables())))
    return scope, {name: choice for name, choice in asked.items() if name in names}


def widened(fit: LinearModel, added: TermSet, start: LinearModel) -> Design:
    """The design with more terms. `start` is the fit itself, or the one that it came from."""
    formula = updated_formula(fit.terms.formula, "~ . + " + " + ".join(added.values()))
    scope, contrasts = sources(start, formula)
    given = {name: fit.arguments[name] for name in _DESIGN_ARGUMENTS if name in fit.arguments}
    frame, design = prepare(formula, scope, **given | {"contrasts": contrasts})
    check_same_rows(fit.frame, frame)
    old, new = _widths(fit.design), _widths(design)
    for term, label in term_set(fit.terms).items():
        if old[term] != new[term]:
            raise UnsupportedError(
                f"The terms to add would change how {label} is coded, since the model lacks one "
                "of its margins. Compare two fits with anova(), or narrow the scope."
            )
    return design


def _widths(design: Design) -> dict[frozenset[str], int]:
    pairs = zip(term_set(design.layout.terms), design.layout.spans, strict=True)
    return {term: span.stop - span.start for term, span in pairs}


def check_same_rows(old: ModelFrame, new: ModelFrame) -> None:
    if len(old) != len(new):
        names = ", ".join(sorted(set(old.terms.names) ^ set(new.terms.names)))
        raise DataError(
            f"The number of rows in use has changed from {len(old)} to {len(new)}, so the models "
            f"cannot be compared. Remove the rows with missing values first (see {names})."
        )
