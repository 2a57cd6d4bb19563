"""Real R, for the tests that compare with it."""

import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"
IN_CI = bool(os.environ.get("CI"))

needs_r = pytest.mark.skipif(not (IN_CI or shutil.which("Rscript")), reason="needs Rscript")
needs_shared = pytest.mark.skipif(not (IN_CI or SHARED.is_dir()), reason="needs ../shared")


def run_r(code, cwd=None):
    """What the code prints, in the locale that tidyreg mirrors."""
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "script.R")
        script.write_text(f"options(useFancyQuotes = FALSE)\n{code}\n", encoding="utf-8")
        done = subprocess.run(
            ["Rscript", "--vanilla", str(script)],
            capture_output=True,
            cwd=cwd,
            encoding="utf-8",
            env=os.environ | {"LC_ALL": "en_US.UTF-8", "TZ": "UTC"},
        )
    assert done.returncode == 0, done.stderr
    assert "Setting LC_" not in done.stderr, "R needs the en_US.UTF-8 locale"
    return done.stdout


def ask_r(code, given=None, cwd=None):
    """The value of the code, through JSON at full precision. It sees `given` as nested lists."""
    with tempfile.TemporaryDirectory() as folder:
        question, answer = Path(folder, "given.json"), Path(folder, "answer.json")
        question.write_text(json.dumps(given), encoding="utf-8")
        run_r(
            f'given <- jsonlite::read_json("{question.as_posix()}")\n'
            f"answer <- local({{\n{code}\n}})\n"
            f'jsonlite::write_json(answer, "{answer.as_posix()}",'
            ' digits = I(17), na = "null", null = "null")',
            cwd,
        )
        return json.loads(answer.read_text(encoding="utf-8"))
