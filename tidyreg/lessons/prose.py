"""A lesson's MyST prose for the report, where it needs no script or network, and for Jupyter."""

import base64
import html
import mimetypes
import re
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote
from xml.etree import ElementTree

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.colon_fence import colon_fence_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.myst_blocks import myst_block_plugin
from mdit_py_plugins.myst_role import myst_role_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer, SLexer, TextLexer

_LEXERS = {"r": SLexer(), "python": PythonLexer(), "ipython3": PythonLexer()}
_DIRECTIVE = re.compile(r"\{\.?(?:callout-)?([\w-]+)[^}]*\}\s*(.*)")
_OPTIONS = re.compile(r"(?::[\w-]+:.*\n)*")
_MATH_ATTRIBUTES = set(
    "accent columnalign columnspacing display displaystyle fence form linethickness lspace"
    " mathvariant maxsize minsize movablelimits rspace stretchy width".split()
)
_DEEPEST_DIRECTIVE = 8
_CODE = ("code", "code-block", "code-cell")
_PICTURES = ("figure", "image")


class _Directive(NamedTuple):
    name: str
    argument: str
    body: str
    is_folded: bool


def prose_html(text: str, folder: Path) -> Markup:
    """The prose as HTML, with the pictures that it names in the folder embedded."""
    return Markup(_parser().render(text, {"folder": folder, "depth": 0}))


def for_jupyter(text: str) -> str:
    """The prose with its admonitions, dropdowns and code in Markdown that Jupyter knows."""
    lines = text.split("\n")
    for token in reversed(_parser().parse(text)):
        directive = _directive(token) if token.level == 0 else None
        if directive is None or token.map is None or directive.name in ("", *_PICTURES):
            continue
        name, argument, body, is_folded = directive
        title, body = argument or name.capitalize(), body.strip("\n")
        if name == "math":
            plain = f"$$\n{body or argument}\n$$"
        elif is_folded:
            plain = f"<details><summary>{html.escape(title)}</summary>\n\n{body}\n\n</details>\n"
        else:  # in a quote, an R block is not taken for half of a pair
            inside = f"````{argument}\n{body}\n````" if name in _CODE else f"**{title}**\n\n{body}"
            plain = "".join(f"> {line}".rstrip() + "\n" for line in inside.split("\n"))
        lines[slice(*token.map)] = [plain]
    return "\n".join(lines)


def code_html(code: str, language: str) -> Markup:
    """Highlighted code."""
    lexer = _LEXERS.get(language.lower()) or TextLexer()
    spans = highlight(code, lexer, HtmlFormatter(nowrap=True)).rstrip("\n")
    return Markup(f'<pre class="code">{spans}</pre>')


def _math(latex: str, display: str) -> str:
    try:
        root = convert_to_element(
            re.sub(r"\{(aligned|align)\}", "{align*}", latex), display=display
        )
    except Exception:  # the converter has no base class for its errors
        return f"<code>{html.escape(latex)}</code>"
    # Its own serialiser unescapes the text, and LaTeX can ask for links and styles.
    for element in root.iter():
        element.text = element.text and html.unescape(element.text)
        element.attrib = {k: v for k, v in element.attrib.items() if k in _MATH_ATTRIBUTES}
    return ElementTree.tostring(root, encoding="unicode", method="html")


def _directive(token: Token) -> _Directive | None:
    found = _DIRECTIVE.match(token.info.strip())
    if not (token.type == "colon_fence" or (token.type == "fence" and found)):
        return None
    name, argument = found.groups() if found else ("", "")
    body = _OPTIONS.sub("", token.content, count=1)
    is_folded = name in ("dropdown", "toggle") or "dropdown" in token.content.removesuffix(body)
    return _Directive(name, argument, body, is_folded)


def _fence(_: Any, tokens: list[Token], index: int, __: Any, env: dict[str, Any]) -> str:
    directive = _directive(tokens[index])
    if directive is None or env["depth"] >= _DEEPEST_DIRECTIVE:
        return code_html(tokens[index].content, tokens[index].info.strip())
    name, argument, body, is_folded = directive
    if name == "math":
        return _math(body or argument, "block")
    if name in _CODE:
        return code_html(body, argument)
    inner = env | {"depth": env["depth"] + 1}
    body = _parser().render(body, inner)
    if name in _PICTURES:
        return _picture(argument, argument, env["folder"]) + body
    title = _parser().renderInline(argument or name.capitalize(), inner)
    if is_folded:
        return f'<details class="admonition"><summary>{title}</summary>{body}</details>'
    kind = "warning" if name in ("attention", "caution", "danger", "warning") else "note"
    heading = f'<p class="title">{title}</p>' if title else ""
    return f'<aside class="admonition {kind}">{heading}{body}</aside>'


def _role(_: Any, tokens: list[Token], index: int, __: Any, ___: Any) -> str:
    token = tokens[index]
    if token.meta["name"] == "math":
        return _math(token.content, "inline")
    return f"<code>{html.escape(token.content)}</code>"


def _image(_: Any, tokens: list[Token], index: int, __: Any, env: dict[str, Any]) -> str:
    return _picture(unquote(str(tokens[index].attrs["src"])), tokens[index].content, env["folder"])


def _picture(source: str, description: str, folder: Path) -> str:
    """A picture within the lesson's folder is embedded. Any other is only named."""
    kind = mimetypes.types_map.get(Path(source).suffix.lower(), "")
    try:
        path = (folder / source).resolve()
        if kind.startswith("image/") and path.is_relative_to(folder.resolve()):
            data = base64.b64encode(path.read_bytes()).decode()
            return f'<img src="data:{kind};base64,{data}" alt="{html.escape(description)}">'
    except (OSError, ValueError):
        pass
    return f"<em>[Picture: {html.escape(description or source)}]</em>"


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    parser.use(colon_fence_plugin).use(deflist_plugin).use(myst_role_plugin).use(amsmath_plugin)
    parser.use(myst_block_plugin)
    parser.use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True)
    rules = {"fence": _fence, "colon_fence": _fence, "myst_role": _role, "image": _image}
    rules |= dict.fromkeys(["myst_line_comment", "myst_target", "myst_block_break"], lambda *_: "")
    for name, rule in rules.items():
        parser.add_render_rule(name, rule)
    for name in ("math_inline", "math_inline_double", "math_block", "math_block_label", "amsmath"):
        parser.add_render_rule(name, _math_token)
    return parser


def _math_token(_: Any, tokens: list[Token], index: int, __: Any, ___: Any) -> str:
    token = tokens[index]
    return _math(token.content, "inline" if token.type == "math_inline" else "block")
