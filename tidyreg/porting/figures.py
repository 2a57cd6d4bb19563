"""Base graphics draws call by call. Here a figure is built up, and shown once it is whole."""

import math
import re

from tidyreg.porting.scope import Step


def fold(steps: list[Step], name: str, top_level: bool = False) -> list[Step]:
    """The steps, changed in place so that each figure or page of panels is shown at its end."""
    grid: tuple[int, ...] = (1, 1, 0)
    page: list[list[Step]] = []

    def show() -> None:
        if page:
            _show(page, grid, name, top_level)
        page.clear()

    for step in steps:
        if step.role in ("panels", "page") or (
            step.role == "figure" and len(page) == math.prod(grid[:2])
        ):
            show()
        if step.role == "panels":
            grid = step.grid
        elif step.role == "page" and not top_level:
            step.text = f"({step.text}).show()"
        elif step.role == "figure":
            page.append([step])
        elif step.role == "layer" and page:
            page[-1].append(step)
        elif step.role == "layer" and top_level:
            page.append([step])
    show()
    return steps


def _show(page: list[list[Step]], grid: tuple[int, ...], name: str, top_level: bool) -> None:
    last, whole = page[-1][-1], name
    if len(page) > 1:
        names = [f"{name}_{number}" for number in range(1, len(page) + 1)]
        for panel, own in zip(page, names, strict=True):
            for step in panel:
                starts = rf"(?m)^(\s*){name}(?= \+?= )"
                text = re.sub(starts, rf"\g<1>{own}", str(step.text))
                step.text = text.replace(f"{own} = {name} + ", f"{own} = {own} + ")
        rows, columns, by_column = grid
        size, inner, outer = (rows, " / ", " | ") if by_column else (columns, " | ", " / ")
        lines = [names[start : start + size] for start in range(0, len(names), size)]
        bracket = "({})" if len(lines) > 1 and size > 1 else "{}"
        whole = outer.join(bracket.format(inner.join(line)) for line in lines)
    elif last.role == "figure":
        whole = str(last.text).removeprefix(f"{name} = ")
        last.text = whole if top_level else f"({whole}).show()"
        return
    shown = whole if top_level else f"{name}.show()" if whole == name else f"({whole}).show()"
    last.text = f"{last.text}\n{shown}"
