"""Every recorded case prints what R printed."""

import contextlib
import runpy
import warnings

import pytest

import tidyreg
from tests.oracle import SHARED, needs_shared
from tests.recorded import CASES, DATA, as_script, read_cases
from tidyreg.errors import RWarning, TidyregError


def collect(paths):
    return [
        pytest.param(case, id=f"{path.stem}/{case['name']}")
        for path in paths
        for case in read_cases(path)
    ]


def data_sets(names, taken):
    found = {}
    for name in set(names) - set(taken):
        with contextlib.suppress(TidyregError):
            found[name] = tidyreg.data(name)
    return found


def show(value):
    if value is not None:
        tidyreg.rprint(value)


def lines(text):
    return [line.rstrip().replace("NaN", " NA") for line in text.strip("\n").splitlines()]


@pytest.fixture
def check(tmp_path, capsys):
    def run(case):
        script = tmp_path / "case.py"
        script.write_text(as_script(case["python"]), encoding="utf-8")
        failure = pytest.raises(TidyregError) if "error" in case else contextlib.nullcontext()
        with warnings.catch_warnings(record=True) as caught, failure as raised:
            warnings.simplefilter("always", RWarning)
            runpy.run_path(str(script), {"_show": show, "_data_sets": data_sets})
        for word in case.get("error", []):
            assert word in str(raised.value)
        for word in case.get("warning", []):
            assert word in " ".join(str(warning.message) for warning in caught)
        if "error" not in case:
            assert lines(capsys.readouterr().out) == lines(case["output"])

    return run


@pytest.mark.parametrize("case", collect(sorted(CASES.glob("*.toml"))))
def test_case(case, check, monkeypatch):
    monkeypatch.chdir(DATA)
    check(case)


@needs_shared
def test_the_figures_of_the_course_pages(check, monkeypatch):
    monkeypatch.chdir(SHARED / "data")
    defaults = tidyreg.options()
    for case in read_cases(SHARED / "conformance" / "lessons.toml"):
        tidyreg.options(**defaults)
        check(case)
