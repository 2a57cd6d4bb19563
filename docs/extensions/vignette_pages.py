"""Write docs/vignettes/: for each paired lesson, a page with R beside Python, and a notebook."""

from pathlib import Path

from sphinx.application import Sphinx

from tidyreg.lessons import Lesson, Pair, Prose, read_lesson, write_lesson
from tidyreg.lessons.model import SKIP_TAG

_FRONT_MATTER = """\
---
file_format: mystnb
kernelspec: {name: python3, display_name: Python 3}
hide-toc: true
---"""


def page(lesson: Lesson, notebook: str) -> str:
    """The lesson as MyST. A cell cannot be nested in a directive, so HTML makes the columns."""
    first, *rest = (b.text if isinstance(b, Prose) else _pair(b) for b in lesson.blocks)
    title, _, opening = first.partition("\n")
    download = f"{{download}}`Download as a Jupyter notebook <{notebook}>`. The plots are Python's."
    return "\n\n".join([_FRONT_MATTER, title, download, opening, *rest]) + "\n"


def _pair(pair: Pair) -> str:
    tags = "" if pair.run else f":tags: [{SKIP_TAG}]\n"
    sides = [_side("Python", f"```{{code-cell}} ipython3\n{tags}{pair.python}\n```")]
    if pair.r is not None:
        r = f"```r\n{pair.r}\n```"
        if pair.record and pair.record.output:
            r += f"\n\n```text\n{pair.record.output}```"
        sides.insert(0, _side("R", r))
    parts = ['<div class="pair">', *sides, "</div>"]
    if pair.folded:
        parts = ['<details class="solution"><summary>Solution</summary>', *parts, "</details>"]
    return "\n\n".join(parts)


def _side(language: str, content: str) -> str:
    return f'<div class="side"><div class="language">{language}</div>\n\n{content}\n\n</div>'


def _write_pages(app: Sphinx) -> None:
    folder = Path(app.srcdir, "vignettes")
    folder.mkdir(exist_ok=True)
    sources = {path.stem: path for path in Path(app.srcdir).parent.glob("vignettes/*.md")}
    for path in folder.iterdir():
        if path.is_file() and path.stem not in sources:
            path.unlink()
    for name, source in sources.items():
        lesson, target = read_lesson(source), folder / source.name
        write_lesson(lesson, target.with_suffix(".ipynb"), force=True)
        text = page(lesson, f"{name}.ipynb")
        # Sphinx runs a page again whenever its file is newer.
        if not (target.exists() and target.read_text(encoding="utf-8") == text):
            target.write_text(text, encoding="utf-8")


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("builder-inited", _write_pages)
    return {"parallel_read_safe": True}
