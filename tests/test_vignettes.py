"""The vignettes as documents, and the parts of the site that are generated.

Running them is left to `tidyreg compare` and to the site's build.
"""

import re
import runpy
from decimal import Decimal
from pathlib import Path

import pytest

import tidyreg
from tests.oracle import ask_r, needs_r
from tidyreg.lessons import Pair, Prose, read_lesson
from tidyreg.lessons.r_blocks import unrecorded

ROOT = Path(__file__).parents[1]
NUMBER = r"\d+(?:\.\d+)?(?:e-\d+)?"


@pytest.fixture(scope="module", params=sorted(ROOT.glob("vignettes/*.md")), ids=lambda p: p.stem)
def lesson(request):
    return read_lesson(request.param)


@pytest.fixture(scope="module")
def names():
    return runpy.run_path(ROOT / "docs/extensions/public_names.py")


def prose_of(lesson):
    return "\n".join(block.text for block in lesson.blocks if isinstance(block, Prose))


def test_the_record_is_up_to_date_and_has_no_r_error(lesson):
    assert not unrecorded(lesson)
    assert [pair.r for pair in lesson.pairs if pair.record and pair.record.error] == []


def test_each_exercise_has_a_folded_solution_that_is_run_and_an_answer(lesson):
    solutions = [pair for pair in lesson.pairs if pair.folded]
    prose = prose_of(lesson)
    assert solutions
    assert all(pair.run and pair.r and pair.python for pair in solutions)
    assert prose.count("**Exercise ") == prose.count("{dropdown} Answer") == len(solutions)


def test_each_decimal_in_the_prose_has_been_shown_by_the_code(lesson):
    shown, unfounded = set(), []
    for block in lesson.blocks:
        if isinstance(block, Pair):
            output = block.record.output if block.record else ""
            shown.update(map(Decimal, re.findall(NUMBER, output)))
            continue
        # An exercise's question may set numbers of its own.
        text = block.text.partition("**Exercise ")[0]
        for number in map(Decimal, re.findall(r"\d+\.\d+", text)):
            half = Decimal("0.5").scaleb(number.as_tuple().exponent)
            if not any(abs(number - value) <= half for value in shown):
                unfounded.append(str(number))
    assert unfounded == []


def test_the_page_has_r_and_its_output_before_each_cell(lesson):
    pytest.importorskip("sphinx")
    page = runpy.run_path(ROOT / "docs/extensions/vignette_pages.py")["page"](lesson, "a.ipynb")
    rows = page.split('<div class="pair">')[1:]
    for pair, row in zip(lesson.pairs, rows, strict=True):
        r, cell = row.split("{code-cell}")
        assert (pair.r or "") in r and pair.python in cell
        assert (pair.record.output if pair.record else "") in r
        assert ("skip-execution" not in cell) == pair.run
    assert page.count("<details") == sum(pair.folded for pair in lesson.pairs)


def test_the_table_of_functions_is_up_to_date(names):
    page = names["FUNCTIONS_PAGE"].read_text(encoding="utf-8")
    is_current = page == names["functions_page"]()
    assert is_current, "Renew docs/functions.md with: python docs/extensions/public_names.py"


def test_the_reference_has_every_public_name(names):
    documented = re.findall(r"(?m)^\.\. auto\w+:: tidyreg\.(\w+)$", names["reference"]())
    assert sorted(documented) == sorted(tidyreg.__all__)


@needs_r
def test_r_has_each_function_that_the_table_says_it_has(names):
    claimed = [names["r_name"](name).rpartition(":")[2] for name in tidyreg.__all__]
    code = """
        exports <- function(package) {
          space <- parseNamespaceFile(package, dirname(find.package(package)))
          space$exports
        }
        packages <- c("splines", "MASS", "car", "lmtest", "sandwich", "generics", "tibble", "knitr")
        known <- unlist(lapply(packages, exports))
        as.list(Filter(function(name) !exists(name) && !name %in% known, unlist(given)))
    """
    assert ask_r(code, list(filter(None, claimed))) == []
