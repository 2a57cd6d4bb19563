"""R's random streams and its distribution functions."""

from tidyreg.random.distributions import pchisq, pf, pnorm, pt, qf, qnorm, qt

__all__ = ["pchisq", "pf", "pnorm", "pt", "qf", "qnorm", "qt"]
