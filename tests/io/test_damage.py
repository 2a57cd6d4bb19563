"""Damaged and oversized files give a quick error of our own that names the file."""

import contextlib
import gzip
import lzma
import random
import struct
import tracemalloc
import warnings

import pytest
import zstandard

from tests.recorded import DATA
from tidyreg import load, read_csv, readRDS
from tidyreg.errors import FileError, LimitError, RWarning, TidyregError, UnsupportedError
from tidyreg.io import bundled
from tidyreg.io.unpacking import unpacked

FILES = DATA / "r-files"
LIST, DOUBLE, TEXT, STRING, NULL = 19, 14, 16, 9, 254


def words(*integers):
    return struct.pack(f">{len(integers)}i", *integers)


HEADER = b"X\n" + words(2, 0, 0)


def contents(path):
    with unpacked(path, 2**30, 1) as stream:
        return stream.read()


def reader(path):
    return readRDS if path.suffix == ".rds" else load


@pytest.mark.parametrize(
    "name",
    [
        *(f"format_{kind}_v3.rda" for kind in ("none", "ascii", "gzip", "bzip2", "xz")),
        "format_native_binary.rds",
        "format_zstd.rds",
    ],
)
def test_every_truncation(name, tmp_path):
    whole, path = (FILES / name).read_bytes(), tmp_path / name
    for length in range(len(whole)):
        path.write_bytes(whole[:length])
        with pytest.raises(FileError, match=name):
            reader(path)(path)


def test_zstd_in_several_frames(tmp_path):
    frames = [zstandard.compress(text) for text in (b"x\n", b"1\n" * 200_000, b"2\n")]
    (path := tmp_path / "table.csv.zst").write_bytes(b"".join(frames))
    assert read_csv(path)["x"].sum() == 200_002


def test_wrong_checksum(tmp_path):
    packed = bytearray((FILES / "format_gzip_v3.rda").read_bytes())
    packed[-6] ^= 1
    (path := tmp_path / "flipped.rda").write_bytes(packed)
    with pytest.raises(FileError, match=r"flipped\.rda.*CRC"):
        load(path)


def compact_sequence(length):
    name = words(2, 1, STRING, 14) + b"compact_intseq" + words(NULL)
    return words(238) + name + words(DOUBLE, 3) + struct.pack(">3d", length, 1, 1) + words(NULL)


@pytest.mark.parametrize(
    ("body", "error"),
    [
        pytest.param(words(DOUBLE, 1000, 0), FileError, id="length past the file"),
        pytest.param(words(DOUBLE, -5), FileError, id="negative length"),
        pytest.param(words(DOUBLE, 2**31 - 1), LimitError, id="long vector"),
        pytest.param(words(DOUBLE, -1, 2**20, 0), LimitError, id="longer vector"),
        pytest.param(words(TEXT, 2**30), LimitError, id="many strings"),
        pytest.param(words(TEXT, 1, STRING, 2**31 - 1), LimitError, id="long string"),
        pytest.param(words(LIST, 2**24) + words(NULL) * 1000, LimitError, id="long list"),
        pytest.param(words(LIST, 1) * 100_000, LimitError, id="deep list"),
        pytest.param(
            words(LIST, 1) * 100 + words(NULL), UnsupportedError, id="too deep for Python"
        ),
        pytest.param(compact_sequence(2e9), LimitError, id="long sequence"),
        pytest.param(words(0x7FF), FileError, id="dangling reference"),
    ],
)
def test_impossible_file_is_refused_in_little_memory(body, error, tmp_path):
    (path := tmp_path / "odd.rds").write_bytes(gzip.compress(HEADER + body))
    tracemalloc.start()
    try:
        with pytest.raises(error, match=r"odd\.rds"):
            readRDS(path)
        assert tracemalloc.get_traced_memory()[1] < 2**23
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    "read", [readRDS, read_csv, lambda *a, **k: load(*a, **k, engine="pyreadr")]
)
def test_unpacked_size_is_limited(read, tmp_path):
    body = HEADER + words(DOUBLE, 2**19) + bytes(2**22)
    (path := tmp_path / "big.rds").write_bytes(lzma.compress(body, preset=0))
    assert len(readRDS(path)) == 2**19
    with pytest.raises(LimitError, match=r"big\.rds.*1,000,000 bytes"):
        read(path, max_bytes=10**6)


def mutated(original, generator, pieces):
    data = bytearray(original)
    for _ in range(generator.choice((1, 1, 2, 3))):
        at, other = (generator.randrange(len(data) + 1) for _ in range(2))
        piece = generator.choice(pieces)
        match generator.randrange(5):
            case 0:
                data[at : at + 1] = generator.randbytes(1)
            case 1:
                data[at : at + len(piece)] = piece
            case 2:
                data[at:at] = piece
            case 3:
                del data[at : at + 4 * generator.randint(1, 4)]
            case 4:
                data[at : at + 8] = data[other : other + 8]
    return data


def fuzz(originals, pieces, rounds, seed, path):
    generator = random.Random(seed)
    for _ in range(rounds):
        read, original = generator.choice(originals)
        path.write_bytes(mutated(original, generator, pieces))
        ignoring = warnings.catch_warnings(action="ignore", category=RWarning)
        with ignoring, contextlib.suppress(TidyregError):
            read(path, max_bytes=2**24)


def test_mutated_r_files_raise_only_our_errors(tmp_path, rounds=3000, seed=1):
    paths = [path for path in sorted(FILES.glob("*.rd?")) if "broken" not in path.name]
    paths.append(bundled("data") / "ggplot2/msleep.rda")
    pieces = [bytes([code]) for code in (*range(27), *range(238, 256))]
    pieces += [words(number) for number in (0, 1, -1, NULL, 2**31 - 1, -(2**31))]
    originals = [(reader(path), contents(path)) for path in paths]
    fuzz(originals, pieces, rounds, seed, tmp_path / "mutant")


def test_mutated_tables_raise_only_our_errors(tmp_path, rounds=400, seed=1):
    originals = [(read_csv, path.read_bytes()) for path in sorted(DATA.glob("csv/*"))]
    pieces = [*(bytes([byte]) for byte in b',;\t\n\r"\0 #.-T'), b"1e999", b"9" * 25, b"NA", b"\n\n"]
    fuzz(originals, pieces, rounds, seed, tmp_path / "mutant")
