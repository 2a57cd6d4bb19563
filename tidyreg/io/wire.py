"""The numbers and strings of R's serialization format, in its binary and ASCII spellings.

The format is described in the manual "R Internals", section "Serialization Formats".
"""

import io
import re
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from tidyreg.io.sources import Source, too_large

NA_INTEGER = -(2**31)
NA_PAYLOAD = 1954
"""The lower half of the NaN that is R's NA."""

_NA = float(np.int64(0x7FF8 << 48 | NA_PAYLOAD).view(np.float64))
_STRING = 9
_LATIN1, _UTF8, _ASCII = 1 << 14, 1 << 15, 1 << 18
_BULK = 64  # From this many strings on, numpy beats a loop.
_ESCAPES = dict(zip(b"abtnvfr", b"\a\b\t\n\v\f\r", strict=True))


class Corrupt(OSError):
    """Bytes that R cannot have written."""


class Wire:
    """Reads a binary stream, and counts the memory that the results take against a limit."""

    def __init__(
        self,
        stream: io.BufferedReader,
        source: Source,
        max_bytes: int,
        order: Literal["big", "little"] = "big",
    ) -> None:
        self.stream, self.source, self.max_bytes, self.order = stream, source, max_bytes, order
        self.spent = 0
        self.native_encoding = "utf-8"

    def spend(self, size: int) -> None:
        """Call this before making anything whose size the file states."""
        if size < 0:
            raise Corrupt("a length is negative")
        self.spent += size
        if self.spent > self.max_bytes:
            raise too_large(self.source, self.max_bytes)

    def integer(self) -> int:
        if len(raw := self.stream.read(4)) < 4:
            raise Corrupt("it ends too soon")
        return int.from_bytes(raw, self.order, signed=True)

    def array(self, dtype: str, length: int) -> NDArray[Any]:
        self.spend(length * np.dtype(dtype).itemsize)
        values = np.empty(length, dtype)
        self._fill(values)
        return values

    def _fill(self, values: NDArray[Any]) -> None:
        raw = values.view(np.uint8)
        # In pieces, because the unpackers copy what they are asked for.
        for start in range(0, len(raw), 2**20):
            piece = raw[start : start + 2**20]
            if self.stream.readinto(piece.data) < len(piece):
                raise Corrupt("a length exceeds the file")
        if not values.dtype.newbyteorder(self.order).isnative:
            values.byteswap(inplace=True)

    def characters(self, length: int) -> bytes:
        self.spend(length)
        if len(raw := self.stream.read(length)) < length:
            raise Corrupt("a length exceeds the file")
        return raw

    def string(self, flags: int) -> str | None:
        """The string whose flags were just read. As in R, an invalid byte shows as an escape."""
        if flags & 0xFF != _STRING:
            raise Corrupt("text holds something other than a string")
        if (length := self.integer()) == -1:
            return None
        # R reads what is marked latin1 as Windows-1252.
        encoding = "cp1252" if flags & _LATIN1 else "utf-8" if flags & _UTF8 else None
        return self.characters(length).decode(encoding or self.native_encoding, "backslashreplace")

    def strings(self, length: int) -> list[str | None]:
        self.spend(length * 64)
        strings: list[str | None] = []
        while left := length - len(strings):
            run = self._buffered_strings(left) if left >= _BULK else []
            strings += run
            singly = min(left - len(run), 1 if len(run) >= _BULK else 512)
            strings += [self.string(self.integer()) for _ in range(singly)]
        return strings

    def _buffered_strings(self, most: int) -> list[str | None]:
        """Decode at once the strings at the front of the buffer that are ASCII or UTF-8.

        A string is four bytes of flags, four of length, and text without a zero byte. Find all
        that looks like flags, and keep the stretch in which each string ends where the next starts.
        """
        data = np.frombuffer(self.stream.peek(), np.uint8)[: most * 256]
        if len(data) < 8 or self.order != "big":
            return []
        words = np.ndarray(len(data) - 3, ">i4", data, strides=(1,))
        starts = np.flatnonzero(data[3:-4] == _STRING)
        flags, lengths = words[starts], words[starts + 4]
        known = (flags == _STRING | _ASCII) | (flags == _STRING | _UTF8)
        unmarked = (lengths == -1) | (self.native_encoding == "utf-8")
        real = (known | (flags == _STRING) & unmarked) & (lengths >= -1) & (lengths < len(data))
        starts, lengths = starts[real][:most], lengths[real][:most]
        ends = starts + 8 + np.maximum(lengths, 0)
        chained = (starts == np.append(0, ends[:-1])) & (ends <= len(data))
        count = int(np.append(chained, False).argmin())
        if not count:
            return []
        # Of each string's eight leading bytes keep the first, a zero, to split at.
        kept = np.ones(ends[count - 1], bool)
        np.ndarray((len(kept) - 7, 7), bool, kept, 1, (1, 1))[starts[:count]] = False
        text = data[: len(kept)][kept].tobytes().decode("utf-8", "backslashreplace")
        strings: list[Any] = text[1:].split("\0")
        if len(strings) != count:
            raise Corrupt("a string holds a zero byte")
        for position in np.flatnonzero(lengths[:count] < 0).tolist():
            strings[position] = None
        self.spend(len(text))
        self.stream.read(len(kept))
        return strings


class AsciiWire(Wire):
    """Reads what `ascii = TRUE` writes: one number or string on each line."""

    def _line(self, longest: int = 64) -> bytes:
        if not (line := self.stream.readline(longest + 2)).endswith(b"\n"):
            raise Corrupt("a line is cut short or too long")
        return line.rstrip(b"\r\n")

    def integer(self) -> int:
        word = self._line()
        if word == b"NA":
            return NA_INTEGER
        if not re.fullmatch(rb"-?\d+", word) or abs(int(word)) >= 2**31:
            raise Corrupt(f"{word!r} is not an integer")
        return int(word)

    def _double(self) -> float:
        word = self._line().decode("ascii")
        return _NA if word == "NA" else float.fromhex(word) if "x" in word else float(word)

    def _byte(self) -> int:
        return int(self._line(), 16)

    def _fill(self, values: NDArray[Any]) -> None:
        read = {"i": self.integer, "u": self._byte}.get(values.dtype.kind, self._double)
        parts = values.view(np.float64) if values.dtype.kind == "c" else values
        try:
            for position in range(len(parts)):
                parts[position] = read()
        except (ValueError, OverflowError):
            raise Corrupt("a number is misspelt") from None

    def characters(self, length: int) -> bytes:
        self.spend(length)
        raw = re.sub(rb"\\(?:([0-3][0-7]{2})|(.))", _unescape, self._line(4 * length))
        if len(raw) != length:
            raise Corrupt("a string is not of its stated length")
        return raw

    def _buffered_strings(self, most: int) -> list[str | None]:
        return []


def _unescape(match: re.Match[bytes]) -> bytes:
    octal, letter = match.groups()
    return bytes([int(octal, 8) if octal else _ESCAPES.get(letter[0], letter[0])])
