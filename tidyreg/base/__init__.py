"""R's vectors, its base vocabulary, and the evaluator of R expressions."""

from tidyreg.base.options import options

__all__ = ["options"]
