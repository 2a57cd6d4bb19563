"""Gamma draws, and the t and F draws that are made of them.

A shape below 1 takes Algorithm GS of Ahrens and Dieter (1974), Computing 12, 223-246. Others take
Algorithm GD of Ahrens and Dieter (1982), Communications of the ACM 25, 47-54, whose letters are
used here. Each `*_at_each` is a `stream.Shortcut` to the function above it.
"""

import math
from functools import partial
from typing import Any

import numpy as np

from tidyreg.base.vectors import Floats
from tidyreg.random.arithmetic import exp, log, polynomial
from tidyreg.random.generators.exponential import exponential, exponential_at_each
from tidyreg.random.generators.normal import normal, normal_at_each
from tidyreg.random.stream import Integers, stream

_Q = (2.424e-4, 2.4511e-4, -7.388e-5, 0.00144121, 0.00801191, 0.02083148, 0.04166669, 0.0)
_A = (0.1233795, -0.1367177, 0.1423657, -0.1662921, 0.2000062, -0.250003, 0.3333333, 0.0)
_INVERSE_E = math.exp(-1)


def _gamma(shape: float, scale: float) -> float:
    if shape < 1:
        return scale * _small_shape(shape)
    s = math.sqrt(shape - 0.5)
    t = normal()
    x = s + 0.5 * t
    if t < 0:
        u = stream.uniform()
        if not (_squeezed(t, u, s) or math.log(1 - u) <= _log_quotient(t, shape, s)):
            x = s + 0.5 * _under_hat(shape, s)
            return scale * x * x
    return scale * (x * x)


def _gamma_at_each(uniforms: Floats, shape: float, scale: float) -> tuple[Floats, Integers]:
    if shape < 1:
        b = 1 + _INVERSE_E * shape
        p = b * uniforms
        e, uses = exponential_at_each(np.roll(uniforms, -1))
        x, upper = np.empty_like(p), p >= 1
        x[~upper] = exp(log(p[~upper]) / shape)
        x[upper] = -log((b - p[upper]) / shape)
        accepted = e >= np.where(upper, (1 - shape) * np.log(x), x)
        return scale * x, (1 + uses) * accepted
    s = math.sqrt(shape - 0.5)
    t = normal_at_each(uniforms)
    uses, at = np.full(len(t), 2), np.flatnonzero(t < 0)
    u = np.roll(uniforms, -2)[at]
    uses[at] = 3 * (_squeezed(t[at], u, s) | (np.log(1 - u) <= _log_quotient(t[at], shape, s)))
    return scale * np.square(s + 0.5 * t), uses


def _small_shape(shape: float) -> float:
    b = 1 + _INVERSE_E * shape
    while True:
        p = b * stream.uniform()
        x = math.exp(math.log(p) / shape) if p < 1 else -math.log((b - p) / shape)
        if exponential() >= (x if p < 1 else (1 - shape) * math.log(x)):
            return x


def _squeezed(t: Any, u: Any, s: float) -> Any:
    return (5.656854 - 12 * s) * u <= t * t * t


def _log_quotient(t: Any, shape: float, s: float) -> Any:
    """The log of the wanted density of t over the normal density; NaN where the former is 0."""
    q0, v = polynomial(_Q, 1 / shape), t / (2 * s)
    if isinstance(t, float):
        return q0 + (_series(t, v) if abs(v) <= 0.25 else _closed_form(t, v, s))
    return q0 + np.where(abs(v) <= 0.25, _series(t, v), _closed_form(t, v, s))


def _series(t: Any, v: Any) -> Any:
    return 0.5 * t * t * polynomial(_A, v)


def _closed_form(t: Any, v: Any, s: float) -> Any:
    return -s * t + 0.25 * t * t + 2 * s * s * np.log(1 + v)


def _under_hat(shape: float, s: float) -> float:
    """A t from where the wanted density exceeds the normal, under a double exponential hat."""
    if shape <= 3.686:
        b, sigma, c = 0.463 + s + 0.178 * (shape - 0.5), 1.235, 0.195 / s - 0.079 + 0.16 * s
    elif shape <= 13.022:
        b, sigma, c = 1.654 + 0.0076 * (shape - 0.5), 1.68 / s + 0.275, 0.062 / s + 0.024
    else:
        b, sigma, c = 1.77, 0.75, 0.1515 / s
    while True:
        e = exponential()
        u = 2 * stream.uniform() - 1
        t = b + math.copysign(sigma * e, u)
        q = _log_quotient(t, shape, s) if t >= -0.71874483771719 else 0
        if q > 0 and c * abs(u) <= math.expm1(q) * math.exp(e - 0.5 * t * t):
            return t


def _mean_square(df: float) -> np.float64:
    """Chi-squared over its degrees of freedom. It can be 0, which numpy will divide by."""
    return np.float64(_gamma(df / 2, 2) / df if df < math.inf else 1)


def _mean_square_at_each(uniforms: Floats, df: float) -> tuple[Floats, Integers]:
    if df == math.inf:
        return np.ones(len(uniforms)), np.zeros(len(uniforms), np.int64)
    values, uses = _gamma_at_each(uniforms, df / 2, 2)
    return values / df, uses


def _student(df: float) -> float:
    return normal() / np.sqrt(_mean_square(df))


def _student_at_each(uniforms: Floats, df: float) -> tuple[Floats, Integers]:
    squares, uses = _mean_square_at_each(np.roll(uniforms, -2), df)
    return normal_at_each(uniforms) / np.sqrt(squares), (2 + uses) * (uses > 0)


def _fisher(df1: float, df2: float) -> float:
    return _mean_square(df1) / _mean_square(df2)


def _fisher_at_each(uniforms: Floats, df1: float, df2: float) -> tuple[Floats, Integers]:
    above, first = _mean_square_at_each(uniforms, df1)
    below, second = _mean_square_at_each(uniforms, df2)
    after = (np.arange(len(uniforms)) + first) % len(uniforms)
    second = second[after]
    return above / below[after], (first + second) * (first * second > 0)


gammas = partial(stream.repeat, _gamma, _gamma_at_each)
students = partial(stream.repeat, _student, _student_at_each)
fishers = partial(stream.repeat, _fisher, _fisher_at_each)
