"""Whether Python's output says what R's says. docs/lessons.md states the rule.

R's output is only text. Each piece of Python's output must account for the next lines of it, and
in the end no line may be left over. Whatever is not known to be layout counts as a difference.
"""

import math
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from tidyreg.lessons.model import Record
from tidyreg.lessons.outcomes import Cell, Shown
from tidyreg.syntax import quote_string

WORD = re.compile(r'"(?:[^"\\\n]|\\.){0,5000}"(?!\S)|\S+')

_NUMBER = re.compile(r"-?(?:0|[1-9]\d{0,400})(?:\.\d{1,400})?(?:e[+-]?\d{1,3})?", re.A)
_IN_TEXT = re.compile(rf"(.{{0,40}}[=(]|)({_NUMBER.pattern})([,;%)]*\.?)", re.A)
_SPELLINGS = {"True": "TRUE", "False": "FALSE", "inf": "Inf", "-inf": "-Inf"}
_SPELLINGS |= dict.fromkeys(["NaN", "nan", "<NA>"], "NA")
_INDEX = re.compile(r" *\[(\d+)\](?= +\S)")

_CALL = re.compile(r"^(Call:|Fit:)\s+([\w.:]+)\(formula = (.*(?:\n {4}.*)*)", re.M)
_INCIDENTAL = [
    (_CALL, r"\1 \2"),
    (re.compile(r"^(\t.*\n\n)data:  .*", re.M), r"\1"),
    (re.compile(r"^(# A tibble: .*)\n# (?:Groups|Rowwise): .*", re.M), r"\1"),
    (re.compile(r"(?<!\S)<int>(?![^\s,])"), "<dbl>"),
    (re.compile(r"(?<!\S)<(?:fct|ord)>(?![^\s,])"), "<chr>"),
]


class _Line(NamedTuple):
    text: str
    words: list[str]
    is_indexed: bool


def agree(r: Record, python: Sequence[Shown]) -> bool:
    """Whether Python showed what R printed, layout aside."""
    lines, at = _lines(r.output), 0
    text = "".join(piece.text for piece in python)
    for formulas in zip(_formulas(r.output), _formulas(text), strict=False):
        if all(formulas) and formulas[0] != formulas[1]:
            return False
    if _texts(lines) == _texts(_lines(text)):
        return True
    for piece in python:
        end = next((end for end in _readings(r, lines, at, piece) if end is not None), None)
        if end is None:
            return False
        at = end
    return at == len(lines)


def same_word(r: Record, in_r: str, in_python: str) -> bool:
    """Whether two words are the same, or the same number in the same punctuation."""
    if _SPELLINGS.get(in_r, in_r) == _SPELLINGS.get(in_python, in_python):
        return True
    left, right = _IN_TEXT.fullmatch(in_r), _IN_TEXT.fullmatch(in_python)
    if not (left and right and left.group(1, 3) == right.group(1, 3)):
        return False
    return _rounds_to(r, left[2], right[2])


def without_incidentals(text: str) -> str:
    """The output, less what only says how the data was spelled or is stored."""
    for pattern, rest in _INCIDENTAL:
        text = pattern.sub(rest, text)
    return text


def _rounds_to(r: Record, printed: str, value: str | float) -> bool:
    """R leaves trailing zeros off, so its 2.5 stands for 2.500000 and does not cover 2.54."""
    shown = Decimal(printed)
    last_place = int(shown.as_tuple().exponent)
    if not shown and r.decimals is None:
        return not Decimal(value)
    implied = [shown.adjusted() - r.digits + 1] if shown else []
    implied += [] if r.decimals is None else [-r.decimals]
    half = Decimal("0.5000001").scaleb(min(last_place, max(implied)))
    return abs(Decimal(value) - shown) <= half


def _formulas(text: str) -> Iterator[str | None]:
    """The formula in each call, where it is written out."""
    for call in _CALL.finditer(text):
        first = re.split(r",[\w.]+=|\)$", "".join(call[3].split()))[0]
        yield first if "~" in first and '"' not in first else None


def _lines(text: str) -> list[_Line]:
    lines: list[_Line] = []
    for line in filter(None, map(str.rstrip, without_incidentals(text).splitlines())):
        index = _INDEX.match(line)
        if index and not (index[1] == "1" or (lines and lines[-1].is_indexed)):
            index = None
        lines.append(_Line(line, WORD.findall(line, index.end() if index else 0), bool(index)))
    return lines


def _texts(lines: list[_Line]) -> list[str]:
    return [line.text for line in lines]


def _readings(r: Record, lines: list[_Line], at: int, piece: Shown) -> Iterator[int | None]:
    """For each way that R might have laid the piece out, the line where it would end."""
    for text in filter(None, [piece.text, piece.as_tibble]):
        ours = _lines(text)
        yield at + len(ours) if _texts(lines[at : at + len(ours)]) == _texts(ours) else None
    if piece.cells is None:
        yield _free_text(r, lines, at, _lines(piece.text))
        return
    yield _table(r, lines, at, piece.cells, piece.rows, piece.columns)
    if piece.is_vector and not piece.levels:
        heading = [piece.name] if piece.name else None
        yield _table(r, lines, at, [[cell] for cell in piece.cells[0]], piece.columns, heading)
    if len(piece.cells) == 1:
        yield _vector(r, lines, at, piece.cells[0], piece.columns, piece.levels)
    if len(piece.cells[0]) == 1 and not piece.is_vector:
        yield _vector(r, lines, at, [row[0] for row in piece.cells], piece.rows, "")


def _free_text(r: Record, lines: list[_Line], at: int, ours: list[_Line]) -> int | None:
    """The same words in the same order. The quotes around what R's `print` shows may be absent."""
    words, done = [word for line in ours for word in line.words], 0
    while done < len(words) and at < len(lines):
        for word in lines[at].words:
            spellings = [[word]]
            if lines[at].is_indexed and word[0] == '"' and word[1:-1].strip():
                spellings.append(word[1:-1].split())
            for parts in spellings:
                ahead = words[done : done + len(parts)]
                if len(ahead) == len(parts) and all(map(partial(same_word, r), parts, ahead)):
                    done += len(parts)
                    break
            else:
                return None
        at += 1
    return at if done == len(words) else None


def _count(r: Record, words: list[str], cells: Sequence[Cell], start: int, bare: bool) -> int:
    """How many cells from `start` these words spell, or 0. `bare` text needs no quotes."""
    at, index = 0, start
    while at < len(words) and index < len(cells):
        cell, word, length = cells[index], words[at], 1
        if isinstance(cell, bool) or cell in (None, math.inf, -math.inf):
            found = same_word(r, word, "NA" if cell is None else str(cell))
        elif isinstance(cell, int | float):
            found = bool(_NUMBER.fullmatch(word)) and _rounds_to(r, word, cell)
        elif not (found := word == quote_string(str(cell))):
            length = len(parts := WORD.findall(str(cell)))
            found = bare and length > 0 and words[at : at + length] == parts
        if not found:
            return 0
        at, index = at + length, index + 1
    return index - start if at == len(words) else 0


def _vector(
    r: Record, lines: list[_Line], at: int, cells: list[Cell], names: list[str] | None, levels: str
) -> int | None:
    """Lines of values, each under a line of names if R's vector has names."""
    for named in [False, True] if r.named else [False]:
        end, done = at, 0
        while done < len(cells) and end + named < len(lines):
            heading, line = lines[end], lines[end + named]
            count = _count(r, line.words, cells, done, bare=bool(levels) or not line.is_indexed)
            if named and names:
                count *= _count(r, heading.words, names, done, bare=True) == count
            elif named:
                count *= not heading.is_indexed and _ends(line) <= _ends(heading)
            if not count:
                break
            end, done = end + named + 1, done + count
        if done == len(cells):
            return _free_text(r, lines, end, _lines(levels))
    return None


def _table(
    r: Record,
    lines: list[_Line],
    at: int,
    cells: list[list[Cell]],
    rows: list[str] | None,
    columns: list[str] | None,
) -> int | None:
    """Blocks of columns, each with a heading and all the rows. Labels count if both have them."""
    if not any('"' in line.text for line in lines[at : at + len(cells) + 1]):
        # Among bare text R writes a missing value as <NA>, and NA is the word.
        is_text = [
            any(isinstance(cell, str) for cell in column) for column in zip(*cells, strict=True)
        ]
        cells = [
            ["<NA>" if t and c is None else c for c, t in zip(row, is_text, strict=True)]
            for row in cells
        ]
    done = 0
    while done < len(cells[0]):
        block = lines[at : at + len(cells) + 1]
        if len(block) <= len(cells) or block[0].text[0] != " " or block[0].is_indexed:
            return None
        heading, *body = block
        indent = len(heading.text) - len(heading.text.lstrip())
        if columns and not heading.words[0].startswith("[,"):
            count = _count(r, heading.words, columns, done, bare=True)
        else:
            count = sum(end > indent for end in _ends(body[0]))
        for index, line in enumerate(body):
            if rows and not re.fullmatch(r"\[\d+,\]", line.words[0]):
                label = WORD.findall(rows[index])
            else:
                label = line.words[: sum(end <= indent for end in _ends(line))]
            if not (count and label and line.words[: len(label)] == label):
                return None
            if _count(r, line.words[len(label) :], cells[index], done, bare=True) != count:
                return None
            if not _is_under(heading, line, cells[index][done : done + count]):
                return None
        at, done = at + len(block), done + count
    return at


def _is_under(heading: _Line, line: _Line, cells: list[Cell]) -> bool:
    """Whether each text stands under its own heading, which its words alone do not tell."""
    spans = [word.span() for word in WORD.finditer(heading.text)]
    if len(spans) != len(cells) or '"' in line.text or not (line.text + heading.text).isascii():
        return True
    return all(
        line.text[:end].endswith(cell) or line.text[start:].startswith(cell)
        for cell, (start, end) in zip(cells, spans, strict=True)
        if isinstance(cell, str)
    )


def _ends(line: _Line) -> set[int]:
    return {word.end() for word in WORD.finditer(line.text)}
