import io
import json
import subprocess
import sys

import pandas as pd
import pytest

import tidyreg
from tests.oracle import SHARED, needs_shared
from tests.recorded import CASES, DATA, read_cases
from tidyreg.cli import main


def test_prints_rs_summary():
    recorded = next(case for case in read_cases(CASES / "lm.toml") if case["name"] == "summary")
    command = [sys.executable, "-m", "tidyreg", "lm", "mpg ~ hp", "mtcars"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert [line.rstrip() for line in printed.splitlines()] == recorded["output"].splitlines()


@needs_shared
def test_a_real_file(capsys):
    assert (
        main(["lm", "anxiety_score ~ screen_time", str(SHARED / "data/lessons/mentalh.rda")]) == 0
    )
    printed = capsys.readouterr().out
    assert "(Intercept)  5.59230" in printed
    assert "screen_time  0.13178" in printed


def test_tables(capsys):
    def run(*arguments):
        assert main(["lm", "mpg ~ wt", "mtcars", "--table", *arguments]) == 0
        return capsys.readouterr().out

    estimates = pd.read_csv(io.StringIO(run("tidy", "--format", "csv", "--weights", "cyl")))
    assert estimates["estimate"].tolist() == pytest.approx([35.4976, -4.9086], abs=1e-4)
    rows = json.loads(run("anova", "--format", "json"))
    assert (rows[1]["term"], rows[1]["df"], rows[1]["p.value"]) == ("Residuals", 30, None)
    assert "Volvo 142E" in run("augment")
    assert "nobs" in run("glance").splitlines()[1]


def test_family(capsys):
    assert main(["lm", "am ~ wt + hp", "mtcars", "--family", "binomial"]) == 0
    printed = capsys.readouterr().out
    assert "glm(formula = am ~ wt + hp, family = binomial, data = mtcars)" in printed
    assert "Residual deviance: 10.059  on 29  degrees of freedom" in printed


def test_a_plot_replaces_a_file_only_by_force(tmp_path, capsys):
    target = tmp_path / "page.png"
    target.write_text("mine")
    command = ["lm", "mpg ~ wt", "mtcars", "--plot", str(target)]
    assert main(command) == 2
    assert target.read_text() == "mine"
    assert "--force" in capsys.readouterr().err
    assert main([*command, "--force"]) == 0
    assert target.read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["lm", "mpg ~ hpp", "mtcars"], "Did you mean 'hp'?"),
        (["lm", "mpg ~ log(hp", "mtcars"], "is a ')' missing?"),
        (["lm", "mpg ~ hp", "mtcar"], "mtcars"),
        (["lm", "mpg ~ hp", "absent.csv"], "absent.csv"),
        (["lm", "y ~ x", str(DATA / "r-files" / "broken_truncated.rda")], "broken_truncated.rda"),
        (["lm", "mpg ~ main()", "mtcars"], "no function named 'main'"),
        (["lm", "mpg ~ hp"], "DATA"),
        (["lm", "mpg ~ hp", "mtcars", "--format", "csv"], "--table"),
    ],
)
def test_a_mistake_is_one_line(arguments, message, capsys):
    assert main(arguments) == 2
    printed = capsys.readouterr()
    assert printed.out == ""
    assert printed.err.count("\n") == 1
    assert message in printed.err


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [(["--version"], tidyreg.__version__), ([], "examples:"), (["lm", "--help"], "--weights")],
)
def test_help(arguments, shown, capsys):
    with pytest.raises(SystemExit, match="0"):
        main(arguments)
    assert shown in capsys.readouterr().out
