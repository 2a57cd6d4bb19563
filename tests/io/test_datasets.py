"""The bundled data sets, and `read_data`."""

import pytest

from tests.oracle import ask_r, needs_r
from tests.recorded import DATA
from tidyreg import data
from tidyreg.errors import ArgumentError, DataError, FileError
from tidyreg.io import bundled, read_data
from tidyreg.io.datasets import catalogue


def test_every_listed_set_loads_and_is_credited():
    listing = data()
    credits = (bundled("data") / "README.md").read_text(encoding="utf-8")
    assert listing["Title"].str.len().min() > 5
    for package, name, _ in listing.itertuples(index=False):
        assert len(data(name, package))
        assert f"`{package}/`" in credits


def test_folder_is_small_and_fully_listed():
    paths = list(bundled("data").glob("*/*"))
    assert sum(path.stat().st_size for path in paths) < 3e6
    assert {bundled("data") / entry["file"] for entry in catalogue()} == set(paths)
    assert len({str(path).lower() for path in paths}) == len(paths)


@needs_r
def test_sets_are_those_of_the_installed_packages():
    entries = [entry for entry in catalogue() if entry["package"] != "Ecdat"]
    code = """vapply(given, function(e) identical(
      get(load(e$file)), get(e$name, getNamespaceInfo(e$package, "lazydata"))), NA)"""
    assert ask_r(code, entries, bundled("data")) == [True] * len(entries)


def test_each_call_gives_a_fresh_copy():
    changed = data("cars")
    changed.loc[0, "speed"] = -1
    assert data("cars").loc[0, "speed"] == 4


def test_package_chooses_between_namesakes():
    assert "bill_length_mm" in data("penguins")
    assert "bill_len" in data("penguins", package="datasets")
    assert "bill_len" in data("datasets::penguins")
    assert len(data("Cigarette", "Ecdat")["state"].cat.categories) == 48


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("boston",), "Did you mean 'Boston'"),
        (("cats", "ISLR"), "no data set 'cats' in the package 'ISLR'"),
        (("cats", "AER"), "MASS.*not of 'AER'"),
        (("../datasets/cars",), "no data set"),
        ((3,), "name in quotes"),
    ],
)
def test_unknown_set(arguments, words):
    with pytest.raises(ArgumentError, match=words):
        data(*arguments)


@pytest.mark.parametrize(
    ("source", "shape"),
    [
        ("state.x77", (50, 8)),
        ("csv/clean.csv", (9, 3)),
        ("r-files/tibble.rda", (3, 2)),
        ("r-files/format_zstd.rds", (3, 4)),
        ("r-files/workspace_glm.rda:z", (2, 1)),
    ],
)
def test_read_data(source, shape, monkeypatch):
    monkeypatch.chdir(DATA)
    assert read_data(source).shape == shape


@pytest.mark.parametrize(
    ("source", "error", "words"),
    [
        ("r-files/workspace_lm.rda", DataError, "several data frames: a, z.*workspace_lm.rda:a"),
        ("r-files/workspace_two.rda:q", DataError, "nothing named 'q'"),
        ("r-files/ts.rda", DataError, "no data frame, only: d"),
        ("Nile", DataError, "not a data frame"),
        ("absent.csv", FileError, "no file 'absent.csv'"),
        ("mtcar", ArgumentError, "mtcars"),
    ],
)
def test_read_data_mistakes(source, error, words, monkeypatch):
    monkeypatch.chdir(DATA)
    with pytest.raises(error, match=words):
        read_data(source)
