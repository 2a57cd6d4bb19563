"""Set-up for the tests and for the examples in docstrings."""

import os

import numpy as np
import pandas as pd
import pytest

import tidyreg

os.environ["MPLBACKEND"] = "Agg"


@pytest.fixture(autouse=True)
def default_options():
    saved = tidyreg.options()
    yield
    tidyreg.options(**saved)


@pytest.fixture(autouse=True, scope="session")
def example_names(doctest_namespace):
    """Examples run as after `from tidyreg import *`, with `np` and `pd`."""
    doctest_namespace.update({name: getattr(tidyreg, name) for name in tidyreg.__all__})
    doctest_namespace.update(np=np, pd=pd)
