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


class _Zstd(io.RawIOBase):
    """Like `zstandard.open`, which takes a truncated file for a whole one."""

    def __init__(self, packed: BinaryIO) -> None:
        self.packed, self.ready = packed, io.BytesIO()
        self.frame = zstandard.ZstdDecompressor().decompressobj()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while not (count := self.ready.readinto(buffer)):
            # A kilobyte unpacks to at most 32 MB.
            piece = self.frame.unused_data or self.packed.read(1024)
            if self.frame.eof:
                if not piece:
                    break
                self.frame = zstandard.ZstdDecompressor().decompressobj()
            elif not piece:
                raise EOFError("it ends too soon")
            self.ready = io.BytesIO(self.frame.decompress(piece))
        return count


_UNPACKERS: dict[bytes, Callable[[BinaryIO], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ\0": lzma.open,
    b"\x28\xb5\x2f\xfd": _Zstd,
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
