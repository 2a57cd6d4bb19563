"""The words in which rules describe a value, and the forms in which they can ask for it.

A trait is one of `SHAPES`, an R type such as "double" or "factor", or a key of `TRAITS`.
"""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from tidyreg.base import marks

if TYPE_CHECKING:
    from tidyreg.porting.code import Code

IS_FRAME = "is_data_frame"
"""While porting, the key in `attrs` of what `as_data_frame` has made."""

_MODEL_HEADS = re.compile(
    r"\(Intercept\)(\|.*)?|fit\|lwr\|upr|Estimate\|Std. Error(\|.*)?|[\d.]+ %\|[\d.]+ %"
)


def is_matrix(frame: pd.DataFrame) -> bool:
    """Models give their matrices as plain frames, which only their headings give away."""
    if marks.CLASS in frame.attrs or IS_FRAME in frame.attrs:
        return frame.attrs.get(marks.CLASS) in ("matrix", "table")
    return bool(_MODEL_HEADS.fullmatch("|".join(map(str, frame.columns[:4]))))


SHAPES = ("null", "scalar", "vector", "matrix", "frame", "list", "dict", "object")

TRAITS: dict[str, Callable[["Code"], Any]] = {
    "any": lambda x: True,
    "atomic": lambda x: x.shape in ("scalar", "vector", "matrix"),
    "array": lambda x: isinstance(x.value, np.ndarray),
    "series": lambda x: isinstance(x.value, pd.Series),
    "pandas": lambda x: isinstance(x.value, pd.Series | pd.DataFrame),
    "named": lambda x: isinstance(x.value, pd.Series) and not x.bare,
    # A list's item that has no name, where others have, is under a key such as "[[1]]".
    "part_named": lambda x: x.fits("dict") and any(str(key).startswith("[[") for key in x.value),
    "numbered": lambda x: x.fits("pandas") and x.value.index.dtype.kind in "iu",
    "numeric": lambda x: x.type in ("double", "integer"),
    "single": lambda x: x.fits("vector|matrix") and np.size(x.value) == 1,
    "na": lambda x: x.fits("atomic|frame") and np.asarray(pd.isna(x.value)).any(),
    "nullable": lambda x: hasattr(getattr(x.value, "dtype", None), "numpy_dtype"),
    "tibble": lambda x: x.fits("pandas") and x.value.attrs.get(marks.CLASS) == "tibble",
    "table": lambda x: x.fits("pandas") and x.value.attrs.get(marks.CLASS) == "table",
    "tabular": lambda x: (
        x.fits("object") and isinstance(getattr(x.value, "frame", 0), pd.DataFrame)
    ),
    "plot": lambda x: hasattr(x.value, "draw") and hasattr(x.value, "save"),
}

FORMS = {
    "array": {
        "array|scalar": "{x}",
        "numeric nullable": "{x}.to_numpy(float)",
        "pandas|vector": "{x}.to_numpy()",
        "list": "np.array({x:plain})",
    },
    # Without an index, so that pandas pairs it by position, but still a factor if it was one.
    "values": {
        "series factor|series logical na|series integer na": "{x}.array",
        "pandas": "{x}.to_numpy()",
        "any": "{x}",
    },
    "series": {"series": "{x}", "vector|scalar": "pd.Series({x:plain})", "matrix": "{x:flat}"},
    "frame": {"pandas !series": "{x}", "matrix|dict": "pd.DataFrame({x})"},
    "flat": {"matrix": "pd.Series({x:array}.ravel('F'))"},
    "list": {
        "list": "{x}",
        "scalar": "[{x}]",
        "vector": "{x}.tolist()",
        "dict": "list({x}.values())",
    },
    "scalar": {"single pandas !series": "{x}.iloc[0, 0]", "single": "{x}.item()", "any": "{x}"},
    "int": {"scalar integer": "{x}", "scalar|single": "int({x:scalar})", "any": "{x}"},
    "range": {"list": "{x}", "scalar": "[{x}]", "dict": "{x}.values()", "vector": "{x:plain}"},
    # True where R's is TRUE. As a subscript, pandas takes NA for False.
    "mask": {"logical": "{x}"},
    "flags": {"logical nullable": "{x}.to_numpy(bool, na_value=False)", "logical": "{x:mask}"},
    # What R prints: a column has no names there.
    "shown": {"series !named": "{x:values}", "!part_named": "{x}"},
}
