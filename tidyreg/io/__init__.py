"""R data files, text tables and the bundled data sets."""

from tidyreg.io.datasets import data
from tidyreg.io.rdata import load, readRDS

__all__ = ["data", "load", "readRDS"]
