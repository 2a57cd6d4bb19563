"""R's random functions. After `set_seed` they give R's numbers.

Each returns an array of `n` draws, or as many as `n` is long. Parameters are recycled, and a bad
one gives NaN with a warning.
"""

from math import inf, pi
from typing import Any

import numpy as np

from tidyreg.base.vectors import Floats, Vector
from tidyreg.errors import ArgumentError, UnsupportedError
from tidyreg.random.arithmetic import exp, log
from tidyreg.random.elementwise import doubles, refuse_ncp
from tidyreg.random.generators.binomial import binomials
from tidyreg.random.generators.exponential import exponentials
from tidyreg.random.generators.gamma import fishers, gammas, students
from tidyreg.random.generators.normal import normals
from tidyreg.random.generators.poisson import poissons
from tidyreg.random.stream import INTEGER_MAX, in_blocks, stream
from tidyreg.random.variates import as_counts, recycled, variates


def runif(n: Any, min: Any = 0, max: Any = 1) -> Floats:
    """An array of n uniform draws, like R's `runif`.

    Examples
    --------
    >>> set_seed(1)
    >>> runif(2, min=-3, max=10)
    array([0.45161262, 1.8376107 ])
    """

    def draw(n: int, low: Any, high: Any) -> Floats:
        return low + (high - low) * in_blocks(n, stream.uniforms)

    n, low, high = recycled(n, min=min, max=max)
    valid = (-inf < low) & (low <= high) & (high < inf)
    return variates(n, draw, low, high, valid=valid, sure=low == high, value=low)


def rnorm(n: Any, mean: Any = 0, sd: Any = 1) -> Floats:
    """An array of n normal draws, like R's `rnorm`.

    Examples
    --------
    >>> set_seed(1)
    >>> rnorm(3, mean=[0, 10, 20])
    array([-0.62645381, 10.18364332, 19.16437139])
    """
    return _shifted(normals, *recycled(n, mean=mean, sd=sd))


def rlnorm(n: Any, meanlog: Any = 0, sdlog: Any = 1) -> Floats:
    """An array of n log-normal draws, like R's `rlnorm`.

    Examples
    --------
    >>> set_seed(1)
    >>> rlnorm(2)
    array([0.53448383, 1.20158717])
    """
    return exp(_shifted(normals, *recycled(n, meanlog=meanlog, sdlog=sdlog)))


def rcauchy(n: Any, location: Any = 0, scale: Any = 1) -> Floats:
    """An array of n Cauchy draws, like R's `rcauchy`.

    Examples
    --------
    >>> set_seed(1)
    >>> rcauchy(2)
    array([1.1025199, 2.3538306])
    """
    arguments = recycled(n, location=location, scale=scale)
    return _shifted(lambda n: np.tan(pi * stream.uniforms(n)), *arguments)


def rlogis(n: Any, location: Any = 0, scale: Any = 1) -> Floats:
    """An array of n logistic draws, like R's `rlogis`.

    Examples
    --------
    >>> set_seed(1)
    >>> rlogis(2)
    array([-1.01753073, -0.52311599])
    """

    def standard(n: int) -> Floats:
        u = stream.uniforms(n)
        return log(u / (1 - u))

    n, location, scale = recycled(n, location=location, scale=scale)
    return _shifted(standard, n, location, scale, least_scale=-inf)


def _shifted(standard: Any, n: int, centre: Any, scale: Any, least_scale: float = 0) -> Floats:
    def draw(n: int, centre: Any, scale: Any) -> Floats:
        return centre + scale * standard(n)

    valid = (centre == centre) & (scale >= least_scale) & (abs(scale) < inf)
    sure = (scale == 0) | (abs(centre) == inf)
    return variates(n, draw, centre, scale, valid=valid, sure=sure, value=centre)


def rexp(n: Any, rate: Any = 1) -> Floats:
    """An array of n exponential draws, like R's `rexp`.

    Examples
    --------
    >>> set_seed(1)
    >>> rexp(2, rate=2)
    array([0.37759092, 0.59082139])
    """

    def draw(n: int, rate: Any) -> Floats:
        return 1 / rate * exponentials(n)

    n, rate = recycled(n, rate=rate)
    return variates(n, draw, rate, valid=(rate > 0) | (rate == -inf), sure=abs(rate) == inf)


def rweibull(n: Any, shape: Any, scale: Any = 1) -> Floats:
    """An array of n Weibull draws, like R's `rweibull`.

    Examples
    --------
    >>> set_seed(1)
    >>> rweibull(2, shape=1.5)
    array([1.20703322, 0.99233758])
    """

    def draw(n: int, shape: Any, scale: Any) -> Floats:
        return scale * np.float_power(-log(stream.uniforms(n)), 1 / shape)

    n, shape, scale = recycled(n, shape=shape, scale=scale)
    valid = (scale == 0) | ((shape > 0) & (shape < inf) & (scale > 0) & (scale < inf))
    return variates(n, draw, shape, scale, valid=valid, sure=scale == 0)


def rgamma(n: Any, shape: Any, rate: Any = None, scale: Any = None) -> Floats:
    """An array of n gamma draws, like R's `rgamma`. Give `rate` or `scale`; the default is 1.

    Examples
    --------
    >>> set_seed(1)
    >>> rgamma(2, shape=3, rate=2)
    array([0.80380032, 2.52234439])
    """
    if rate is None:
        n, shape, scale = recycled(n, shape=shape, scale=1 if scale is None else scale)
    elif scale is None:
        with np.errstate(all="ignore"):
            n, shape, scale = recycled(n, shape=shape, scale=1 / doubles(rate, "rate"))
    else:
        raise ArgumentError("Specify 'rate' or 'scale' but not both.")
    zero = (shape == 0) | (scale == 0)
    valid = (zero & (shape == shape) & (scale == scale)) | ((shape > 0) & (scale > 0))
    sure = zero | (shape == inf) | (scale == inf)
    return variates(n, gammas, shape, scale, valid=valid, sure=sure, value=np.where(zero, 0, inf))


def rchisq(n: Any, df: Any, ncp: None = None) -> Floats:
    """An array of n chi-squared draws, like R's `rchisq` without `ncp`.

    Examples
    --------
    >>> set_seed(1)
    >>> rchisq(2, df=4)
    array([1.66173   , 7.14151269])
    """
    refuse_ncp(ncp)
    n, df = recycled(n, df=df)
    return variates(n, gammas, df / 2, 2.0, valid=(df >= 0) & (df < inf), sure=df == 0)


def rt(n: Any, df: Any, ncp: None = None) -> Floats:
    """An array of n draws from Student's t, like R's `rt` without `ncp`.

    Examples
    --------
    >>> set_seed(1)
    >>> rt(2, df=5)
    array([-0.65769408, -0.59734723])
    """
    refuse_ncp(ncp)
    n, df = recycled(n, df=df)
    return variates(n, students, df, valid=df > 0)


def rf(n: Any, df1: Any, df2: Any, ncp: None = None) -> Floats:
    """An array of n draws from the F distribution, like R's `rf` without `ncp`.

    Examples
    --------
    >>> set_seed(1)
    >>> rf(2, df1=3, df2=20)
    array([0.22394593, 1.6493856 ])
    """
    refuse_ncp(ncp)
    n, df1, df2 = recycled(n, df1=df1, df2=df2)
    return variates(n, fishers, df1, df2, valid=(df1 > 0) & (df2 > 0))


def rbinom(n: Any, size: Any, prob: Any) -> Vector:
    """An integer array of n counts of successes in `size` trials, like R's `rbinom`.

    Examples
    --------
    >>> set_seed(1)
    >>> rbinom(5, size=100, prob=0.5)
    array([52, 46, 60, 49, 52])
    """
    n, size, prob = recycled(n, size=size, prob=prob)
    with np.errstate(invalid="ignore"):
        valid = (size >= 0) & (size % 1 == 0) & (prob >= 0) & (prob <= 1)
        sure, value = (size == 0) | (prob == 0) | (prob == 1), size * prob
    if np.count_nonzero((size >= INTEGER_MAX) & (valid > sure)):
        raise UnsupportedError(f"rbinom() needs a 'size' below {INTEGER_MAX:,}.")
    return as_counts(variates(n, binomials, size, prob, valid=valid, sure=sure, value=value))


def rpois(n: Any, lambda_: Any) -> Vector:
    """An integer array of n Poisson counts with mean `lambda_`, like R's `rpois`.

    Examples
    --------
    >>> set_seed(1)
    >>> rpois(5, 20)
    array([17, 25, 25, 21, 13])
    """
    n, mean = recycled(n, lambda_=lambda_)
    valid = (mean >= 0) & (mean < inf)
    return as_counts(variates(n, poissons, mean, valid=valid, sure=mean == 0))
