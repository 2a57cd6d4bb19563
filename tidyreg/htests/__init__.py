"""Correlations and R's classical tests."""

from tidyreg.htests.association import cor_test
from tidyreg.htests.correlation import cor, cov
from tidyreg.htests.counts import chisq_test
from tidyreg.htests.normality import shapiro_test
from tidyreg.htests.result import HTest
from tidyreg.htests.samples import t_test, var_test

__all__ = ["HTest", "chisq_test", "cor", "cor_test", "cov", "shapiro_test", "t_test", "var_test"]
