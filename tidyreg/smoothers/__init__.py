"""Curves through data: loess, penalised splines and kernel densities."""

from tidyreg.smoothers.local import loess

__all__ = ["loess"]
