"""What `load` and `readRDS` give, where a printout cannot show it."""

import datetime
import gzip
import pickle
import sys

import numpy as np
import pyreadr
import pytest
from numpy.testing import assert_allclose
from pandas.testing import assert_frame_equal

from tests.recorded import DATA
from tidyreg import coef, data, lm, load, readRDS
from tidyreg.errors import ArgumentError, FileError, RWarning, TidyregError, UnsupportedError
from tidyreg.io import bundled

FILES = DATA / "r-files"


def d(name, **arguments):
    return load(FILES / f"{name}.rda", **arguments)["d"]


@pytest.mark.parametrize(
    ("name", "dtype"),
    [
        ("altrep_intseq", "int64"),
        ("na_integer", "Int64"),
        ("na_logical", "boolean"),
        ("na_character_all", "str"),
        ("factor_all_na", "category"),
        ("date_idate", "datetime64[s]"),
        ("posixct_utc", "datetime64[us, UTC]"),
        ("posixct_zone", "datetime64[us, America/New_York]"),
        ("posixlt_column", "datetime64[us, UTC]"),
        ("difftime", "timedelta64[us]"),
        ("integer64", "Int64"),
        ("scaled_column", "float64"),
    ],
)
def test_type_of_last_column(name, dtype):
    assert str(d(name).dtypes.iloc[-1]) == dtype


def test_rows_count_from_zero():
    assert d("rownames_integer").index.tolist() == [4, 1, 3]
    assert d("rownames_integer_two").index.tolist() == [1, 4]
    assert d("altrep_rownames").index.tolist() == ["2001", "2002", "2003"]


def test_labels_and_units_are_kept():
    labelled = {"v": {"label": "Q1", "labels": {"No": 1, "Yes": 2}}}
    assert d("haven_labelled").attrs["r_attributes"] == labelled
    assert d("difftime").attrs["r_attributes"] == {"t": {"units": "hours"}}
    assert d("difftime")["t"][0] == datetime.timedelta(minutes=90)


def test_unmarked_text_is_in_the_encoding_that_the_file_names(tmp_path):
    contents = gzip.decompress((FILES / "utf8_unmarked_v3.rda").read_bytes())
    contents = contents.replace(b"\5UTF-8", b"\6CP1251").replace("é".encode(), b"\xe4\xe0")
    (tmp_path / "windows.rda").write_bytes(contents)
    assert load(tmp_path / "windows.rda")["d"]["s"][0] == "cafда"


def test_missing_doubles_do_not_upset_numpy():
    assert np.isnan((d("na_nan")["x"].to_numpy() + 1)[1])


def test_time_series_keep_their_times():
    assert d("ts").index.tolist() == [2000.25, 2000.5, 2000.75, 2001]
    assert d("mts").loc[2001, "b"] == 5


def test_wide_matrix_column_is_spread_with_a_warning():
    with pytest.warns(RWarning, match="'v' holds a table, and became 'v.1', 'v.2'"):
        frame = d("matrix_column")
    assert frame.columns.tolist() == ["x", "v.1", "v.2"]
    with pytest.raises(TidyregError, match="no column named 'v'"):
        lm("x ~ v", data=frame)


@pytest.mark.parametrize(
    ("kind", "name"),
    [
        ("function", "fn"),
        ("bytecode", "fn"),
        ("lm", "fit"),
        ("glm", "fit"),
        ("environment", "env"),
        ("s4", "s4"),
    ],
)
def test_only_the_object_with_no_equivalent_is_refused(kind, name):
    with pytest.warns(RWarning, match=f"'{name}' in .*workspace_{kind}"):
        objects = load(FILES / f"workspace_{kind}.rda")
    assert list(objects) == ["a", "z"]
    with pytest.raises(UnsupportedError, match=f"'{name}'.*no Python equivalent"):
        pickle.loads(pickle.dumps(objects))[name]


def test_mistakes():
    with pytest.raises(FileError, match=r"readRDS\(\)"):
        load(FILES / "format_zstd.rds")
    with pytest.raises(FileError, match=r"load\(\)"):
        readRDS(FILES / "ts.rda")
    with pytest.raises(FileError, match=r"read_csv\(\)"):
        load(DATA / "csv/clean.csv")
    with pytest.raises(FileError, match=r"Did you mean 'tibble\.rda'"):
        load(FILES / "tible.rda")
    with pytest.raises(FileError, match="Cannot open"):
        load(FILES)
    with pytest.raises(FileError, match="no file"):
        load(FILES / "ts.rda.d" / "ts.rda")
    with pytest.raises(ArgumentError, match="path or a URL"):
        load(3)
    with pytest.raises(ArgumentError, match="engine"):
        d("ts", engine="rdata")


@pytest.mark.parametrize(
    "path",
    [
        *(FILES / f"{name}.rda" for name in ("format_xz_v2", "na_logical", "utf8", "tibble")),
        *(bundled("data") / f"datasets/{name}.rda" for name in ("mtcars", "iris", "airquality")),
        bundled("data") / "ggplot2/economics.rda",
    ],
    ids=lambda path: path.stem,
)
def test_pyreadr_agrees_on_plain_frames(path):
    ours, theirs = load(path), load(path, engine="pyreadr")
    assert list(ours) == list(theirs)
    for name in ours:
        assert_frame_equal(ours[name], theirs[name], check_dtype=False, check_exact=True)
        assert not (theirs[name].dtypes == "object").any()


def test_pyreadr_engine_reads_rds_and_reports_failure(monkeypatch):
    assert readRDS(FILES / "format_zstd.rds", engine="pyreadr")["f"].tolist()[0] == "high"
    with pytest.raises(FileError, match=r"pyreadr cannot read .*altrep_factor_levels"):
        d("altrep_factor_levels", engine="pyreadr")
    monkeypatch.setitem(sys.modules, "pyreadr", None)
    with pytest.raises(UnsupportedError, match=r"tidyreg\[pyreadr\]"):
        d("ts", engine="pyreadr")


def test_frames_from_pyreadr_itself_fit_correctly():
    theirs = pyreadr.read_r(bundled("data") / "datasets/airquality.rda")["airquality"]
    assert theirs["Ozone"].dtype == object
    fits = [lm("Ozone ~ Solar.R + Wind", data=frame) for frame in (theirs, data("airquality"))]
    assert_allclose(*map(coef, fits))
