"""The model frame: a formula's variables, evaluated and cut to the rows in use."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from tidyreg.base import marks
from tidyreg.base.arguments import match_arg
from tidyreg.base.evaluate import evaluate
from tidyreg.base.indexing import positions
from tidyreg.base.lazy import lazy
from tidyreg.base.scope import Scope, snapshot
from tidyreg.base.vectors import SECONDS, Floats, Positions, as_double, as_vector, kind, numeric
from tidyreg.errors import ArgumentError, DataError, EvaluationError, warn
from tidyreg.formulas.terms import Terms, has_dot, sides, terms_of
from tidyreg.formulas.variables import Variable
from tidyreg.syntax import tree

NA_ACTIONS = ("na.omit", "na.exclude", "na.fail")


@dataclass(eq=False)
class ModelFrame:
    """`variables` follow `terms.variables`; `extras` may hold "(weights)" and "(offset)".

    `picked` are the rows that `subset` chose, and `complete` those of them with nothing missing.
    Either is None when it leaves nothing out.
    """

    terms: Terms
    variables: list[Variable]
    extras: dict[str, Variable]
    scope: Scope
    source_index: pd.Index
    picked: Positions | None
    complete: Positions | None
    padded_variables: list[Variable] | None  # Under na.exclude: all, with the incomplete rows.

    @property
    def pads(self) -> bool:
        return self.padded_variables is not None

    def __len__(self) -> int:
        return len(self.variables[0].value if self.variables else self.index)

    @lazy
    def padded_index(self) -> pd.Index:
        """The labels of the rows that `subset` chose, incomplete ones too."""
        return self.source_index if self.picked is None else self.source_index.take(self.picked)

    @lazy
    def index(self) -> pd.Index:
        return self.padded_index if self.complete is None else self.padded_index[self.complete]

    def r_index(self, padded: bool = False) -> pd.Index:
        """The labels as R has them: a tibble has none, so there they are the rows' positions."""
        data = self.scope.data
        if data is None or data.attrs.get(marks.CLASS) != "tibble":
            return self.padded_index if padded and self.pads else self.index
        if padded and self.pads:
            return pd.RangeIndex(len(data)) if self.picked is None else pd.Index(self.picked)
        return pd.Index(self.source_rows)

    @property
    def source_rows(self) -> Positions:
        """Where the rows in use stand in the data."""
        rows = np.arange(len(self.source_index)) if self.picked is None else self.picked
        return rows if self.complete is None else rows[self.complete]

    @property
    def dropped(self) -> int:
        return 0 if self.complete is None else len(self.padded_index) - len(self.complete)

    @lazy
    def weights(self) -> Floats | None:
        found = self.extras.get("(weights)")
        return None if found is None else numeric(found.value, "weights")

    @lazy
    def offset(self) -> Floats | None:
        parts = [self.variables[position] for position in self.terms.offsets]
        return total_offset(parts + [self.extras[k] for k in self.extras if k == "(offset)"])

    def pad(self, values: Floats, fill: float = np.nan) -> tuple[Floats, pd.Index]:
        """Values by row with their labels. Under `na.exclude` the dropped rows come back."""
        if not self.pads or self.complete is None:
            return values, self.index
        padded = np.full((len(self.padded_index), *values.shape[1:]), fill, float)
        padded[self.complete] = values
        return padded, self.padded_index

    def series(self, values: Floats) -> pd.Series:
        """One value a row, padded. It takes the array over."""
        return pd.Series(*self.pad(values), copy=False)

    def columns(self, padded: bool = False) -> dict[str, Any]:
        """The variables by name, with one entry for each column of a matrix."""
        found: dict[str, Any] = {}
        for variable in (padded and self.padded_variables) or (
            *self.variables,
            *self.extras.values(),
        ):
            if variable.columns:
                names = (f"{variable.name}.{ending}" for ending in variable.columns)
                found.update(zip(names, variable.value.T, strict=True))
            elif variable.kind == "factor":
                found[variable.name] = variable.value.remove_unused_categories()
            else:
                found[variable.name] = variable.value
        return found

    def to_pandas(self) -> pd.DataFrame:
        return self.mark_as_is(pd.DataFrame(self.columns(), self.index))

    def mark_as_is(self, frame: pd.DataFrame) -> pd.DataFrame:
        pairs = zip(self.terms.names, self.terms.variables, strict=True)
        if wrapped := [name for name, node in pairs if tree.called_name(node) == "I"]:
            frame.attrs[marks.AS_IS] = wrapped
        return frame


def total_offset(parts: list[Variable]) -> Floats | None:
    return np.sum([numeric(part.value, part.name) for part in parts], axis=0) if parts else None


def build_frame(
    formula: str,
    scope: Scope,
    subset: Any = None,
    weights: Any = None,
    offset: Any = None,
    na_action: str = "na.omit",
) -> ModelFrame:
    """Evaluate on all rows, then apply `subset`, then drop the rows with something missing."""
    if not isinstance(formula, str):
        sides(formula)
    na_action = match_arg("na_action", str(na_action).replace("_", "."), NA_ACTIONS)
    dotted = has_dot(formula) and scope.data is not None
    terms = terms_of(formula, tuple(scope.columns) if dotted else None)
    if terms.response_dropped:
        warn("the response appeared on the right-hand side and was dropped")
    values = [evaluate(node, scope) for node in terms.variables]
    variables = list(map(Variable.of, terms.names, values))
    for variable in variables:
        if variable.kind == "difftime" and scope.data is not None:
            stored = scope.data.attrs.get(marks.ATTRIBUTES, {}).get(variable.name, {}).get("units")
            variable.unit = stored if stored in SECONDS else variable.unit
    for name, given in (("(weights)", weights), ("(offset)", offset)):
        if given is not None and (value := _value(given, scope)) is not None:
            variables.append(Variable.of(name, value))
    index = _source_index(variables, values, scope)
    picked = None if subset is None else subset_rows(subset, scope, index)
    if picked is not None:
        variables = [variable.rows(picked) for variable in variables]
        picked = np.maximum(picked, ~picked)
    padded = variables if na_action == "na.exclude" else None
    variables, complete = _complete(variables, na_action)
    extras = {variable.name: variable for variable in variables[len(values) :]}
    frame = ModelFrame(
        terms, variables[: len(values)], extras, scope, index, picked, complete, padded
    )
    if not len(frame):
        raise DataError("The data has no rows." if picked is None else "subset leaves no rows.")
    if frame.weights is not None and frame.weights.min() < 0:
        raise DataError(f"weights cannot be negative, and one is {frame.weights.min():g}.")
    return frame


def _value(given: Any, scope: Scope) -> Any:
    return evaluate(given, scope) if isinstance(given, str) else snapshot(given)


def _source_index(variables: list[Variable], values: list[Any], scope: Scope) -> pd.Index:
    """The data's own labels, or else those of the first Series among the variables."""
    if not variables:
        return pd.RangeIndex(0) if scope.data is None else scope.data.index
    first, rows = variables[0], len(variables[0].value)
    for variable in variables:
        if len(variable.value) != rows:
            raise DataError(
                f"The variables differ in length: '{first.name}' has {rows} values and "
                f"'{variable.name}' has {len(variable.value)}."
            )
    for source in (scope.data, *values, *scope.used.values()):
        if isinstance(source, pd.DataFrame | pd.Series) and len(source.index) == rows:
            return source.index
    return pd.RangeIndex(rows)


def subset_rows(given: Any, scope: Scope, index: pd.Index) -> Positions | None:
    """The positions that a `subset` argument picks; `~position` where it is NA."""
    if (value := _value(given, scope)) is None:
        return None
    if isinstance(value, pd.Index) and value.dtype != bool:
        if (found := index.get_indexer_for(value)).min(initial=0) < 0:
            raise DataError(
                f"subset holds a label that the data lacks: {value.difference(index)[0]}."
            )
        return found
    vector = as_vector(value, "subset")
    if kind(vector) in ("double", "integer") and not _are_row_numbers(
        as_double(vector), len(index)
    ):
        raise ArgumentError(f"The row numbers in subset must run from 1, as in R, to {len(index)}.")
    try:
        return positions(vector, len(index), index)
    except EvaluationError as error:
        raise DataError(f"subset does not fit the data: {error}") from None


def _are_row_numbers(numbers: Floats, rows: int) -> bool:
    return bool(((numbers != 0) & (numbers <= rows)).all())


def _complete(variables: list[Variable], na_action: str) -> tuple[list[Variable], Positions | None]:
    suspects = [variable for variable in variables if not variable.is_clean()]
    if not suspects:
        return variables, None
    missing = [variable.missing() for variable in suspects]
    lacking = np.logical_or.reduce(missing)
    complete = np.flatnonzero(~lacking) if lacking.any() else None
    if complete is not None:
        counts = ((v.name, m.sum()) for v, m in zip(suspects, missing, strict=True) if m.any())
        if na_action == "na.fail" or not len(complete):
            listed = ", ".join(f"{count} in '{name}'" for name, count in counts)
            problem = "na.fail was asked for" if len(complete) else "No row is complete"
            raise DataError(f"{problem}, and there are missing values: {listed}.")
        variables = [variable.rows(complete) for variable in variables]
    for variable in suspects:
        if variable.is_infinite() and (complete is None or variable.rows(complete).is_infinite()):
            raise DataError(f"'{variable.name}' has infinite values, as the log of 0 would give.")
    return variables, complete
