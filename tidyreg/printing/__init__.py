"""R's console text."""

from tidyreg.printing.render import rprint
from tidyreg.printing.summaries import summary

__all__ = ["rprint", "summary"]
