"""Showing values as R's prompt does, in a lesson's process, a script or a notebook."""

import ast
import sys
from typing import Any

import numpy as np

from tidyreg.printing.render import render


def show(value: Any) -> None:
    """Do what R's prompt does with a value: print it as `rprint` does, or draw it if it is a plot.

    `None` shows nothing, and neither do the handles that matplotlib's drawing functions return.

    >>> from tidyreg.lessons import show
    >>> show([1.5, 2])
    [1] 1.5 2.0
    >>> show(None)
    """
    if is_printed(value):
        print(render(value))
    elif _is_instance(value, "plotnine.composition", "Compose"):
        show(value.draw())  # its own show() fails with matplotlib 3.11
    elif _is_plot(value):
        value.show()
    elif _is_instance(value, "matplotlib.figure", "Figure"):
        from matplotlib import pyplot

        # pyplot shows only the figures that it made and has not closed.
        if value.canvas.manager is None:
            pyplot.figure(FigureClass=lambda **_: value)  # type: ignore[arg-type]
        pyplot.figure(value)
        pyplot.show()


def autoprint() -> None:
    """Make Jupyter show every expression of a cell, as R prints it. Elsewhere it does nothing.

    Left alone, Jupyter shows only a cell's last expression, and in pandas' look.

    >>> from tidyreg.lessons import autoprint
    >>> autoprint()
    """
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell is None:
        return
    if hasattr(shell, "kernel"):
        from matplotlib import pyplot

        # Start Jupyter's backend now. Started within a plotnine plot, it never shows a figure.
        pyplot.close(pyplot.figure())
    shell.ast_node_interactivity = "all"
    hook = shell.displayhook
    usual = type(hook).compute_format_data

    def as_in_r(value: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        if _is_handle(value):
            return {}, {}
        if _is_plot(value) or type(value).__module__.startswith(("IPython.", "matplotlib.")):
            return usual(hook, value)
        return {"text/plain": render(value)}, {}

    hook.compute_format_data = as_in_r


def shown_statements(code: str, statements: list[ast.stmt]) -> list[ast.Expr]:
    """A cell's bare expressions, less a last one that a semicolon hides, as it does in Jupyter."""
    if statements and statements[-1].end_lineno:
        last = statements[-1]
        line = code.encode().splitlines()[statements[-1].end_lineno - 1]
        if line[last.end_col_offset :].lstrip().startswith(b";"):
            statements = statements[:-1]
    return [statement for statement in statements if isinstance(statement, ast.Expr)]


def is_printed(value: Any) -> bool:
    """Whether showing the value gives text."""
    is_figure = _is_instance(value, "matplotlib.figure", "Figure")
    return not (value is None or is_figure or _is_plot(value) or _is_handle(value))


def _is_instance(value: Any, module: str, name: str) -> bool:
    """`isinstance`, without importing a library that the lesson has not imported."""
    return module in sys.modules and isinstance(value, getattr(sys.modules[module], name))


def _is_plot(value: Any) -> bool:
    composed = _is_instance(value, "plotnine.composition", "Compose")
    return composed or _is_instance(value, "plotnine", "ggplot")


def _is_handle(value: Any) -> bool:
    """Whether it is, or ends in, something that matplotlib has drawn on a figure."""
    if _is_instance(value, "matplotlib.figure", "Figure"):
        return False
    if isinstance(value, dict) or (isinstance(value, np.ndarray) and value.dtype.kind == "O"):
        value = next(iter(value.values() if isinstance(value, dict) else value.flat), None)
    for _ in range(3):  # hist() returns a tuple that ends in a list of tuples
        if isinstance(value, list | tuple) and value:
            value = value[-1]
    return _is_instance(value, "matplotlib.artist", "Artist")
