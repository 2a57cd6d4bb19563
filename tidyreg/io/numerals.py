"""Numbers as people and spreadsheets write them."""

import re
import unicodedata
from collections.abc import Iterable

_PLAIN = {
    mark: re.compile(
        rf"[-+]?(?:(?:[0-9]+[{mark}]?[0-9]*|[{mark}][0-9]+)(?:e[-+]?[0-9]+)?|inf|infinity|nan)",
        re.IGNORECASE,
    )
    for mark in ".,"
}
_GROUPED = {
    mark: re.compile(
        rf"[-+]?[1-9][0-9]{{0,2}}([{other} '’])[0-9]{{3}}(?:\1[0-9]{{3}})*(?:[{mark}][0-9]*)?"
    )
    for mark, other in (".,", ",.")
}
_LONGEST = 400


def read_number(word: str, dec: str | None) -> float | None:
    """The number, with its minus sign and any marks between thousands in any usual style.

    With no known decimal mark, a point is taken for it, and 1,234 is too unclear to be a number.
    """
    if len(word) > _LONGEST:
        return None
    if not word.isascii():
        word = unicodedata.normalize("NFKC", word).replace("−", "-")
    mark = dec or "."
    if _PLAIN[mark].fullmatch(word):
        return float(word.replace(",", "."))
    if (found := _GROUPED[mark].fullmatch(word)) and (dec or not _PLAIN[","].fullmatch(word)):
        return float(word.replace(found[1], "").replace(",", "."))
    return None


def is_number(word: str) -> bool:
    return read_number(word, ".") is not None or read_number(word, ",") is not None


def decimal_mark(words: Iterable[str], sep: str) -> str | None:
    """The mark that most numbers need. Between commas, "1,2" is as likely a list as a number."""
    votes = {".": 0, ",": 0}
    commas = False
    for word in words:
        if "." in word or "," in word:
            marks = [mark for mark in votes if read_number(word, mark) is not None]
            votes[marks[0] if marks else "."] += len(marks) == 1
            commas |= "," in word and len(marks) == 2
    if sep != "," and votes[","] > votes["."]:
        return ","
    if votes["."]:
        return "."
    return "," if sep == ";" and commas else None
