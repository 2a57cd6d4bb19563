"""What only Python can hand to the printers, and values too large to show."""

import pickle

import numpy as np
import pandas as pd
import polars
import pytest

from tidyreg import as_data_frame, as_tibble, format_, options, summary
from tidyreg.errors import LimitError
from tidyreg.printing.render import render
from tidyreg.printing.structure import structure_lines

OMITTED = " [ reached 'max' / getOption(\"max.print\") -- omitted {} ]"


def test_a_tibble_looks_only_at_the_rows_shown():
    values = np.full(1_000_000, "a", object)
    values[10:] = len  # Seen whole, this would be a list column.
    lines = render(as_tibble(pd.DataFrame({"s": values}))).splitlines()
    assert lines[2:4] == ["   <chr>", " 1 a    "]
    assert lines[-1] == "# ℹ 999,990 more rows"


@pytest.mark.parametrize(
    ("value", "omitted"),
    [
        (np.zeros(100_001, int), "2 entries"),
        (np.zeros((2000, 100), int), "1001 rows"),
        (pd.DataFrame(np.zeros((2000, 100), int)), "1001 rows"),
    ],
)
def test_printouts_stop_at_max_print(value, omitted):
    assert render(value).endswith("\n" + OMITTED.format(omitted))


@pytest.mark.parametrize("show", [render, structure_lines])
def test_a_list_that_holds_itself_is_refused(show):
    loop = {}
    loop["again"] = loop
    with pytest.raises(LimitError, match="holds itself"):
        show(loop)


def test_digits_last_only_for_the_call():
    class Result:
        def __repr__(self):
            return f"digits {options()['digits']}"

    assert render(Result(), digits=3) == "digits 3"
    assert options()["digits"] == 7


def test_polars_values_print_like_pandas_ones():
    columns = {"x": [1.5, None], "s": ["a", "b"]}
    assert render(polars.DataFrame(columns)) == render(pd.DataFrame(columns))
    assert render([polars.DataFrame(columns)]) == render([pd.DataFrame(columns)])
    assert render(polars.Series(columns["x"])) == "[1] 1.5  NA"


def test_values_that_r_lacks_fall_back_to_their_repr():
    assert render(10**400) == repr(10**400)
    assert render(np.array([1j])) == f"[[1]]\n{np.complex128(1j)!r}\n"


def test_conversions_leave_the_original_alone():
    frame = pd.DataFrame({"x": [1]}, index=["a"])
    converted = as_tibble(frame, rownames="id")
    as_data_frame(converted)
    assert (frame.attrs, frame.columns.tolist(), frame.index.tolist()) == ({}, ["x"], ["a"])
    assert render(converted).startswith("# A tibble")


def test_a_summary_pickles_and_computes_like_a_series():
    result = summary([1, 2, 6])
    assert repr(pickle.loads(pickle.dumps(result))) == repr(result)
    assert type(result * 2) is pd.Series
    assert render(result[["Min.", "Mean"]]) == "Min. Mean \n   1    3 "


def test_format_keeps_the_index_of_a_series():
    assert format_(pd.Series([1.5, 10], [7, 3])).to_dict() == {7: " 1.5", 3: "10.0"}
