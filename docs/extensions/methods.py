"""Say which classes each signature of a generic function is for, and show each signature once."""

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

import tidyreg


def _label(_: Sphinx, domain: str, kind: str, content: addnodes.desc_content) -> None:
    default, *signatures = content.parent.findall(addnodes.desc_signature)
    if (domain, kind) != ("py", "function") or not signatures:
        return
    # autodoc lists the methods in the order of the registry.
    registry = getattr(tidyreg, default["fullname"]).registry
    classes = [each for each in registry if each is not object]
    kept: dict[str, tuple[addnodes.desc_signature, list[str]]] = {}
    for signature, served in zip(signatures, classes, strict=True):
        first, names = kept.setdefault(signature.astext(), (signature, []))
        names.append(served.__name__)
        if first is not signature or signature.astext() == default.astext():
            content.parent.remove(signature)
    for signature, names in kept.values():
        signature += nodes.inline(text=f" for {', '.join(names)}", classes=["served"])


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("object-description-transform", _label)
    return {"parallel_read_safe": True}
