"""R data files, text tables and the bundled data sets."""

from tidyreg.io.anything import read_data as read_data
from tidyreg.io.datasets import data
from tidyreg.io.delimited import read_csv
from tidyreg.io.rdata import load, readRDS
from tidyreg.io.sources import bundled as bundled

__all__ = ["data", "load", "readRDS", "read_csv"]
