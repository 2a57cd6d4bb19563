"""Correlations and R's classical tests."""

from tidyreg.htests.association import cor_test
from tidyreg.htests.correlation import cor, cov
from tidyreg.htests.counts import chisq_test
from tidyreg.htests.groups import bartlett_test, oneway_test
from tidyreg.htests.normality import shapiro_test
from tidyreg.htests.pairwise import p_adjust, pairwise_t_test
from tidyreg.htests.proportions import prop_test
from tidyreg.htests.ranks import kruskal_test, wilcox_test
from tidyreg.htests.result import HTest
from tidyreg.htests.samples import t_test, var_test

__all__ = [
    "HTest",
    "bartlett_test",
    "chisq_test",
    "cor",
    "cor_test",
    "cov",
    "kruskal_test",
    "oneway_test",
    "p_adjust",
    "pairwise_t_test",
    "prop_test",
    "shapiro_test",
    "t_test",
    "var_test",
    "wilcox_test",
]
