"""Errors, crashes, time limits, plots and causes, in real processes."""

import base64
import os
import subprocess
import sys
import time

import pytest

from tests.oracle import needs_r
from tidyreg.errors import LessonError
from tidyreg.lessons import Pair
from tidyreg.lessons.causes import Causes
from tidyreg.lessons.outcomes import Outcome
from tidyreg.lessons.python_cells import ask_cell, cell_worker, run_cell
from tidyreg.lessons.r_blocks import r_worker, run_block
from tidyreg.lessons.results import verdict_on
from tidyreg.lessons.worker import Worker

posix = pytest.mark.skipif(os.name != "posix", reason="looks at processes with ps")


def ends_soon(pid):
    for _ in range(200):
        state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True).stdout
        if state.strip()[:1] in (b"", b"Z"):
            return True
        time.sleep(0.05)
    return False


def is_png(picture):
    return base64.b64decode(picture).startswith(b"\x89PNG")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a lesson's é")
    (folder / "helper.py").write_text("answer = 42")
    (folder / "json.py").write_text("raise SystemExit('this is not the standard library')")
    (folder / ".Rprofile").write_text("cat('Welcome'); options(digits = 3); profile <- 1\n")
    return folder


@pytest.fixture(scope="module")
def python(folder):
    with cell_worker(folder, 120) as worker:
        yield worker


@pytest.fixture(scope="module")
def r(folder):
    with r_worker(folder, 120) as worker:
        yield worker


@pytest.mark.parametrize(
    ("code", "output", "error"),
    [
        ("1\nx = 2\nif x: x\nx\n3;", "[1] 1\n[1] 2\n", None),
        ("import helper, os; helper.answer; os.path.exists('json.py')", "[1] 42\n[1] TRUE\n", None),
        ("import os; _ = os.system('echo child'); print('é', end='')", "child\né", None),
        ("import pickle\nclass A: pass\nlen(pickle.dumps(A())) > 0", "[1] TRUE\n", None),
        ("1\nint('x')\n2", "[1] 1\n", "'x'\n  line 2: int('x')"),
        ("raise SystemExit(3)", "", "SystemExit: 3"),
        ("input()", "", "EOFError"),
        ("%matplotlib inline", "", "SyntaxError"),
    ],
)
def test_a_cell(code, output, error, python):
    outcome = ask_cell(python, code)
    assert outcome.output == output
    assert error in outcome.error if error else outcome.error is None


def test_warnings_are_messages_each_time(python):
    for _ in range(2):
        outcome = ask_cell(python, "from tidyreg.errors import warn; warn('careful')")
        assert (outcome.output, outcome.messages) == ("", ["Warning: careful"])


def test_python_plots(python):
    cells = {
        "import matplotlib.pyplot as plt\nplt.plot([1])\nplt.show()\nplt.hist([1])": 2,
        "import pandas as pd, plotnine as p9\nd = pd.DataFrame({'x': [1, 2]})\nd.hist()": 1,
        "p = p9.ggplot(d, p9.aes('x', 'x')) + p9.geom_point()": 0,
        "p\np | p": 2,
        "plt.Figure()": 1,
        "figure, axes = plt.subplots()\naxes.boxplot([1, 2])": 1,
        "figure": 1,
    }
    for code, count in cells.items():
        outcome = ask_cell(python, code)
        assert (outcome.output, outcome.error, len(outcome.pictures)) == ("", None, count), code
        assert all(map(is_png, outcome.pictures))


@posix
def test_python_goes_on_after_a_hang_and_leaves_nothing_behind(tmp_path):
    with cell_worker(tmp_path, 120) as worker:
        ask_cell(worker, "import os, subprocess; x = 5")
        pids = ask_cell(worker, "print(os.getpid(), subprocess.Popen(['sleep', '300']).pid)").output
        worker.time_limit = 0.5
        hung = ask_cell(worker, "while True: pass")
        assert verdict_on(None, None, hung) == "timed-out"
        assert all(map(ends_soon, pids.split()))
        worker.time_limit = 120
        assert ask_cell(worker, "x").output == "[1] 5\n"
        flood = ask_cell(worker, "while True: print('x' * 1000)")
        assert flood.timed_out
        assert "2,000,000 bytes" in flood.error
        crash = ask_cell(worker, "print('last words'); os._exit(7)")
        assert (crash.output, crash.error) == ("last words\n", "Python ended with exit status 7.")


def test_a_program_that_cannot_start(tmp_path):
    for command in (["no-such-program"], [sys.executable, "-c", "raise SystemExit('why')"]):
        with Worker("It", command, tmp_path, {}) as worker, pytest.raises(LessonError) as raised:
            worker.ask(1)
        assert f"Could not start {command[0]}" in str(raised.value)
    assert "why" in str(raised.value)


@needs_r
@pytest.mark.parametrize(
    ("code", "output", "error"),
    [
        ("pi; ls(); file.exists('json.py')", '[1] 3.141593\n[1] "profile"\n[1] TRUE\n', None),
        ("print.a <- function(x) cat('mine'); structure(1, class = 'a')", "mine", None),
        ("c <- cat <- paste <- function(...) stop(); quote(a)", "a\n", None),
        ("rm(list = ls()); closeAllConnections(); NULL", "NULL\n", None),
        ("sink(tempfile()); 1", "", None),
        ("sink(); 1; stop('é \"q\"\\n'); 2", "[1] 1\n", 'Error: é "q"\n'),
        ("f <- function() f(); f()", "", "Error: "),
        ("", "", None),
    ],
)
def test_an_r_block(code, output, error, r):
    outcome, _ = run_block(r, code)
    assert outcome.output == output
    assert outcome.error.startswith(error) if error else outcome.error is None


@needs_r
def test_r_messages_and_digits(r):
    outcome, record = run_block(r, "message('m'); warning('w'); options(digits = 4)")
    assert (outcome.output, outcome.messages, record.digits) == ("", ["m", "Warning: w"], 7)
    assert run_block(r, "pi")[1].digits == 4


@needs_r
def test_r_plots(r, folder):
    blocks = [
        ("par(mfrow = c(1, 2))", 0),
        ("for (i in 1:3) plot(i)", 2),
        ("abline(h = 3)", 1),
        ("x <- strwidth('a'); par(mfrow = c(1, 1))", 0),
        ("hist(1:5); invisible(dev.off()); plot(1)", 2),
        ("pdf(tempfile()); plot(1); invisible(dev.off())", 0),
        ("for (i in 1:2) { grid::grid.newpage(); grid::grid.rect() }", 2),
        ("x <- 1", 0),
    ]
    for code, count in blocks:
        outcome, record = run_block(r, code)
        assert (outcome.error, record.plots, len(outcome.pictures)) == (None, count, count), code
        assert all(map(is_png, outcome.pictures))
    assert not list(folder.glob("*.pdf"))


@needs_r
@posix
def test_r_goes_on_after_a_hang_and_a_crash(tmp_path):
    with r_worker(tmp_path, 120) as worker:
        pid, scratch = run_block(worker, "x <- 5; cat(Sys.getpid(), tempdir())")[0].output.split()
        worker.time_limit = 0.5
        hung, record = run_block(worker, "Sys.sleep(300)")
        assert verdict_on(hung, record, Outcome()) == "timed-out"
        assert ends_soon(pid)
        assert not os.path.exists(scratch)
        worker.time_limit = 120
        assert verdict_on(*run_block(worker, "quit()"), Outcome()) == "r-error"
        assert run_block(worker, "x")[0].output == "[1] 5\n"


def test_first_causes_and_knock_on_effects():
    cells = [
        ("import pandas as pd; from tidyreg import lm; d = pd.DataFrame({'x': [1, 2]})", None),
        ("a = 1\nb = 1 / 0\nc = 2", None),  # 2
        ("e = c + 1", 2),
        ("e", 2),
        ("a.oops", None),
        ("d['z'] = oops", None),  # 6
        ("lm('z ~ x', data=d)", 6),
        ("d['other']", None),
        ("b = 3", None),
        ("b.oops", None),
        (None, None),  # 11
        ("my_k", 11),
        ("d['w']", 11),
        ("from no_such_module import *", None),  # 14
        ("anything", 14),
    ]
    causes, namespace = Causes(), {}
    for number, (code, cause) in enumerate(cells, 1):
        outcome = code and run_cell(code, namespace)
        pair = Pair("my.k <- 2\nd$w = 3", code)
        assert causes.follow_python(number, pair, outcome) == cause, code


def test_knock_on_effects_in_r():
    blocks = [
        ("my.x <- read.csv('gone')", "cannot open the connection", None),
        ("y <- my.x", "object 'my.x' not found", 1),
        ("y", "object 'y' not found", 1),
        ("z", "object 'z' not found", None),
        ("library(gone)", "there is no package called 'gone'", None),
        ("f()", 'could not find function "f"', 5),
    ]
    causes = Causes()
    for number, (code, error, cause) in enumerate(blocks, 1):
        assert causes.follow_r(number, Pair(code, ""), Outcome(error=error)) == cause, code


def test_autoprint_in_ipython(tmp_path):
    pytest.importorskip("IPython")
    cell = "import pandas as pd\n1 / 3\nNone\npd.DataFrame({'x': [2]})"
    script = (
        "from IPython import InteractiveShell\n"
        "shell = InteractiveShell.instance()\n"
        "shell.run_cell('from tidyreg.lessons import autoprint; autoprint(); autoprint()')\n"
        f"shell.run_cell({cell!r})"
    )
    environment = os.environ | {"IPYTHONDIR": str(tmp_path)}
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, env=environment)
    assert b"[1] 0.3333333" in done.stdout
    assert b"  x\n1 2" in done.stdout
    assert b"NULL" not in done.stdout
