"""The benchmarks' data, written as one file of doubles for each column, which R reads too."""

import json
from collections.abc import Callable
from pathlib import Path

import numpy as np

Columns = dict[str, np.ndarray]


def _numeric(rng: np.random.Generator, rows: int, width: int = 10) -> Columns:
    """Predictors that correlate at one half and lie far from zero."""
    shared = rng.normal(size=rows)
    columns = {f"x{i}": (shared + rng.normal(size=rows)) * i + 100 * i for i in range(1, width + 1)}
    signal = sum(column / i for i, column in enumerate(columns.values(), 1))
    return {"y": signal + rng.normal(size=rows) * width, **columns}


def _mixed(rng: np.random.Generator, rows: int) -> Columns:
    """Columns that start with `f` become factors, and those with `t` text."""
    columns = _numeric(rng, rows)
    slope = (columns["y"] - columns["y"].mean()) / columns["y"].std()
    return columns | {
        "w": rng.uniform(0.5, 2, rows),
        "gappy": np.where(rng.random(rows) < 0.1, np.nan, rng.normal(size=rows)),
        "near": columns["x1"] + 1e-4 * rng.normal(size=rows),
        "alias": columns["x1"] + columns["x2"],
        "hit": (rng.random(rows) < 1 / (1 + np.exp(-slope))).astype(float),
        "k": rng.permutation(rows) % 3 + 0.0,
        "f3": rng.permutation(rows) % 3 + 0.0,
        "f500": rng.permutation(rows) % 500 + 0.0,
        "t5": rng.permutation(rows) % 5 + 0.0,
    }


SHAPES: dict[str, Callable[[np.random.Generator, int], Columns]] = {
    "narrow": lambda rng, rows: _numeric(rng, rows, 2),
    "numeric": _numeric,
    "wide": lambda rng, rows: _numeric(rng, rows, 200),
    "mixed": _mixed,
}


def write(shape: str, rows: int, parent: Path) -> Path:
    folder = parent / f"{shape}-{rows}"
    if not folder.exists():
        folder.mkdir()
        columns = SHAPES[shape](np.random.default_rng(rows), rows)
        for name, column in columns.items():
            column.tofile(folder / name)
        (folder / "names.json").write_text(json.dumps(list(columns)))
    return folder
