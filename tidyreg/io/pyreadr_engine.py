"""R data files through pyreadr, an optional second reader."""

import tempfile
import warnings
from pathlib import Path
from typing import Any

import pandas as pd

from tidyreg.base.vectors import as_vector
from tidyreg.errors import FileError, UnsupportedError
from tidyreg.io.sources import Source, too_large
from tidyreg.io.unpacking import unpacked


def read_with_pyreadr(file: Source, max_bytes: int, timeout: float) -> dict[Any, Any]:
    """The objects by name, with tidyreg's column types. The one object of an .rds is under None."""
    try:
        import pyreadr
    except ImportError:
        raise UnsupportedError(
            'engine="pyreadr" needs that package: pip install "tidyreg[pyreadr]".'
        ) from None

    with tempfile.TemporaryDirectory() as folder:
        # pyreadr takes only a path, and has no limit on what it unpacks.
        path = Path(folder, "unpacked")
        with unpacked(file, max_bytes, timeout) as stream, path.open("wb") as copy:
            while copy.write(stream.read(2**20)):
                if copy.tell() > max_bytes:
                    raise too_large(file, max_bytes)
        try:
            with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
                objects = pyreadr.read_r(path, timezone="UTC")
        except Exception as error:  # It raises built-in errors as well as its own.
            raise FileError(
                f"pyreadr cannot read '{file}' ({error}). Try the default engine."
            ) from None
    return {name: _retyped(value) for name, value in objects.items()}


def _retyped(value: Any) -> Any:
    if not isinstance(value, pd.DataFrame):
        return value
    columns = {name: as_vector(column, str(name)) for name, column in value.items()}
    return pd.DataFrame(columns, value.index.rename(None))
