"""Where files come from: the disk, the web, or tidyreg's own folders."""

import contextlib
import io
import os
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, TypeAlias

from tidyreg.errors import ArgumentError, FileError, LimitError, suggestion

Source: TypeAlias = str | os.PathLike[str]

MAX_BYTES = 2**31
"""The most that one file may take, downloaded or unpacked."""

MAX_COLUMNS = 100_000

TIMEOUT = 60
"""Seconds of silence after which a server is given up."""


def bundled(folder: str) -> Path:
    """The "data" or "vignettes" folder: inside an installed wheel, or beside a checkout's code."""
    package = Path(__file__).parents[1]
    installed = package / "_bundled" / folder
    return installed if installed.is_dir() else package.parent / folder


def is_url(source: Source) -> bool:
    return isinstance(source, str) and source.lower().startswith(("http://", "https://"))


def too_large(source: Source, max_bytes: int) -> LimitError:
    return LimitError(
        f"'{source}' needs more than the limit of {max_bytes:,} bytes. "
        "If you trust the file, raise max_bytes."
    )


@contextlib.contextmanager
def opened(source: Source, max_bytes: int, timeout: float) -> Iterator[BinaryIO]:
    """The bytes at a path or URL, as a stream that can seek."""
    if not isinstance(source, str | os.PathLike):
        raise ArgumentError(f"file must be a path or a URL, not a {type(source).__name__}.")
    with _download(str(source), max_bytes, timeout) if is_url(source) else _open(source) as stream:
        try:
            yield stream
        except MemoryError:
            raise LimitError(f"'{source}' needs more memory than is free.") from None


def _open(source: Source) -> BinaryIO:
    path = os.path.expanduser(source)
    try:
        return open(path, "rb")
    except FileNotFoundError:
        folder, name = os.path.split(os.path.abspath(path))
        near = suggestion(name, os.listdir(folder)) if os.access(folder, os.R_OK) else ""
        raise FileError(f"There is no file '{source}'.{near}") from None
    except (OSError, ValueError) as error:
        raise FileError(f"Cannot open '{source}': {getattr(error, 'strerror', error)}.") from None


def _download(url: str, max_bytes: int, timeout: float) -> BinaryIO:
    import http.client
    import urllib.parse
    import urllib.request

    # Some servers turn away urllib's own name.
    headers = {"User-Agent": "tidyreg"}
    body = io.BytesIO()
    try:
        address = urllib.parse.quote(url, safe="%/:=&?~#+!$,;'@()*[]")
        request = urllib.request.Request(address, headers=headers)
        with urllib.request.urlopen(request, timeout=timeout) as response:
            while body.tell() + (response.length or 0) <= max_bytes:
                if not body.write(response.read(2**20)):
                    break
            else:
                raise too_large(url, max_bytes)
            if response.length:
                raise ConnectionError("the connection closed before the end of the file")
    except LimitError:
        raise
    except (OSError, ValueError, http.client.HTTPException) as error:
        if isinstance(error, urllib.request.HTTPError):
            error.close()
            reason: object = f"the server answered {error.code} {error.reason}"
        else:
            reason = getattr(error, "reason", error)
        raise FileError(f"Cannot download '{url}': {reason}.") from None
    body.seek(0)
    return body
