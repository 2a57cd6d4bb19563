"""Compressed files as streams, so that no more is unpacked than is read."""

import bz2
import contextlib
import gzip
import io
import lzma
import zlib
from collections.abc import Callable, Iterator
from typing import Any, BinaryIO

import zstandard

from tidyreg.errors import FileError, TidyregError
from tidyreg.io.sources import Source, opened

_UNPACKERS: dict[bytes, Callable[[BinaryIO], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ\0": lzma.open,
    b"\x28\xb5\x2f\xfd": zstandard.open,
}
_DAMAGE = (EOFError, OSError, zlib.error, lzma.LZMAError, zstandard.ZstdError)


@contextlib.contextmanager
def unpacked(source: Source, max_bytes: int, timeout: float) -> Iterator[io.BufferedReader]:
    """The contents of a plain, gzip, bzip2, xz or zstd file. Damage is a `FileError`."""
    with opened(source, max_bytes, timeout) as file:
        packed = io.BufferedReader(file)  # type: ignore[type-var]
        start = packed.peek(6)
        unpack = next((f for magic, f in _UNPACKERS.items() if start.startswith(magic)), None)
        try:
            with io.BufferedReader(unpack(packed) if unpack else packed, 2**18) as stream:
                yield stream
        except TidyregError:
            raise
        except _DAMAGE as error:
            raise FileError(
                f"'{source}' is truncated or corrupt ({error}). Save or download it again."
            ) from None
