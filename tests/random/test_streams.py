"""Draws against live R, and where each call leaves the stream."""

import itertools
import random
import warnings

import numpy as np
import pytest

import tidyreg
from tests.oracle import ask_r, needs_r
from tidyreg import runif, set_seed
from tidyreg.errors import RWarning
from tidyreg.random.stream import stream

pytestmark = needs_r

# Numbers go to R in hexadecimal, as R can misread the last bit of a decimal.
R_CALLS = """
unpack <- function(argument) if (is.logical(argument)) argument else as.numeric(unlist(argument))
run <- function(call) {
  warned <- FALSE
  value <- withCallingHandlers(do.call(call[[1]], lapply(call[[2]], unpack)),
    warning = function(w) { warned <<- TRUE; invokeRestart("muffleWarning") })
  c(value, warned, runif(1))
}
"""


def packed(calls):
    def pack(argument):
        if isinstance(argument, bool):
            return argument
        return [float(x).hex() for x in np.atleast_1d(argument)]

    return [[name, [pack(argument) for argument in arguments]] for name, arguments in calls]


def run(name, arguments):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", RWarning)
        value = getattr(tidyreg, name)(*arguments)
    return np.concatenate([np.asarray(value, float), [bool(caught)], runif(1)])


def assert_like_r(calls, seed, folder, sample_kind="Rejection"):
    ask_r(
        f"""{R_CALLS}
        suppressWarnings(set.seed({seed}, sample.kind = "{sample_kind}"))
        writeBin(unlist(lapply(given, run)), "draws")""",
        packed(calls),
        cwd=folder,
    )
    expected = np.fromfile(folder / "draws")
    with warnings.catch_warnings(action="ignore", category=RWarning):
        set_seed(seed, sample_kind=sample_kind)
    for call in calls:
        found = run(*call)
        # The last bit depends on the C library and the compiler. A wrong draw is far off.
        np.testing.assert_allclose(found, expected[: len(found)], 1e-12, err_msg=str(call)[:300])
        expected = expected[len(found) :]
    assert not len(expected)


@pytest.fixture(autouse=True)
def default_sampler():
    yield
    set_seed(None, sample_kind="default")


def spread(rng, low, high):
    return low * (high / low) ** rng.random()


def random_draw(rng):
    def positive(low=0.1, high=50):
        return lambda: rng.choice([spread(rng, low, high), round(spread(rng, 1, high))])

    def real():
        return rng.gauss(0, 10)

    makers = {
        "runif": [lambda: -abs(real()), positive()],
        "rnorm": [real, positive()],
        "rlnorm": [real, positive(high=3)],
        "rcauchy": [real, positive()],
        "rlogis": [real, positive()],
        "rexp": [positive()],
        "rweibull": [positive(), positive()],
        "rgamma": [positive(), positive()],
        "rchisq": [positive(high=300)],
        "rt": [positive(high=300)],
        "rf": [positive(), positive(high=300)],
        "rpois": [rng.choice([positive(), positive(5, 1e7)])],
        "rbinom": [lambda: round(spread(rng, 1, rng.choice([300, 1e7]))), rng.random],
    }
    name = rng.choice([*makers, "rpois", "rbinom", "rbinom"])
    parameters = [[make() for _ in range(rng.choice([1, 1, 1, 7]))] for make in makers[name]]
    return name, [int(spread(rng, 1, 3000)) - 1, *parameters]


def random_sample(rng):
    near_a_power = 2 ** rng.choice([1, 2, 8, 14, 15, 16, 17, 31, 32, 48]) + rng.randint(-1, 300)
    n = rng.choice([round(spread(rng, 1, 3000)), round(spread(rng, 1, 3000)), near_a_power])
    replace = rng.random() < 0.5
    size = min(int(spread(rng, 1, 5000)) - 1, 5000 if replace else n)
    if n > 1000 or rng.random() < 0.4:
        return "sample", [n, size, replace]
    weight = rng.choice([rng.random, lambda: rng.randint(0, 3), lambda: 1])
    prob = [1] + [weight() for _ in range(n - 1)]
    return "sample", [n, size if replace else min(size, np.count_nonzero(prob)), replace, prob]


def test_random_sequences_of_calls(tmp_path):
    rng = random.Random(1)
    calls = [rng.choice([random_draw, random_draw, random_sample])(rng) for _ in range(600)]
    assert_like_r(calls, -(2**31) + 1, tmp_path)


def test_the_sampler_of_old_r(tmp_path):
    rng = random.Random(2)
    calls = [random_sample(rng) for _ in range(100)]
    assert_like_r([call for call in calls if call[1][0] < 2**31], 2, tmp_path, "Rounding")


def test_runs_longer_than_a_block(tmp_path):
    calls = [
        ("rnorm", [40_000]),
        ("rexp", [40_000]),
        ("rgamma", [30_000, 1]),
        ("rpois", [30_000, 10]),
        ("rpois", [40_000, [0.5, 9.99]]),
        ("rbinom", [40_000, 1000, 0.4]),
        ("rbinom", [40_000, 1e9, 1e-8]),
        ("sample", [70_000]),
        ("sample", [5, 40_000, True]),
        ("sample", [300, 40_000, True, range(300)]),
        ("sample", [1e7 + 1, 20_000]),
    ]
    assert_like_r(calls, 3, tmp_path)


def test_degenerate_and_bad_parameters(tmp_path):
    odd = [-np.inf, -1, 0, 0.5, 1, 3, np.inf, np.nan]
    one = ["rexp", "rchisq", "rt", "rpois"]
    two = ["runif", "rnorm", "rlnorm", "rcauchy", "rlogis", "rweibull", "rgamma", "rf", "rbinom"]
    calls = []
    for name in one + two:
        grid = list(itertools.product(odd, repeat=1 if name in one else 2))
        calls += [(name, [2, *values]) for values in grid]
        calls.append((name, [len(grid), *zip(*grid, strict=True)]))
    calls += [("rt", [300, np.inf]), ("rf", [300, 3, np.inf]), ("rf", [300, np.inf, np.inf])]
    calls += [("rnorm", [2, []]), ("rnorm", [0, 0, -1]), ("rnorm", [[]]), ("rpois", [3, 1e10])]
    assert_like_r(calls, 4, tmp_path)


def untempered(word):
    """The state word from which the twister puts out this one."""
    for shift, mask in (-18, 2**32 - 1), (15, 0xEFC60000), (7, 0x9D2C5680), (-11, 2**32 - 1):
        output = word
        for _ in range(5):
            word = output ^ (word << shift if shift > 0 else word >> -shift) & mask
    return word


def test_extreme_uniforms():
    words = [0, 1, 2**30, 2**31 - 1, 2**31, 2**32 - 1]
    calls = [("runif", [1]), ("rpois", [1, 9.99999]), ("rbinom", [1, 59, 0.5])]
    calls += [(name, [n]) for name in ("rnorm", "rexp") for n in (1, 300)]
    keys = np.random.default_rng(0).integers(2**32, size=(len(words), 624), dtype=np.uint32)
    keys[:, 1] = [untempered(word) for word in words]
    expected = ask_r(
        f"""{R_CALLS}
        set.seed(1)
        lapply(given[[1]], function(key) lapply(given[[2]], function(call) {{
          .Random.seed[-1] <<- c(1L, suppressWarnings(as.integer(unlist(key))))
          run(call)
        }}))""",
        [keys.view(np.int32).tolist(), packed(calls)],
    )
    for key, results in zip(keys, expected, strict=True):
        for call, result in zip(calls, results, strict=True):
            stream.restart(key, position=1)
            np.testing.assert_allclose(run(*call), result, 1e-12, err_msg=str(call))
