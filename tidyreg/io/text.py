"""The text of a file that holds a table."""

from tidyreg.errors import FileError
from tidyreg.io.sources import Source, too_large
from tidyreg.io.unpacking import unpacked

_NOT_TABLES = {
    (b"PK\3\4", b"\xd0\xcf\x11\xe0"): "a spreadsheet or zip archive. Save the table as CSV",
    (b"RDX2\n", b"RDX3\n", b"X\n\0\0"): "R data. Read it with load() or readRDS()",
    (b"<!DOCTYPE", b"<!doctype", b"<html"): "a web page. Use the link to the raw file",
    (b"version https://git-lfs",): "a Git LFS pointer. Fetch the file itself",
    (b"<stata_dta>", b"$FL2", b"%PDF", b"PAR1"): "in another program's format. Save it as CSV",
}


def read_text(file: Source, encoding: str | None, max_bytes: int, timeout: float) -> str:
    """The text at a path or URL, which may be compressed."""
    import charset_normalizer

    raw = bytearray()
    with unpacked(file, max_bytes, timeout) as stream:
        while piece := stream.read(2**20):
            raw += piece
            # As text, fields and then columns, a table takes about four times its size.
            if 4 * len(raw) > max_bytes:
                raise too_large(file, max_bytes)
    for starts, what in _NOT_TABLES.items():
        if raw[:200].lstrip().startswith(starts):
            raise FileError(f"'{file}' is not a text table: it is {what}.")
    # The first encoding that fits: tables hold too little prose for a judgement of their look.
    encodings = (
        [encoding.upper().removesuffix("-BOM")] if encoding else ["utf_8", "utf_16", "cp1252"]
    )
    match = charset_normalizer.from_bytes(
        raw, 1, 1, threshold=100, cp_isolation=encodings, preemptive_behaviour=False
    ).best()
    if match is None:
        tried = encoding or "UTF-8, UTF-16 or Windows-1252"
        raise FileError(f"'{file}' is not text in {tried}. Give its file_encoding.")
    return str(match)
