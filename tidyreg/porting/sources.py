"""Reading an R script, an R Markdown file or a Quarto file into prose and chunks."""

import re
import textwrap
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from tidyreg.errors import LessonError
from tidyreg.lessons.reading import read_text

ENDINGS = (".r", ".rmd", ".qmd")

INLINE = re.compile(r"(?<!`)`(?:r|\{r\})\s+([^`]+)`")
_OPENING = re.compile(
    r"(?P<indent>[\t >]*)(?P<fence>`{3,})\s*\{(?P<engine>\w+)(?P<options>[ ,].*)?\}\s*"
)
_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_NOT_RUN = re.compile(r"\beval\s*(=\s*F(ALSE)?|:\s*(false|no|FALSE))\b")
_RUN = re.compile(r"\beval\s*(=\s*T(RUE)?|:\s*(true|yes|TRUE))\b")


@dataclass
class Text:
    text: str
    line: int


@dataclass
class Chunk:
    code: str
    line: int
    run: bool = True


@dataclass
class Source:
    parts: list[Text | Chunk]
    metadata: dict[str, Any] = field(default_factory=dict)
    is_script: bool = False


def read_source(path: Path) -> Source:
    if path.suffix.lower() not in ENDINGS:
        raise LessonError(f"Cannot port '{path}': an R lesson's name ends in .R, .Rmd or .qmd.")
    text = read_text(path)
    return _script(text) if path.suffix.lower() == ".r" else _markdown(text)


def _script(text: str) -> Source:
    """Lines that start with `#'` are prose, as for knitr's `spin`, unless they are in a call."""
    parts: list[Text | Chunk] = []
    line = 1
    for position, piece in enumerate(re.split(r"(?m)((?:^#'.*\n?)+)", text)):
        if position % 2:
            parts.append(Text(re.sub(r"(?m)^#' ?", "", piece), line))
        elif piece.strip():
            parts.append(Chunk(piece, line))
        line += piece.count("\n")
    return Source(parts, is_script=True)


def _markdown(text: str) -> Source:
    source, runs = Source([]), True
    if front := _FRONT_MATTER.match(text):
        source.metadata = _metadata(front[1])
        runs = not _NOT_RUN.search(front[1])
        text = "\n" * front[0].count("\n") + text[front.end() :]
    lines, start, at = text.split("\n"), 0, 0
    while at < len(lines):
        opening = _OPENING.fullmatch(lines[at])
        if not opening:
            at += 1
            continue
        ends = (n for n in range(at + 1, len(lines)) if re.fullmatch(r"[\t >]*`{3,}\s*", lines[n]))
        end = next(ends, len(lines))
        if opening["engine"].lower() == "r":
            source.parts.append(Text("\n".join(lines[start:at]), start + 1))
            body = [line.removeprefix(opening["indent"]) for line in lines[at + 1 : end]]
            options = "\n".join(
                [opening["options"] or "", *(x for x in body if x.startswith("#|"))]
            )
            code = textwrap.dedent("\n".join("" if x.startswith("#|") else x for x in body))
            run = not _NOT_RUN.search(options) and (runs or bool(_RUN.search(options)))
            source.parts.append(Chunk(code, at + 2, run))
            if run and (setting := re.search(r"(?m)^[^#\n]*opts_chunk\$set\(([^)]*)", code)):
                runs = bool(_RUN.search(setting[1])) or (runs and not _NOT_RUN.search(setting[1]))
            start = end + 1
        else:
            lines[at] = f"{opening['indent']}{opening['fence']}{opening['engine']}"
        at = end + 1
    source.parts.append(Text("\n".join(lines[start:]), start + 1))
    return source


def _metadata(text: str) -> dict[str, str]:
    try:
        found = yaml.load(text, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        return {}
    found = found if isinstance(found, dict) else {}
    return {key: found[key] for key in ("title", "author") if isinstance(found.get(key), str)}
