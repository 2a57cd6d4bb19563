import json
import os
import shutil
import subprocess
import sys
import time

import pytest

from tests.lessons.test_format import FORMAT_1
from tests.lessons.test_running import ends_soon, posix
from tests.oracle import needs_r
from tidyreg.errors import TidyregError
from tidyreg.lessons import Lesson, Pair, commands, compare, r_blocks, read_lesson, write_lesson
from tidyreg.lessons.commands import compare_command, vignettes_command
from tidyreg.lessons.model import Record, fingerprints


@pytest.fixture
def no_r(monkeypatch):
    monkeypatch.setattr(r_blocks, "has_r", lambda: False)


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    shutil.copy(FORMAT_1, tmp_path / "lesson.md")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_a_recorded_lesson_needs_no_r(no_r, here, capsys):
    assert compare_command(["lesson.md", "-o", "report.html", "--json", "report.json"]) == 1
    records = json.loads((here / "report.json").read_text())
    verdicts = [record["verdict"] for record in records]
    assert verdicts == ["same", "same", "same", "not-ported", "ran", "r-error"]
    assert list(records[1].items())[:5] == [
        ("r", "round(coef(fit)[2], 2)"),
        ("python", "coef(fit).iloc[1]"),
        ("r_output", "   wt\n-5.34\n"),
        ("python_output", "[1] -5.344472\n"),
        ("verdict", "same"),
    ]
    out, progress = capsys.readouterr()
    assert "   2  same        round(coef(fit)[2], 2)\n" in progress
    assert "R's recorded output: 3 same, 1 ran, 1 not-ported, 1 r-error" in out
    assert "not-ported: plot(mtcars$wt, mtcars$mpg)\n      it is drawn by hand" in out
    assert "<title>Lesson format 1" in (here / "report.html").read_text("utf-8")
    assert (here / "lesson.md").read_bytes() == FORMAT_1.read_bytes()


@needs_r
def test_recording(here, capsys):
    path = here / "new.md"
    pairs = [Pair("cat(readLines('n.txt'))", "1"), Pair("stop('on purpose')", "1 / 0")]
    write_lesson(Lesson(pairs), path)
    (here / "n.txt").write_text("1\n")
    assert compare_command(["new.md", "--record", "-q"]) == 0
    assert capsys.readouterr().err == ""
    assert [pair.record.output for pair in read_lesson(path).pairs] == ["1\n", ""]
    assert sorted(os.listdir()) == ["lesson.md", "n.txt", "new.md"]

    (here / "n.txt").write_text("2\n")
    live = compare(path)
    assert (live.ok, live.tally) == (False, {"different": 1, "r-error": 1})
    assert "R has 2 where Python has 1." in repr(live)
    assert "record is out of date: R now prints something else for pair 1" in repr(live)


def test_python_that_stands_alone_counts_only_if_it_fails():
    pairs = [Pair(None, "1"), Pair(None, "x = 1 / 0"), Pair("1", "x")]
    pairs[2].record = Record(fingerprints(pairs)[2], "[1] 1\n")
    comparison = compare(Lesson(pairs), recorded=True)
    assert [(r.verdict, r.cause) for r in comparison.results] == [("failed", None), ("failed", 1)]
    assert "It spoils 1 more." in repr(comparison)


@pytest.mark.parametrize(
    ("argv", "words"),
    [
        ("gone.md", "Cannot read 'gone.md'"),
        ("prose.md", "nothing to compare"),
        ("bare.md", "line 1 has no recorded output. Install R.*tidyreg compare bare.md --record"),
        ("stale.md", "is stale"),
        ("lesson.md -o prose.md", "exists already"),
        ("lesson.md --json lesson.md --force", "the lesson itself"),
        ("lesson.md -o a --json ./a", "cannot both"),
        ("lesson.md -o gone/a.html", "no folder"),
        ("lesson.md -o . --force", "is a folder"),
        ("lesson.md --time-limit 0", "time limit"),
        ("lesson.md --time-limit nan", "time limit"),
        ("lesson.ipynb --record", "only into a paired lesson's .md"),
    ],
)
def test_mistakes_are_refused_before_anything_runs(argv, words, no_r, here):
    (here / "prose.md").write_text("Only prose")
    (here / "bare.md").write_text("```r\n1\n```")
    (here / "stale.md").write_text(FORMAT_1.read_text("utf-8").replace("digits = 3", "digits = 4"))
    write_lesson(read_lesson(FORMAT_1), here / "lesson.ipynb")
    before = {path: path.read_bytes() for path in here.iterdir()}
    with pytest.raises(TidyregError, match=words):
        compare_command(argv.split())
    assert {path: path.read_bytes() for path in here.iterdir()} == before


@posix
def test_a_killed_command_leaves_no_process(here):
    hang = (
        "import os, pathlib, time\npathlib.Path('pid').write_text(str(os.getpid()))\ntime.sleep(99)"
    )
    pairs = [Pair("1", hang)]
    pairs[0].record = Record(fingerprints(pairs)[0])
    write_lesson(Lesson(pairs), "hang.md")
    script = "from tidyreg.lessons.commands import *; compare_command(['hang.md', '--recorded'])"
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    with subprocess.Popen([sys.executable, "-c", script], env=environment) as command:
        while command.poll() is None and not ((here / "pid").exists() and os.path.getsize("pid")):
            time.sleep(0.05)
        command.terminate()
    assert ends_soon((here / "pid").read_text())


def test_vignettes_are_copied_as_notebooks(here, monkeypatch):
    (here / "README.md").write_text("Not a lesson")
    monkeypatch.setattr(commands, "bundled", lambda _: here)
    assert vignettes_command(["out/deep"]) == 0
    assert os.listdir("out/deep") == ["lesson.ipynb"]
    copied = read_lesson("out/deep/lesson.ipynb")
    assert [p.record for p in copied.pairs] == [p.record for p in read_lesson(FORMAT_1).pairs]
    with pytest.raises(TidyregError, match="--force"):
        vignettes_command(["out/deep"])
    assert vignettes_command(["out/deep", "--force"]) == 0
    with pytest.raises(TidyregError, match="Cannot make the folder"):
        vignettes_command(["README.md"])
