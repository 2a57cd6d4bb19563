"""From an R lesson's file to a paired lesson."""

import contextlib
import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tidyreg.errors import LessonError, TidyregError
from tidyreg.lessons.model import Lesson, Pair, Prose
from tidyreg.lessons.worker import python_worker
from tidyreg.porting import layout
from tidyreg.porting.sources import INLINE, Chunk, Source, Text
from tidyreg.syntax import parse_program

_REST_OF_LINE = re.compile(r"[ \t;]*#.*")

Ask = Callable[[list[Any]], tuple[Any, str]]
"""Sends the porter a request. It gives the answer, and the reason if there is none."""


@dataclass
class Ported:
    """The Python for a statement, or the reason why there is none."""

    python: str | None = None
    reason: str = ""
    notes: list[str] = field(default_factory=list)


@dataclass
class Statement:
    """A top-level statement with the comments before it, or a chunk that does not parse."""

    r: str
    line: int
    run: bool
    index: int | None = None
    after_blank: bool = False
    ported: Ported = field(default_factory=Ported)


@dataclass
class Draft:
    """Each chunk's statements, and each piece of prose with those of its inline code."""

    source: Source
    statements: list[list[Statement]]
    saved: list[str]
    plotting: list[str]


@contextlib.contextmanager
def worker(folder: Path, time_limit: float) -> Iterator[Ask]:
    with python_worker("tidyreg.porting.porter", folder, time_limit) as process:

        def ask(request: list[Any]) -> tuple[Any, str]:
            reply = process.ask(request)
            return reply.answer, " ".join((reply.failure or "").split())

        yield ask


def draft(source: Source, ask: Ask, data_folder: Path, data_path: str) -> Draft:
    chunks: list[str] = []
    requests: list[list[Any]] = []
    sent: list[Statement] = []
    parts: list[list[Statement]] = []
    for part in source.parts:
        parts.append([])
        for chunk in [part] if isinstance(part, Chunk) else _inline_chunks(part):
            found = _statements(chunk)
            parts[-1] += found if chunk is part else found[-1:]
            if found[0].index is None:
                is_lost = found[0].ported.reason and chunk is part and chunk.run
                requests += [["unreadable", chunk.code, chunk.line]] * bool(is_lost)
                continue
            mode = "inline" if chunk is not part else "run" if chunk.run else "unrun"
            requests += [["port", len(chunks), each.index, each.line, mode] for each in found]
            chunks.append(chunk.code)
            sent += found
    _answer(ask, ["start", chunks, source.is_script, os.fspath(data_folder), data_path])
    for request in requests:
        if failure := ask(request)[1]:
            _answer(ask, [*request, failure])
    answer = _answer(ask, ["finish"])
    for each, outcome in zip(sent, answer["statements"], strict=True):
        each.ported = Ported(**outcome)
    return Draft(source, parts, answer["saved"], answer["plotting"])


def _answer(ask: Ask, request: list[Any]) -> Any:
    answer, failure = ask(request)
    if failure:
        raise LessonError(f"Porting could not go on. {failure}")
    return answer


def _inline_chunks(text: Text) -> list[Chunk]:
    found = INLINE.finditer(text.text)
    return [Chunk(each[1], text.line + text.text.count("\n", 0, each.start())) for each in found]


def _statements(chunk: Chunk) -> list[Statement]:
    code = chunk.code
    try:
        nodes = parse_program(code).statements
    except TidyregError as error:
        reason = "R cannot read this chunk: " + re.split(r" at (line|column) |\n", str(error))[0]
        return [Statement(code.strip("\n"), chunk.line, chunk.run, ported=Ported(None, reason))]
    if not nodes:
        comments = "\n".join(line.strip() for line in code.replace("\0", "").splitlines()).strip()
        return [Statement(code.strip("\n"), chunk.line, chunk.run, ported=Ported(comments))]
    found, start, line, counted = [], 0, chunk.line, 0
    for index, node in enumerate(nodes):
        rest = _REST_OF_LINE.match(code, node.end)
        end = len(code) if node is nodes[-1] else rest.end() if rest else node.end
        text = code[start:end].lstrip("; \t") if start else code[:end]
        line, counted = line + code.count("\n", counted, node.start), node.start
        blank = bool(re.match(r"[ \t]*\n\s*\n", text))
        found.append(
            Statement(re.sub(r"\A\s*\n", "", text).rstrip(), line, chunk.run, index, blank)
        )
        start = end
    return found


def as_lesson(
    found: Draft, path: Path, by_statement: bool = False, notebook: bool = False
) -> Lesson:
    """Statements are paired one by one for comparing, and chunk by chunk for reading."""
    blocks: list[Prose | Pair] = []
    if title := found.source.metadata.get("title"):
        blocks.append(Prose("# " + " ".join(title.split())))
    inline: list[str] = []
    for part, statements in zip(found.source.parts, found.statements, strict=True):
        if isinstance(part, Chunk):
            blocks += _pairs(statements, by_statement, found.source.is_script)
        elif part.text.strip():
            blocks += _prose(part, statements, inline)
    pairs = [block for block in blocks if isinstance(block, Pair) and block.python]
    head = layout.imports([*(pair.python or "" for pair in pairs), *inline], found.plotting)
    if notebook:
        head += "\nfrom tidyreg.lessons import autoprint"
    if head:
        code = layout.sorted_imports(head) + "\n\nautoprint()" * notebook
        pairs.append(Pair(None, code))
        blocks.insert(bool(title), pairs[-1])
    codes = layout.formatted([pair.python or "" for pair in pairs])
    for pair, code in zip(pairs, codes, strict=False):
        pair.python = code
    return Lesson(blocks, path, found.source.metadata)


def _pairs(statements: list[Statement], apart: bool, is_script: bool) -> list[Pair]:
    pairs: list[Pair] = []
    for each in statements:
        python = each.ported.python
        if python is not None and each.ported.notes:
            python = "".join(f"# Note: {note}\n" for note in each.ported.notes) + python.lstrip()
        last = pairs[-1] if pairs else None
        if not each.r.strip():
            continue
        starts_cell = apart or python is None or (is_script and each.after_blank)
        if starts_cell or not last or last.python is None:
            reason = f"line {each.line}: {each.ported.reason}" if python is None else ""
            pairs.append(
                Pair(each.r, python and python.strip("\n"), reason, each.run, line=each.line)
            )
        else:
            last.r = ("\n\n" if each.after_blank else "\n").join([last.r or "", each.r])
            last.python = "\n".join(filter(None, [last.python, python]))
    return pairs


def _prose(text: Text, statements: list[Statement], used: list[str]) -> list[Prose | Pair]:
    """Inline values become MyST's `eval` role. Whatever they need first goes in a cell before."""
    before: list[Prose | Pair] = []
    waiting = iter(statements)

    def replace(found: re.Match[str]) -> str:
        each = next(waiting)
        *first, last = (each.ported.python or "`").split("\n")
        if "`" in last or not last or last.startswith(("#", " ")):
            each.ported = Ported(None, each.ported.reason or "inline code that is not a value")
            return f"{found[0]} (not ported: line {each.line})"
        before.extend([Pair(None, "\n".join(first))] * bool(first))
        used.append(last)
        return f"{{eval}}`{last}`"

    prose = Prose(INLINE.sub(replace, text.text).strip("\n"))
    return [*before, prose]
