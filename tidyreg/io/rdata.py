"""R's `load` and `readRDS`."""

from typing import Any

from tidyreg.base.arguments import match_arg
from tidyreg.errors import FileError, UnsupportedError, suggestion, warn
from tidyreg.io.decoder import Node, decode
from tidyreg.io.objects import to_python
from tidyreg.io.pyreadr_engine import read_with_pyreadr
from tidyreg.io.sources import MAX_BYTES, TIMEOUT, Source

_ENGINES = ("tidyreg", "pyreadr")


class Workspace(dict[str, Any]):
    """A file's objects by name. Asking for one that was left out tells why it was."""

    def __init__(self) -> None:
        self.refused: dict[str, str] = {}

    def __missing__(self, name: str) -> Any:
        if name in self.refused:
            raise UnsupportedError(self.refused[name])
        raise KeyError(f"The file holds no {name!r}.{suggestion(str(name), self)}")


def load(
    file: Source, *, engine: str = "tidyreg", max_bytes: int = MAX_BYTES, timeout: float = TIMEOUT
) -> dict[str, Any]:
    """Read an .rda or .RData file from a path or URL, like R's `load`. No code in it is run.

    Parameters
    ----------
    file
        A path, or an http or https URL.
    engine
        "pyreadr" reads through that package, which loses ordered factors, contrasts and more.
    max_bytes, timeout
        The most that the contents may take unpacked, and the seconds to wait for a silent server.

    Returns
    -------
    dict
        Each object by its name. One with no Python equivalent, such as a function or a fitted
        model, is left out with a warning that names it.

    Examples
    --------
    >>> from tidyreg.io.sources import bundled
    >>> load(bundled("data") / "datasets/cars.rda")["cars"].shape
    (50, 2)
    """
    if match_arg("engine", engine, _ENGINES) == "pyreadr":
        objects = read_with_pyreadr(file, max_bytes, timeout)
        is_workspace = None not in objects
    else:
        root, is_workspace = decode(file, max_bytes, timeout)
        objects = _workspace(root, file) if is_workspace else {}
    if not is_workspace:
        raise FileError(f"'{file}' holds one unnamed object: read it with readRDS().")
    return objects


def readRDS(
    file: Source, *, engine: str = "tidyreg", max_bytes: int = MAX_BYTES, timeout: float = TIMEOUT
) -> Any:
    """Read the one object of an .rds file, like R's `readRDS`.

    Call it as `readRDS("survey.rds")`. The arguments are those of `load`.
    """
    if match_arg("engine", engine, _ENGINES) == "pyreadr":
        objects = read_with_pyreadr(file, max_bytes, timeout)
        if None in objects:
            return objects[None]
    else:
        root, is_workspace = decode(file, max_bytes, timeout)
        if not is_workspace:
            return convert(root, f"'{file}'")
    raise FileError(f"'{file}' holds named objects: read it with load().")


def convert(node: Node, described: str) -> Any:
    try:
        return to_python(node)
    except UnsupportedError as error:
        raise UnsupportedError(f"Cannot read {described}: {error}.") from None


def _workspace(root: Node, file: Source) -> Workspace:
    objects = Workspace()
    for name, node in root.value or ():
        try:
            objects[name] = convert(node, f"'{name}' in '{file}'")
        except UnsupportedError as error:
            objects.refused[name] = str(error)
            warn(f"{error} It is left out.")
    return objects
