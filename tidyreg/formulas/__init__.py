"""From a formula and data to a model matrix: terms, then a frame, then a design."""

from tidyreg.formulas.bases import bs, ns, poly
from tidyreg.formulas.contrasts import (
    contr_helmert,
    contr_poly,
    contr_SAS,
    contr_sum,
    contr_treatment,
)
from tidyreg.formulas.stored import contrasts, set_contrasts

__all__ = [
    "bs",
    "contr_SAS",
    "contr_helmert",
    "contr_poly",
    "contr_sum",
    "contr_treatment",
    "contrasts",
    "ns",
    "poly",
    "set_contrasts",
]
