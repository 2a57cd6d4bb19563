import json
import runpy
from dataclasses import replace
from pathlib import Path

import jupytext
import pytest

from tidyreg.errors import FileError, LessonError
from tidyreg.lessons import Lesson, Pair, Prose, read_lesson, write_lesson
from tidyreg.lessons.model import Record
from tidyreg.lessons.r_blocks import unrecorded
from tidyreg.lessons.reading import parse_lesson
from tidyreg.lessons.writing import as_myst, with_records

FORMAT_1 = Path(__file__).parent / "data" / "format-1.md"

AWKWARD = [
    Prose("# Title\n\n- a list\n- of two"),
    Pair(None, "import os"),
    Pair("s <- '\n```\n'", 's = """\n````\n"""'),
    Pair("x\n#> pasted", "x", record=Record("ab12")),
    Pair("x", "x", record=Record("ab12", "\n  a\n\n```\n#! b\n", "Error: c\n\nd", 2, 4, 0, 1)),
    Pair("gap()", None, "no gap() here"),
    Pair(None, "---x"),
    Pair("library(x)", ""),
    Pair("1", "# Not ported: not so any more\n1", run=False, tags=("hide-cell", "a: b")),
    Prose("The end, é."),
]


def without_lines(lesson):
    return [replace(b, line=None) if isinstance(b, Pair) else b for b in lesson.blocks]


def test_format_1_still_opens():
    lesson = read_lesson(FORMAT_1)
    imports, fit, slope, sigma, plot, library, error, install = lesson.pairs
    assert lesson.metadata["title"] == "Lesson format 1"
    assert lesson.blocks[3] == Prose("The slope, $\\hat\\beta_1$:")
    assert imports.r is None
    assert fit.r == "fit <- lm(mpg ~ wt, data = mtcars)\nfit"
    assert fit.record.output.startswith("\nCall:\nlm(formula = mpg ~ wt, data = mtcars)\n")
    assert (slope.record.decimals, slope.record.named, sigma.record.digits) == (2, 1, 3)
    assert (sigma.python, sigma.tags) == ("sigma(fit)", ("hide-cell", "solution"))
    assert (plot.python, plot.reason, plot.record.plots) == (None, "it is drawn by hand", 1)
    assert library.python == ""
    assert (error.python, error.record.output) == (None, "before\n")
    assert error.record.error == "Error: on purpose"
    assert (install.run, install.record) == (False, None)
    assert unrecorded(lesson) is None


@pytest.mark.parametrize("name", ["lesson.md", "lesson.ipynb"])
def test_what_is_written_is_read_back(name, tmp_path):
    write_lesson(Lesson(AWKWARD, metadata={"title": "A: b"}), tmp_path / name)
    lesson = read_lesson(tmp_path / name)
    assert without_lines(lesson) == AWKWARD
    assert lesson.metadata["title"] == "A: b"


def test_jupytext_finds_the_same_cells_and_keeps_the_lesson():
    notebook = jupytext.reads(as_myst(Lesson(AWKWARD)), "md")
    cells = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    written = [block.python for block in AWKWARD if isinstance(block, Pair)]
    assert cells == ["# Not ported: no gap() here" if code is None else code for code in written]
    saved = jupytext.writes(notebook, "md:myst")
    assert "tidyreg_lesson: 1" in saved
    assert without_lines(parse_lesson(saved)) == AWKWARD


def test_a_notebook_folds_solutions_in_jupyter_s_own_way(tmp_path):
    prose = ":::{dropdown} A < B\nYes\n:::\n```{note}\nSo\n```\n```{code-block} r\n3\n```"
    blocks = [Prose("Try it."), Pair("1", "2", tags=("hide-cell",)), Prose(prose)]
    write_lesson(Lesson(blocks), tmp_path / "a.ipynb")
    cells = jupytext.read(tmp_path / "a.ipynb").cells
    assert ["jupyter" in cell.metadata for cell in cells] == [False, True, True, False]
    assert cells[3].source == (
        "<details><summary>A &lt; B</summary>\n\nYes\n\n</details>\n\n"
        "> **Note**\n>\n> So\n\n> ````r\n> 3\n> ````"
    )
    assert read_lesson(tmp_path / "a.ipynb").pairs == [blocks[1]]


def test_a_date_in_the_front_matter_reaches_a_notebook(tmp_path):
    write_lesson(parse_lesson("---\ndate: 2020-02-29\n---\n\nText"), tmp_path / "a.ipynb")
    assert json.loads((tmp_path / "a.ipynb").read_text())["metadata"]["date"] == "2020-02-29"


@pytest.mark.parametrize(
    "text",
    [
        "```r\nunlink('x')\n```",
        "```{code-cell}\nboom()\n```",
        "~~~r\nnever closed",
        "<!-- never closed",
        "<script>\n<pre>",
        "+++ {not json",
        "<!-- recorded from R: ab -->",
        "a\r```r\rb\r```",
    ],
)
def test_prose_stays_prose(text):
    written = as_myst(Lesson([Prose(text), Pair("1", "2")]))
    prose, pair = without_lines(parse_lesson(written))
    assert isinstance(prose, Prose)
    assert pair == Pair("1", "2")
    assert [cell.cell_type for cell in jupytext.reads(written, "md").cells] == ["markdown", "code"]


def test_only_a_top_level_block_directly_before_a_cell_is_its_partner():
    text = "```R x\na\n```\n\nprose\n\n```{code-cell}\nb\n```\n\n> ```r\n> c\n> ```\n"
    assert parse_lesson(text).pairs == [Pair("a", None, line=1), Pair(None, "b", line=7)]


def test_windows_line_ends_and_byte_order_mark(tmp_path):
    path = tmp_path / "lesson.md"
    path.write_text(FORMAT_1.read_text("utf-8"), encoding="utf-8-sig", newline="\r\n")
    assert read_lesson(path).blocks == read_lesson(FORMAT_1).blocks


def test_a_record_changes_only_the_r_blocks():
    text = "Odd   *prose*\n\n\n```r\n1\n```\n```{code-cell}\n:other: 1\n1\n```"
    recorded = with_records(text, [Record("ab", "[1] 1\n")])
    assert recorded == text.replace("```r\n1", "<!-- recorded from R: ab -->\n```r\n1\n#> [1] 1")
    assert with_records(recorded, [None]) == text


def test_an_edit_makes_the_record_stale():
    text = FORMAT_1.read_text("utf-8")
    assert "line 27 is stale" in unrecorded(parse_lesson(text.replace("lm(mpg ~ wt", "lm(mpg ~ 1")))
    lesson = parse_lesson(text.replace("sigma(fit)\n```", "fit\n```").replace("Never", "Don't"))
    assert unrecorded(lesson) is None
    del lesson.blocks[2]  # the later blocks are unchanged, but ran after this one
    assert "stale" in unrecorded(lesson)


def test_a_script_prints_what_the_lesson_shows(tmp_path, capsys):
    blocks = [
        Prose("coding: rot13\rraise SystemExit"),
        Pair("", "é = 'é'; é\n(1 +\n 1)  # two\nprint('p')\n1, 2\n4;"),
        Pair("raise()\nSystemExit", None, "why\nnot"),
        Pair("", "raise SystemExit", run=False),
    ]
    write_lesson(Lesson(blocks), tmp_path / "lesson.py")
    runpy.run_path(tmp_path / "lesson.py")
    assert capsys.readouterr().out == '[1] "é"\n[1] 2\np\n[1] 1 2\n'


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.md", b"---\ntidyreg_lesson: 2\n---\n", "format 2.*Upgrade"),
        ("a.md", b"---\na: [\n---\n", "front matter of a.md"),
        ("a.md", b"---\n- a\n---\n", "name: value"),
        ("a.md", b"\n```{code-cell}\n:tags: x\n```", "tags of the cell at line 2"),
        ("a.md", b"caf\xe9", "not UTF-8"),
        ("a.ipynb", b"<html>", "not a Jupyter notebook"),
        ("a.ipynb", b"[]", "not a Jupyter notebook"),
        ("a.ipynb", b'{"nbformat": 4, "cells": [{}]}', "not a Jupyter notebook"),
        ("a.txt", b"", "ends in .md"),
    ],
)
def test_files_that_are_no_lesson(name, content, words, tmp_path):
    (tmp_path / name).write_bytes(content)
    with pytest.raises((LessonError, FileError), match=words):
        read_lesson(tmp_path / name)


def test_writing_replaces_nothing_unasked(tmp_path):
    path = tmp_path / "lesson.md"
    path.write_text("mine")
    with pytest.raises(FileError, match="--force"):
        write_lesson(Lesson(AWKWARD), path)
    with pytest.raises(FileError, match="the lesson itself"):
        write_lesson(Lesson(AWKWARD, path), path, force=True)
    with pytest.raises(LessonError, match="end the name in"):
        write_lesson(Lesson(AWKWARD), tmp_path / "lesson.docx")
    assert path.read_text() == "mine"
    write_lesson(Lesson(AWKWARD), path, force=True)
    assert without_lines(read_lesson(path)) == AWKWARD
