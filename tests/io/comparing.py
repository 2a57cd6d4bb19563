"""Value by value comparison of what we read with what R reads.

python -m tests.io.comparing     compares every data set of the installed R packages
"""

import json
import tempfile
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.testing import assert_allclose

from tests.oracle import ask_r
from tidyreg import load, readRDS
from tidyreg.base import marks
from tidyreg.base.vectors import as_double, kind
from tidyreg.errors import RWarning

DESCRIBE = Path(__file__).with_name("describe.R").read_text(encoding="utf-8")

# Most packages keep their data sets in one database, from which each is saved as a file.
PACKAGE_FILES = """
unlist(lapply(given$packages, function(package) {
  folder <- system.file("data", package = package)
  files <- list.files(folder, "[.](rda|rdata|rds)$", full.names = TRUE, ignore.case = TRUE)
  if (file.exists(file.path(folder, "Rdata.rdb"))) {
    lazyLoad(file.path(folder, "Rdata"), holder <- new.env())
    for (name in ls(holder)) {
      files <- c(files, tempfile(paste0(package, "-", name, "-"), given$folder, ".rda"))
      save(list = name, envir = holder, file = tail(files, 1), compression_level = 1)
    }
  }
  files
}))
"""


def package_files(packages, folder):
    return ask_r(PACKAGE_FILES, {"packages": packages, "folder": str(folder)}) or []


def described_by_r(paths):
    code = DESCRIBE + "jsonlite::toJSON(lapply(given, describe_file), auto_unbox = TRUE,"
    return json.loads(ask_r(code + ' na = "null", null = "null")[1]', list(map(str, paths)))[0])


def assert_same_file(path, expected):
    with warnings.catch_warnings(action="ignore", category=RWarning):
        objects = {"object": readRDS(path)} if str(path).endswith(".rds") else load(path)
    convertible = [name for name in expected if '"kind": "other"' not in json.dumps(expected[name])]
    assert list(objects) == convertible
    for name, value in objects.items():
        assert_same(value, expected[name])


def assert_same(value, r):
    match r["kind"]:
        case "NULL":
            assert value is None
        case "list":
            items = value.values() if isinstance(value, dict) else value
            for item, expected in zip(items, r["items"], strict=True):
                assert_same(item, expected)
            assert all(name in value for name in r["names"] if name)
        case "frame":
            assert_same_frame(value, r)
        case _:
            assert_same_array(value, r)


def assert_same_frame(frame, r):
    assert r["names"] is None or frame.columns.tolist() == r["names"]
    assert marks.row_names(frame.index) == r["rows"]
    assert (frame.attrs.get(marks.CLASS) == "tibble") == r["tibble"]
    for (name, column), expected in zip(frame.items(), r["columns"], strict=True):
        assert_same_values(column, expected)
        coding = frame.attrs.get(marks.CONTRASTS, {}).get(name, {}).get("coding")
        if isinstance(coding, list):
            assert np.ravel(coding).tolist() == floats(expected["contrasts"]).tolist()
        else:
            assert coding == expected.get("contrasts")


def assert_same_array(value, r):
    if isinstance(value, pd.DataFrame):
        axes = value.axes
        columns = [column for _, column in value.items()]
        elements = pd.concat(columns) if columns else pd.Series([], dtype=float)
    elif isinstance(value, pd.Series):
        axes = [value.index.unique(level) for level in range(value.index.nlevels)]
        axes = axes if len(axes) > 1 else [value.index]
        elements = value.iloc[np.arange(len(value)).reshape(r["dim"]).ravel("F")]
    else:
        axes = [pd.RangeIndex(size) for size in value.shape]
        elements = value.ravel("F") if value.ndim > 1 else value
        elements = pd.Series(elements, dtype=elements.dtype)
    assert [len(axis) for axis in axes] == r["dim"]
    assert (getattr(value, "attrs", {}).get(marks.CLASS) == "table") == r["table"]
    if r["times"]:
        assert_allclose(as_double(pd.array(axes[0])), floats(r["times"]), rtol=1e-9)
    for axis, labels in list(zip(axes, r["labels"], strict=False))[bool(r["times"]) :]:
        assert listed(axis) == labels or (not labels and isinstance(axis, pd.RangeIndex))
    assert_same_values(elements, r["elements"])


def assert_same_values(column, r):
    values = column.array
    match r["type"]:
        case "list":
            for item, expected in zip(values, r["values"], strict=True):
                assert_same(item, expected)
        case "factor":
            assert values.categories.tolist() == [n if n is not None else "NA" for n in r["levels"]]
            assert values.ordered == r["ordered"]
            assert (values.codes + 1).tolist() == [code or 0 for code in r["values"]]
        case "character":
            assert column.dtype == "str"
            assert listed(values) == r["values"]
        case "time":
            assert str(values.tz) == r["zone"] or not r["zone"]
            assert_allclose(as_double(values), floats(r["values"]), rtol=0, atol=1e-6)
        case "complex" | "raw":
            np.testing.assert_array_equal(column.to_numpy().real, floats(r["values"]))
        case "difftime":
            assert_allclose(as_double(values), floats(r["values"]), rtol=1e-9)
        case _:
            assert kind(values) == r["type"]
            np.testing.assert_array_equal(as_double(values), floats(r["values"]))


def floats(texts):
    return np.array([np.nan if text is None else float(text) for text in texts])


def listed(values):
    return [item if isinstance(item, str) else None for item in values.tolist()]


def compare_installed():
    compared = failed = 0
    for package in ask_r("unique(data(package = .packages(TRUE))$results[, 1])"):
        with tempfile.TemporaryDirectory() as folder:
            paths = package_files([package], folder)
            for path, expected in zip(paths, described_by_r(paths), strict=True):
                compared += 1
                try:
                    assert_same_file(path, expected)
                except Exception as error:
                    failed += 1
                    print(f"{path}: {error!r:.300}", flush=True)
    print(f"{compared} files compared, {failed} differ")


if __name__ == "__main__":
    compare_installed()
