import random
import string

import pytest

from tests.oracle import ask_r, needs_r
from tidyreg.base.collation import collation_key

ALPHABETS = [
    string.printable,
    "aAbB1 _-.",
    "aAáÁàâäÄãåæÆeEéÉèêëoOöøØœsSßšçčcC",
    "dDđðlLłnNñńuUüůűiIíıİzZžżźþăąāệơư",
    "$€£¥%‰<>=≤≥±×−–—'’\"“”«»°µ²2½1…\xa0 \u0301e",
    "aZαΑβΩωσςάаАеёЁийкЯ中文日本あい한글😀",
]


@pytest.mark.parametrize(
    "texts",
    [
        ["a", "A", "b", "B"],
        ["", " x", "_x", "-1", "(a)", "<5", "$", "10", "9", "x"],
        ["cote", "Cote", "coté", "côte", "côté", "cotes"],
        ["New York", "New_York", "Newark"],
    ],
)
def test_known_orders(texts):
    keys = [collation_key(text) for text in texts]
    assert keys == sorted(set(keys))


@needs_r
def test_random_strings_sort_as_in_r():
    rng = random.Random(1)
    samples = [
        ["".join(rng.choices(alphabet, k=rng.randint(0, 4))) for _ in range(3000)]
        for alphabet in ALPHABETS
    ]
    answers = ask_r("lapply(given, function(x) x <- unlist(x)[order(unlist(x))])", samples)
    for sample, answer in zip(samples, answers, strict=True):
        assert sorted(sample, key=collation_key) == answer
