"""One data frame from whatever is named on a command line."""

import os
import re

import pandas as pd

from tidyreg.errors import DataError, suggestion
from tidyreg.io.columns import texts
from tidyreg.io.datasets import data
from tidyreg.io.decoder import decode
from tidyreg.io.delimited import read_csv
from tidyreg.io.rdata import convert
from tidyreg.io.sources import MAX_BYTES, TIMEOUT, Source

_R_FILE = re.compile(r"(.*\.(?:rda|rdata|rds)(?:\?.*?)?)(?::([^:/\\]+))?", re.IGNORECASE)
_PATH = re.compile(r"[/\\]|\.(?:csv|tsv|txt|dat|gz|xlsx?)$", re.IGNORECASE)


def read_data(source: Source) -> pd.DataFrame:
    """The frame in a bundled data set, an R data file or a text table, at a path or URL.

    `file.rda:name` picks one of a workspace's frames.

    >>> read_data("MASS::cats").shape
    (144, 3)
    """
    source = os.fspath(source)
    if found := _R_FILE.fullmatch(source):
        value = _r_object(found[1], found[2])
    elif _PATH.search(source) or os.path.isfile(source):
        value = read_csv(source)
    else:
        value = data(source)
    if not isinstance(value, pd.DataFrame):
        raise DataError(f"'{source}' is not a data frame.")
    return value


def _r_object(file: str, name: str | None) -> object:
    root, is_workspace = decode(file, MAX_BYTES, TIMEOUT)
    if not is_workspace and name is None:
        return convert(root, f"'{file}'")
    objects = dict(root.value or ()) if is_workspace else {}
    if name is None:
        frames = [key for key, node in objects.items() if "data.frame" in texts(node, "class")]
        if len(frames) > 1:
            raise DataError(
                f"'{file}' holds several data frames: {_listed(frames)}. "
                f"Choose one, as in '{file}:{frames[0]}'."
            )
        if not frames:
            raise DataError(f"'{file}' holds no data frame, only: {_listed(list(objects))}.")
        name = frames[0]
    if name not in objects:
        raise DataError(f"'{file}' holds nothing named '{name}'.{suggestion(name, objects)}")
    return convert(objects[name], f"'{name}' in '{file}'")


def _listed(names: list[str]) -> str:
    return ", ".join(map(str, names[:10])) + ", ..." * (len(names) > 10) or "nothing"
