"""Base graphics draws call by call. Here a figure is built up, and shown once it is whole."""

import re
from collections.abc import Callable

from tidyreg.porting.scope import Step
from tidyreg.porting.session import Grid


def shown(figure: str) -> str:
    """Below the top level, a plot is drawn only when asked."""
    return f"({figure}).show()"


def fold(steps: list[Step], name: str, finish: Callable[[str], str] = shown) -> list[Step]:
    """The steps, changed so that each figure or page of panels ends with `finish` of it."""
    grid = Grid()
    page: list[list[Step]] = []
    for step in [*steps, Step("", "panels")]:
        is_full = step.role == "figure" and len(page) == grid.rows * grid.columns
        if page and (is_full or step.role in ("panels", "page")):
            _finish(page, grid, name, finish)
            page = []
        if step.role == "panels":
            grid = step.grid
        elif step.role == "page" and "\n" not in str(step.text):
            step.text = finish(str(step.text))
        elif step.role == "layer" and page:
            page[-1].append(step)
        elif step.role == "figure" or (step.role == "layer" and finish is str):
            page.append([step])
    return steps


def composed(panels: str, grid: Grid) -> str:
    order = ", byrow=False" * grid.by_column
    return f"plot_grid({panels}, nrow={grid.rows}, ncol={grid.columns}{order})"


def _finish(page: list[list[Step]], grid: Grid, name: str, finish: Callable[[str], str]) -> None:
    last = page[-1][-1]
    if len(page) == 1 and last.role == "figure":
        last.text = finish(str(last.text).removeprefix(f"{name} = "))
    elif len(page) == 1:
        last.text = f"{last.text}\n{finish(name)}"
    else:
        names = [f"{name}_{number}" for number in range(1, len(page) + 1)]
        for panel, own in zip(page, names, strict=True):
            for step in panel:
                step.text = re.sub(rf"(?m)^(\s*){name}(?= \+?= )", rf"\g<1>{own}", str(step.text))
        last.text = f"{last.text}\n{finish(composed(', '.join(names), grid))}"
