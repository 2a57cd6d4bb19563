"""Whole lessons, through the command and its worker process."""

import ast
import json
import runpy

import pytest

from tests.oracle import needs_r
from tidyreg.cli import main
from tidyreg.errors import FileError, LessonError
from tidyreg.lessons import Prose, read_lesson
from tidyreg.porting import port
from tidyreg.porting.sources import Chunk, read_source

LESSON = """\
---
title: "Stopping distances"
output: html_document
---

## The fit

```{r setup, include=FALSE}
library(broom)
```

```{r}
# Distance on speed
fit <- lm(dist ~ speed, data = cars)
round(coef(fit), 2)
```

The slope is `r round(coef(fit)[2], 1)` feet, and `r unknown()` is not known.

```{r, eval=FALSE}
stop("never run")
```

```{r}
broken <- (
```

```{r}
mixed <- lmer(dist ~ (1 | speed), cars)
summary(mixed)
nrow(cars)
```
"""

LONG = "a" * 100 + r'"""\n\\n"'


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    path = tmp_path_factory.mktemp("lesson") / "lesson.Rmd"
    path.write_bytes(b"\xef\xbb\xbf" + LESSON.replace("\n", "\r\n").encode())
    return path


def test_a_paired_lesson_keeps_prose_and_order_and_lists_its_gaps(lesson, capsys):
    assert main(["port", str(lesson)]) == 0
    assert capsys.readouterr().out.splitlines()[1:] == [
        "Ported 6 of 10 statements.",
        "Not ported:",
        "  line 18: unknown() has no equivalent here",
        "  line 25: R cannot read this chunk: unexpected end of input",
        "  line 29: lmer() has no equivalent here",
        "  line 30: it needs `mixed` from line 29",
    ]
    ported = read_lesson(lesson.with_suffix(".md"))
    prose = " ".join(block.text for block in ported.blocks if isinstance(block, Prose))
    assert "# Stopping distances" in prose
    assert "The slope is {eval}`paste(round(coef(fit).iloc[1], 1))` feet" in prose
    assert "`r unknown()` (not ported: line 18)" in prose
    imports, _, fit, unrun, *gaps, last = ported.pairs
    assert "from tidyreg import coef, data, lm, paste" in imports.python
    assert fit.python.splitlines()[-2:] == [
        'fit = lm("dist ~ speed", data=cars)',
        "np.round(coef(fit), 2)",
    ]
    assert not unrun.run
    assert [gap.python for gap in gaps] == [None] * 3
    assert gaps[1].r.startswith("mixed <- lmer(")
    assert last.python == "len(cars)"


def test_a_notebook(lesson):
    port(lesson, target := lesson.with_suffix(".ipynb"))
    cells = json.loads(target.read_text(encoding="utf-8"))["cells"]
    assert "".join(cells[-1]["source"]) == "len(cars)"


def test_a_script_runs_to_its_end_and_text_stays_text(tmp_path, capsys):
    source, target = tmp_path / "odd.R", tmp_path / "odd.py"
    source.write_text(
        '#\' Prose with """ and \\\n'
        "# a comment\x0cprint('run')\n"
        "d <- data.frame(`a\"); print('run` = 1, check.names = FALSE)\n"
        "cat(names(d), '{x} \\\\ \"\"\"', '\\n')\n"
        "unknown('\nprint(1)')\n"
        "repeat { }\n"
        "2 + 2\n"
        f"cat(nchar('{LONG}'))\n",
        encoding="utf-8",
    )
    result = port(source, target, time_limit=3)
    assert [line for line, _ in result.gaps] == [5, 7]
    assert "time limit" in result.gaps[1][1]
    ast.parse(target.read_text(encoding="utf-8"))
    runpy.run_path(str(target))
    assert capsys.readouterr().out == 'a"); print(\'run {x} \\ """ \n[1] 4\n107'


def test_mistakes_are_refused_before_anything_runs(lesson, tmp_path):
    taken = tmp_path / "taken.md"
    taken.write_text("mine")
    with pytest.raises(FileError, match="--force"):
        port(lesson, taken)
    assert taken.read_text() == "mine"
    with pytest.raises(LessonError, match=r"\.ipynb"):
        port(lesson, tmp_path / "lesson.html")
    with pytest.raises(LessonError, match=r"\.Rmd"):
        port(taken)
    with pytest.raises(FileError, match=r"missing\.R"):
        port(tmp_path / "missing.R")


def test_which_chunks_run(tmp_path):
    path = tmp_path / "lesson.qmd"
    path.write_text(
        "```{r}\n#| eval: false\n1\n```\n\n```{python}\n2\n```\n\n"
        "1. item\n\n    ```{r, eval = F}\n    3\n    ```\n\n"
        "```{r}\nknitr::opts_chunk$set(eval = FALSE)\n```\n"
        "```{r}\n4\n```\n```{r, eval=TRUE}\n5\n```\n"
    )
    chunks = [part for part in read_source(path).parts if isinstance(part, Chunk)]
    assert [(chunk.code.strip()[0], chunk.run) for chunk in chunks] == [
        ("1", False),
        ("3", False),
        ("k", True),
        ("4", False),
        ("5", True),
    ]


@needs_r
def test_data_from_a_package_is_saved_beside_the_lesson(tmp_path):
    source = tmp_path / "lesson.R"
    source.write_text("library(MASS)\nnrow(Rubber)\n")
    result = port(source, tmp_path / "lesson.py")
    assert result.data_files == ["MASS-Rubber.rds"]
    assert (tmp_path / "MASS-Rubber.rds").is_file()
    assert 'readRDS("MASS-Rubber.rds")' in result.lesson.pairs[-1].python


@needs_r
def test_compare_gives_a_verdict_for_each_statement(lesson, tmp_path):
    report = tmp_path / "report.json"
    assert main(["compare", str(lesson), "--json", str(report), "--quiet"]) == 0
    verdicts = [record["verdict"] for record in json.loads(report.read_text(encoding="utf-8"))]
    assert verdicts == ["ran", "ran", "same", "r-error", "r-error", "r-error", "same"]
