"""A paired lesson's text to a `Lesson`."""

import json
import re
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any

import yaml
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.front_matter import front_matter_plugin
from mdit_py_plugins.myst_blocks import myst_block_plugin

from tidyreg.errors import FileError, LessonError
from tidyreg.lessons.model import (
    FORMAT_VERSION,
    NOT_PORTED,
    PRINTED,
    RAISED,
    RECORD_NUMBERS,
    SKIP_TAG,
    Lesson,
    Pair,
    Prose,
    Record,
)

_RECORD_MARK = re.compile(r"<!-- recorded from R: (\w+)((?: \w+=-?\d{1,4})*) -->\s*")
_OPTIONS = re.compile(r"---\n(?P<yaml>.*?)^---+$\n?|(?P<short>(?::[^\n]*\n)+)", re.S | re.M)


def read_lesson(path: str | PathLike[str]) -> Lesson:
    """Read a paired lesson from MyST Markdown (.md) or from a notebook (.ipynb)."""
    path = Path(path)
    if path.suffix.lower() not in (".md", ".ipynb"):
        raise LessonError(f"'{path}' is not a paired lesson, which ends in .md or .ipynb.")
    text = read_text(path)
    if path.suffix.lower() == ".md":
        return parse_lesson(text, path)
    lesson = parse_lesson(_notebook_as_myst(text, path), path)
    for pair in lesson.pairs:
        pair.line = None
    return lesson


def read_text(path: Path) -> str:
    """The text of a lesson's file."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise FileError(f"Cannot read '{path}': {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise FileError(f"'{path}' is not UTF-8 text. Save it as UTF-8.") from error


def parse_lesson(text: str, path: Path | None = None) -> Lesson:
    """The lesson in MyST Markdown text."""
    lesson = Lesson([], path)
    lines = text.split("\n")
    tokens = top_level(text)
    done = 0
    for index, token in enumerate(tokens):
        before = tokens[index - 1] if index else None
        start, end = span(token)
        if not (is_r(token) or is_cell(token) or is_record_mark(token) or _is_divider(token)):
            continue
        if prose := "\n".join(lines[done:start]).strip("\n").rstrip():
            lesson.blocks.append(Prose(prose))
        done = end
        if token.type == "front_matter":
            lesson.metadata = _front_matter(token.content, lesson.name)
        elif is_r(token):
            lesson.blocks.append(_r_block(token, before))
        elif is_cell(token):
            if not (before and is_r(before)):
                lesson.blocks.append(Pair(None, None, line=start + 1))
            pair = lesson.blocks[-1]
            assert isinstance(pair, Pair)
            _add_cell(pair, token.content, f"the cell at line {start + 1} of {lesson.name}")
    if prose := "\n".join(lines[done:]).strip("\n").rstrip():
        lesson.blocks.append(Prose(prose))
    return lesson


def top_level(text: str) -> list[Token]:
    """The outermost blocks of the text, as jupytext and myst-nb divide it."""
    return [token for token in _parser().parse(text) if token.level == 0 and token.map]


def span(token: Token) -> tuple[int, int]:
    """The token's first line and the line after its last, from 0."""
    assert token.map
    return token.map[0], token.map[1]


def is_r(token: Token) -> bool:
    return token.type == "fence" and token.info.lower().split()[:1] == ["r"]


def is_cell(token: Token) -> bool:
    return token.type == "fence" and token.info.strip().startswith("{code-cell}")


def is_record_mark(token: Token) -> bool:
    return token.type == "html_block" and bool(_RECORD_MARK.fullmatch(token.content))


def _is_divider(token: Token) -> bool:
    return token.type in ("front_matter", "myst_block_break")


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt().enable("table").use(front_matter_plugin).use(myst_block_plugin)
    return parser.disable("inline")


def _notebook_as_myst(text: str, path: Path) -> str:
    import nbformat
    from jupytext.myst import notebook_to_myst

    try:
        notebook = nbformat.convert(nbformat.from_dict(json.loads(text)), 4)
        return notebook_to_myst(nbformat.v4.to_notebook(notebook))
    except (ValueError, AttributeError, TypeError, nbformat.ValidationError) as error:
        raise LessonError(f"'{path}' is not a Jupyter notebook: {error}") from error


def _mapping(text: str, where: str) -> dict[str, Any]:
    try:
        found = yaml.safe_load(text) or {}
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        problem = getattr(error, "problem", error)
        raise LessonError(f"The YAML in {where} cannot be read: {problem}.") from error
    if not isinstance(found, dict):
        raise LessonError(f"The YAML in {where} must be lines of 'name: value'.")
    return found


def _front_matter(text: str, name: str) -> dict[str, Any]:
    metadata = _mapping(text, f"the front matter of {name}")
    version = metadata.pop("tidyreg_lesson", FORMAT_VERSION)
    if version != FORMAT_VERSION:
        shown = version if isinstance(version, int | float | str) else "?"
        raise LessonError(
            f"{name} is in lesson format {shown!r}, and this tidyreg reads format {FORMAT_VERSION}."
            " Upgrade with: pip install --upgrade tidyreg"
        )
    return metadata


def _r_block(token: Token, before: Token | None) -> Pair:
    lines = token.content.removesuffix("\n").split("\n")
    mark = _RECORD_MARK.fullmatch(before.content) if before and is_record_mark(before) else None
    record = None
    if mark:
        error, output = _take_last(lines, RAISED), _take_last(lines, PRINTED)
        given = dict(item.split("=") for item in mark[2].split())
        numbers = {name: int(given[name]) for name in RECORD_NUMBERS if name in given}
        record = Record(mark[1], output, error.rstrip("\n") if error else None, **numbers)
    return Pair("\n".join(lines).strip("\n"), None, line=span(token)[0] + 1, record=record)


def _take_last(lines: list[str], prefix: str) -> str:
    taken = []
    while lines and lines[-1].startswith(prefix):
        taken.append(lines.pop().removeprefix(prefix).removeprefix(" ") + "\n")
    return "".join(reversed(taken))


def _add_cell(pair: Pair, content: str, where: str) -> None:
    tags = []
    if options := _OPTIONS.match(content):
        text = options["yaml"] or re.sub(r"(?m)^:", "", options["short"] or "")
        tags = _mapping(text, where).get("tags", [])
        content = content[options.end() :]
    if not (isinstance(tags, list) and all(isinstance(tag, str) for tag in tags)):
        raise LessonError(f"The tags of {where} must be a list of words, as in [hide-cell].")
    pair.run = SKIP_TAG not in tags
    pair.tags = tuple(tag for tag in tags if tag != SKIP_TAG)
    code = content.strip("\n").rstrip()
    lines = code.split("\n")
    is_gap = code.startswith(NOT_PORTED) and all(line[:1] in "#" for line in lines)
    if is_gap and pair.r is not None:
        pair.reason = lines[0].removeprefix(NOT_PORTED).strip()
    else:
        pair.python = code
