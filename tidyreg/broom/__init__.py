"""broom's `tidy`, `glance` and `augment`, and the bridge to statsmodels."""

# Each of these adds its methods to the three verbs.
from tidyreg.broom import anova, aov, coeftest, glm, htest, hypotheses, lm, statsmodels  # noqa: F401
from tidyreg.broom.bridge import to_statsmodels
from tidyreg.broom.generics import augment, glance, tidy

__all__ = ["augment", "glance", "tidy", "to_statsmodels"]
