"""A `Lesson` to a paired lesson, a notebook or a script."""

import ast
import re
from dataclasses import replace
from os import PathLike
from pathlib import Path

import yaml

from tidyreg.errors import FileError, LessonError
from tidyreg.lessons.display import shown_statements
from tidyreg.lessons.model import (
    FOLD_TAG,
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
from tidyreg.lessons.reading import is_cell, is_r, is_record_mark, parse_lesson, span, top_level

_KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
_FOLDED_MARKDOWN = '+++ {"jupyter": {"source_hidden": true}}'
_SILENT_CALLS = {"autoprint", "cat", "options", "print", "rprint", "set_seed", "show", "str_"}


def write_lesson(lesson: Lesson, path: str | PathLike[str], force: bool = False) -> None:
    """Write a paired lesson (.md), a notebook (.ipynb) or a script (.py), by the path's ending.

    A file that exists is replaced only with `force`.
    """
    path = Path(path)
    writer = {".md": as_myst, ".ipynb": as_notebook, ".py": as_script}.get(path.suffix.lower())
    if writer is None:
        raise LessonError(f"Cannot write a lesson as '{path}': end the name in .md, .ipynb or .py.")
    check_target(path, force, lesson.path)
    write_text(path, writer(lesson))


def check_target(path: Path, force: bool, source: Path | None = None) -> None:
    """Refuse an output that cannot be written or would replace a file unasked."""
    if path.is_dir():
        raise FileError(f"'{path}' is a folder. Give the name of a file to write.")
    if not path.parent.is_dir():
        raise FileError(f"Cannot write '{path}': there is no folder '{path.parent}'.")
    if source and path.exists() and source.exists() and path.samefile(source):
        raise FileError(f"'{path}' is the lesson itself. Give the output another name.")
    if path.exists() and not force:
        raise FileError(f"'{path}' exists already. Choose another name, or use --force.")


def write_text(path: Path, text: str) -> None:
    try:
        path.write_text(text, encoding="utf-8", errors="replace", newline="\n")
    except OSError as error:
        raise FileError(f"Cannot write '{path}': {error.strerror}.") from error


def as_myst(lesson: Lesson) -> str:
    """The lesson as a MyST notebook."""
    metadata = {"kernelspec": _KERNEL} | lesson.metadata | {"tidyreg_lesson": FORMAT_VERSION}
    metadata["jupytext"] = {
        # When it saves, jupytext drops the front matter that it is not told to keep.
        "notebook_metadata_filter": ",".join(str(key) for key in metadata if key != "jupytext"),
        "text_representation": {"extension": ".md", "format_name": "myst"},
    }
    parts = [f"---\n{yaml.safe_dump(metadata, allow_unicode=True, sort_keys=False)}---"]
    for block in lesson.blocks:
        if isinstance(block, Prose):
            parts.append(_only_prose(block.text))
            continue
        if block.r is not None:
            parts.append(_FOLDED_MARKDOWN if block.folded else "")
            parts.append(_r_block(block.r, block.record))
        parts.append(_cell(block))
    return "\n\n".join(filter(None, parts)) + "\n"


def as_notebook(lesson: Lesson) -> str:
    """The lesson as the JSON of a Jupyter notebook, with each R block in the Markdown."""
    import jupytext

    from tidyreg.lessons.prose import for_jupyter

    blocks = [Prose(for_jupyter(b.text)) if isinstance(b, Prose) else b for b in lesson.blocks]
    notebook = jupytext.reads(as_myst(replace(lesson, blocks=blocks)), "md:myst")
    for cell in notebook.cells:
        if FOLD_TAG in cell.metadata.get("tags", []):
            cell.metadata["jupyter"] = {"source_hidden": True}
    return jupytext.writes(notebook, "ipynb", default=str) + "\n"


def as_script(lesson: Lesson) -> str:
    """The Python alone, with prose as comments and `show()` around what R would print."""
    parts, shows = [], False
    for block in lesson.blocks:
        if isinstance(block, Prose):
            parts.append(_commented(block.text.strip("\n")))
        elif block.python is None:
            parts.append(_gap(block) + "\n" + _commented(block.r or ""))
        elif not block.run:
            parts.append("# Not run:\n" + _commented(block.python))
        else:
            parts.append(_showing(block.python))
            shows = shows or parts[-1] != block.python
    # The title takes the first two lines, where Python would obey a "coding:" in the prose.
    head = ['"""A lesson in Python."""', "from tidyreg.lessons import show" if shows else ""]
    return "\n\n".join(filter(None, head + parts)) + "\n"


def with_records(text: str, records: list[Record | None]) -> str:
    """A lesson's text with these records in its R blocks, and every other line as it was."""
    lines, tokens = text.split("\n"), top_level(text)
    places = [index for index, token in enumerate(tokens) if is_r(token)]
    codes = [pair.r for pair in parse_lesson(text).pairs if pair.r is not None]
    for index, code, record in reversed(list(zip(places, codes, records, strict=True))):
        first = index - 1 if index and is_record_mark(tokens[index - 1]) else index
        lines[span(tokens[first])[0] : span(tokens[index])[1]] = [_r_block(code, record)]
    return "\n".join(lines)


def _fenced(info: str, body: str) -> str:
    longest = max(map(len, re.findall(r"(?m)^ *(`+)", body)), default=0)
    fence = "`" * max(3, longest + 1)
    return f"{fence}{info}\n{body}\n{fence}"


def _commented(text: str, prefix: str = "#") -> str:
    return "\n".join(f"{prefix} {line}".rstrip() for line in text.replace("\0", "").splitlines())


def _r_block(code: str, record: Record | None) -> str:
    if record is None:
        return _fenced("r", code)
    lines = [code]
    if code.rpartition("\n")[2].startswith((PRINTED, RAISED)):
        lines.append("")  # the author's own comments stay out of the record
    if record.output:
        lines.append(_commented(record.output, PRINTED))
    if record.error is not None:
        lines.append(_commented(record.error, RAISED) or RAISED)
    numbers = "".join(
        f" {name}={getattr(record, name)}"
        for name in RECORD_NUMBERS
        if getattr(record, name) != getattr(Record, name)
    )
    mark = f"<!-- recorded from R: {record.fingerprint}{numbers} -->"
    return mark + "\n" + _fenced("r", "\n".join(lines))


def _gap(pair: Pair) -> str:
    return f"{NOT_PORTED} {' '.join(pair.reason.split())}".rstrip()


def _cell(pair: Pair) -> str:
    code = _gap(pair) if pair.python is None else pair.python
    if tags := [*pair.tags, *[SKIP_TAG] * (not pair.run)]:
        listed = yaml.safe_dump(tags, default_flow_style=True, width=10_000)
        code = f":tags: {listed}\n{code}"
    elif code.startswith(("---", ":")):
        code = "\n" + code
    return _fenced("{code-cell} ipython3", code)


def _only_prose(text: str) -> str:
    """The text, changed where it would be read as code to run or would swallow what follows."""
    lines = ["", *re.split(r"\r\n?|\n", text.strip("\n")), "", "end"]
    while True:
        *tokens, last = top_level("\n".join(lines))
        start = span(last)[0]
        if start == len(lines) - 1:
            break
        if last.type == "fence":
            lines.insert(-2, last.markup)
        else:
            lines[start] = lines[start].replace("<", "\\<", 1)
    for token in tokens:
        if is_r(token) or is_cell(token):
            language = "r" if is_r(token) else "python"
            lines[span(token)[0]] = f"{token.markup}{{code-block}} {language}"
        elif token.type == "myst_block_break" or is_record_mark(token):
            lines[span(token)[0]] = "\\" + lines[span(token)[0]].lstrip()
    return "\n".join(lines[1:-2])


def _showing(code: str) -> str:
    try:
        statements = ast.parse(code).body
    except SyntaxError:
        return code
    lines = code.encode().splitlines()  # ast counts columns in bytes
    for node in reversed(shown_statements(code, statements)):
        if isinstance(node.value, ast.Call) and ast.unparse(node.value.func) in _SILENT_CALLS:
            continue
        assert node.end_lineno
        first, last = node.lineno - 1, node.end_lineno - 1
        head, tail = lines[last][: node.end_col_offset], lines[last][node.end_col_offset :]
        in_brackets = (node.lineno, node.col_offset) != (node.value.lineno, node.value.col_offset)
        depth = 2 if isinstance(node.value, ast.Tuple) else 0 if in_brackets else 1
        lines[last] = head + b")" * depth + tail
        opening = lines[first]
        lines[first] = (
            opening[: node.col_offset] + b"show" + b"(" * depth + opening[node.col_offset :]
        )
    return b"\n".join(lines).decode()
