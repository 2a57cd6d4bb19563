"""R's order of strings in an English locale, which is the Unicode Collation Algorithm's.

Strings are compared by their letters, then by their accents, and only then by their case.
"""

import functools
import unicodedata

# Space, punctuation, symbols, digits and Latin letters, in order. Other scripts follow.
_ORDER = (
    "\t\n\v\f\r\x85\u2028\u2029 _‗-‐‒–—―,;:!¡?¿.·'\"«»()[]{}‖§¶@*/\\&#%‰†‡•‣‧"
    "`´^¯¨¸°©®←→↑↓∂∆∑+±÷×<=>¬|¦~−\u2044√∞≈≤≥\ufffc¤¢$£¥€₹0123456789"
    "abcdeǝəɛfƒghiıjklmnŋoɔpqĸrstŧuvwxyzʒþ"
)
_OTHER_SYMBOL = _ORDER.index("\ufffc")
_ACCENTS = (
    "\u0313\u0314\u0301\u0300\u0306\u0302\u030c\u030a\u0342\u0308\u030b\u0303\u0307\u0338"
    "\u0327\u0328\u0304\u0335\u0309\u030f\u0311\u031b\u0323\u0324\u0325\u0326"
)
# Characters that sort as a variant of others, though Unicode does not decompose them so.
# The marks from U+0360 on stand for accents that come after all real ones.
_VARIANTS = {
    "æ": "a\u036fe",
    "œ": "o\u036fe",
    "ß": "s\u036fs",
    "ø": "o\u0338",
    "đ": "d\u0335",
    "ħ": "h\u0335",
    "ł": "l\u0335",
    "ð": "d\u036f",
    "ς": "σ",
    **{quote: "'" + chr(0x360 + place) for place, quote in enumerate("‘’‚‛")},
    **{quote: '"' + chr(0x360 + place) for place, quote in enumerate("“”„‟")},
}


def collation_key(text: str) -> str:
    """A key for `sorted` that gives R's order under en_US, whatever this machine's locale.

    >>> from tidyreg.base.collation import collation_key
    >>> sorted(["b", "A", "é", "a", "10", "9", "_", "B", "f"], key=collation_key)
    ['_', '10', '9', 'a', 'A', 'b', 'B', 'é', 'f']
    """
    return "\0".join([text.translate(level) for level in _LEVELS])


class _Level(dict[int, str]):
    """A table for `str.translate` from characters to their weights at one level of comparison."""

    def __init__(self, level: int) -> None:
        self.level = level

    def __missing__(self, code: int) -> str:
        self[code] = "".join(chr(each[self.level]) for each in _weights(code) if each[self.level])
        return self[code]


_LEVELS = [_Level(level) for level in range(3)]


@functools.cache
def _weights(code: int) -> list[tuple[int, int, int]]:
    """The weights of letter, accent and case for each part of a character. Zero is no weight."""
    character = chr(code)
    if character in _ORDER or character in "йЙ":
        return [(_letter_weight(character.lower()), 1, 1 + 10 * character.isupper())]
    parts = unicodedata.normalize("NFKD", character)
    compatible = parts != unicodedata.normalize("NFD", character)
    weights = []
    for part in parts:
        lower = part.lower()
        form = compatible + (lower in "ßς")
        for piece in _VARIANTS.get(lower, lower):
            category = unicodedata.category(piece)
            if unicodedata.combining(piece):
                weights.append(
                    (0, 2 + _ACCENTS.index(piece) if piece in _ACCENTS else ord(piece), 1)
                )
            elif category not in ("Cc", "Cf"):
                weights.append((_letter_weight(piece), 1, 1 + form + 10 * (part != lower)))
    return weights


def _letter_weight(character: str) -> int:
    """Symbols that `_ORDER` lacks go by code point where it has its placeholder, letters last."""
    room = 0x20000
    if character in _ORDER:
        place = _ORDER.index(character)
        return 1 + place + room * (place > _OTHER_SYMBOL)
    if unicodedata.category(character)[0] in "PS":
        return _OTHER_SYMBOL + min(ord(character), room)
    return min(room + len(_ORDER) + ord(character), 0x10FFFF)
