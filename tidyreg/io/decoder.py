"""R's serialization format, decoded to a neutral tree. Nothing in a file is run."""

import codecs
import contextlib
import io
import re
from collections.abc import Generator
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np

from tidyreg.errors import FileError, LimitError
from tidyreg.io.sources import Source
from tidyreg.io.unpacking import unpacked
from tidyreg.io.wire import NA_INTEGER, NA_PAYLOAD, AsciiWire, Corrupt, Wire
from tidyreg.syntax.numbers import number_text

MAX_DEPTH = 2000


@dataclass(slots=True)
class Node:
    """One R object. Code, environments and the like have a type but no value.

    A vector of numbers holds an array, "character" a list of text or None, "list" a list of
    nodes, "pairlist" a list of (name or None, node), and "symbol" its name.
    """

    type: str
    value: Any = None
    attributes: dict[str, "Node"] = field(default_factory=dict)
    is_s4: bool = False


NULL = Node("NULL")

# A reader yields to have the next object read, and is sent it; with that, deep objects need no
# deep Python stack. It may yield flags that it has already read.
Reader: TypeAlias = Generator[int | None, Node, Node]

_ARRAYS = {
    10: ("logical", "i4"),
    13: ("integer", "i4"),
    14: ("double", "f8"),
    15: ("complex", "c16"),
    24: ("raw", "u1"),
}
_LISTS = {19: "list", 20: "expression"}
_CELLS = {2: "pairlist", 3: "function", 5: "promise", 6: "language", 17: "dots"}
_CONSTANTS = {254: NULL, 251: Node("missing argument"), 252: Node("unbound value")}
_CONSTANTS |= dict.fromkeys((241, 242, 250, 253), Node("environment"))
_SEQUENCES = {"compact_intseq": ("integer", "i4"), "compact_realseq": ("double", "f8")}
_NUMBERS = ("integer", "double")
_S4, _HAS_ATTRIBUTES, _HAS_TAG = 1 << 16, 1 << 9, 1 << 10
_NODE_BYTES = 256
_NATIVE_ENCODING = re.compile("CP|ISO|WINDOWS|EUC|SHIFT|SJIS|GB|BIG5|KOI8|LATIN", re.IGNORECASE)


def decode(source: Source, max_bytes: int, timeout: float) -> tuple[Node, bool]:
    """The object in a file, and whether the file is a workspace (a pairlist of named objects)."""
    with unpacked(source, max_bytes, timeout) as stream:
        line = stream.readline(8)
        if is_workspace := bool(re.fullmatch(rb"RD[ABX][23]\r?\n", line)):
            line = stream.readline(8)
        match line.rstrip():
            case b"X":
                wire = Wire(stream, source, max_bytes)
            case b"B":
                wire = Wire(stream, source, max_bytes, "little")
            case b"A":
                wire = AsciiWire(stream, source, max_bytes)
            case _:
                raise _not_r_data(source, line, stream)
        _read_header(wire)
        root = _Decoder(wire).read()
        stream.read(2**16)  # An unpacker tests its checksum only at the end.
        if is_workspace and root is not NULL and root.type != "pairlist":
            raise Corrupt("it holds no named objects")
        return root, is_workspace


def _not_r_data(source: Source, line: bytes, stream: io.BufferedReader) -> FileError:
    start = (line + stream.read(200)).lstrip().lower()
    if not start:
        why = "it is empty"
    elif start.startswith(b"<"):
        why = "it is a web page. Use the link to the raw file"
    elif start.startswith(b"version https://git-lfs"):
        why = "it is a Git LFS pointer. Fetch the file itself"
    else:
        why = "it was not written by save() or saveRDS(). For a text table use read_csv()"
    return FileError(f"'{source}' is not an R data file: {why}.")


def _read_header(wire: Wire) -> None:
    version, _writer, _oldest_reader = wire.integer(), wire.integer(), wire.integer()
    if version not in (2, 3):
        raise Corrupt(f"its format version is {version}, not 2 or 3")
    if version == 3:
        name = wire.characters(wire.integer()).decode("latin-1")
        if _NATIVE_ENCODING.match(name):
            with contextlib.suppress(LookupError, ValueError):
                wire.native_encoding = codecs.lookup(name).name


class _Decoder:
    def __init__(self, wire: Wire) -> None:
        self.wire = wire
        self.references: list[Node] = []

    def read(self) -> Node:
        stack = [self._object(self.wire.integer())]
        node: Any = None
        while stack:
            try:
                flags = stack[-1].send(node)
            except StopIteration as done:
                stack.pop()
                node = done.value
                continue
            if len(stack) >= MAX_DEPTH:
                raise LimitError(
                    f"'{self.wire.source}' nests objects past the limit of {MAX_DEPTH:,} levels."
                )
            stack.append(self._object(self.wire.integer() if flags is None else flags))
            node = None
        return node

    def _object(self, flags: int) -> Reader:
        wire, code = self.wire, flags & 0xFF
        wire.spend(_NODE_BYTES)
        if code in _CONSTANTS:
            return _CONSTANTS[code]
        if code in _CELLS:
            return (yield from self._cells(flags))
        match code:
            case 255:
                position = flags >> 8 or wire.integer()
                if not 0 < position <= len(self.references):
                    raise Corrupt("a reference points nowhere")
                return self.references[position - 1]
            case 1:
                return self._remember(Node("symbol", wire.string(wire.integer())))
            case 4:
                node = self._remember(Node("environment"))
                wire.integer()  # Whether it is locked; then parent, frame, table and attributes.
                yield from self._skip(4)
                return node
            case 247 | 248 | 249:  # Environments that are stored by name.
                wire.integer()
                wire.strings(wire.integer())
                return self._remember(Node("environment"))
            case 238:  # A compact form (ALTREP): what kind it is, its state, and attributes.
                node = self._expanded((yield None), (yield None))
                node.attributes = _named((yield None))
                return node
            case 16:
                node = Node("character", wire.strings(self._length()))
            case _ if code in _ARRAYS:
                name, dtype = _ARRAYS[code]
                node = Node(name, wire.array(dtype, self._length()))
            case _ if code in _LISTS:
                node = Node(_LISTS[code], [])
                length = self._length()
                wire.spend(length * _NODE_BYTES)
                for _ in range(length):
                    node.value.append((yield None))
            case 7 | 8:
                node = Node("function")
                wire.characters(wire.integer())
            case 9:
                node = Node("character", [wire.string(flags)])
            case 21:
                node = Node("byte code")
                yield from self._byte_code()
            case 22 | 23:
                node = self._remember(Node("pointer"))
                yield from self._skip(2 if code == 22 else 0)
            case 25:
                node = Node("S4 object")
            case _:
                raise Corrupt(f"{code} is not a type of R object")
        node.is_s4 = bool(flags & _S4)
        if flags & _HAS_ATTRIBUTES:
            node.attributes = _named((yield None))
        return node

    def _cells(self, flags: int) -> Reader:
        """A linked list: each cell has attributes, a tag, a value and then the rest."""
        node = Node(_CELLS[flags & 0xFF], [])
        while True:
            attributes = _named((yield None)) if flags & _HAS_ATTRIBUTES else {}
            if not node.value:
                node.attributes = attributes
            tag = (yield None) if flags & _HAS_TAG else NULL
            node.value.append((tag.value if tag.type == "symbol" else None, (yield None)))
            flags = self.wire.integer()
            if flags & 0xFF != 2:
                if (rest := (yield flags)) is not NULL:
                    node.value.append((None, rest))
                return node

    def _expanded(self, kind: Node, state: Node) -> Node:
        if kind.type != "pairlist" or kind.value[0][1].type != "symbol":
            raise Corrupt("a compact vector has no class")
        name = str(kind.value[0][1].value)
        if name in _SEQUENCES:
            if state.type != "double" or len(state.value) != 3:
                raise Corrupt("a sequence has no length")
            length, first, step = state.value.tolist()
            largest = 2**31 if name == "compact_intseq" else 2**53
            if not (abs(step) == 1 and abs(first) < largest and abs(length) < 2**53):
                raise Corrupt("a sequence is out of range")
            self.wire.spend(int(length) * 8)
            type_, dtype = _SEQUENCES[name]
            values = np.arange(first, first + step * int(length), step).astype(dtype, copy=False)
            return Node(type_, values)
        if name != "deferred_string" and not name.startswith("wrap_"):
            return Node(f"vector in the compact form '{name}'")
        if state.type not in ("pairlist", "list") or len(state.value) != 2:
            raise Corrupt("a compact vector has no contents")
        inner, detail = [item[1] for item in state.value] if state.type != "list" else state.value
        if name != "deferred_string":
            return Node(inner.type, inner.value)
        if inner.type not in _NUMBERS or detail.type != "integer" or len(detail.value) != 1:
            raise Corrupt("deferred text has no numbers")
        self.wire.spend(len(inner.value) * 64)
        return Node("character", _as_text(inner, scipen=int(detail.value[0])))

    def _byte_code(self) -> Generator[None, Node, None]:
        """Pass over compiled code: its instructions, then constants that may have parts."""
        wire = self.wire
        wire.integer()  # The number of shared cells.
        yield None
        pending = wire.integer()
        while pending > 0:
            pending -= 1
            wire.spend(_NODE_BYTES)
            code = wire.integer()
            if code == 244:  # A shared cell: its number, then its type.
                _number, code = wire.integer(), wire.integer()
            if code == 243:  # A reference to a shared cell.
                wire.integer()
            elif code in (2, 6, 239, 240):  # A cell: any attributes, a tag and two more parts.
                yield from self._skip(2 if code > 6 else 1)
                pending += 2
            elif code == 21:
                yield None
                pending += wire.integer()
            else:
                yield None

    def _skip(self, count: int) -> Generator[None, Node, None]:
        for _ in range(count):
            yield None

    def _length(self) -> int:
        length = self.wire.integer()
        return (self.wire.integer() << 32) + self.wire.integer() % 2**32 if length == -1 else length

    def _remember(self, node: Node) -> Node:
        self.references.append(node)
        return node


def _named(pairs: Node) -> dict[str, Node]:
    if pairs is not NULL and pairs.type != "pairlist":
        raise Corrupt("attributes are not a list")
    return dict(pairs.value or ())


def _as_text(numbers: Node, scipen: int) -> list[str | None]:
    """What `as.character` put off doing."""
    if numbers.type == "integer":
        return [None if item == NA_INTEGER else str(item) for item in numbers.value.tolist()]
    distinct, codes = np.unique(numbers.value.view(np.int64), return_inverse=True)
    labels = np.array(
        [number_text(x, scipen=scipen) for x in distinct.view(float).tolist()], object
    )
    undefined = np.isnan(distinct.view(float))
    labels[undefined] = "NaN"
    labels[undefined & (distinct % 2**32 == NA_PAYLOAD)] = None
    return labels[codes].tolist()
