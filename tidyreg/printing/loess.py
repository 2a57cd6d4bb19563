"""The printouts of a loess fit and of its summary."""

from typing import TYPE_CHECKING

from tidyreg.base.rounding import r_round, signif
from tidyreg.printing.lm import model_digits
from tidyreg.printing.numbers import format_numbers

if TYPE_CHECKING:
    from tidyreg.smoothers.local import Loess


def fit_text(fit: "Loess") -> str:
    spread = "Standard Error" if fit.smooth.family == "gaussian" else "Scale Estimate"
    lines = [
        *["Call:", repr(fit.call), ""],
        f"Number of Observations: {fit.n} ",
        f"Equivalent Number of Parameters: {_number(r_round([fit.enp], 2)[0])} ",
        f"Residual {spread}: {_number(signif([fit.s], model_digits())[0])} ",
    ]
    return "\n".join(lines)


def summary_text(fit: "Loess") -> str:
    smooth = fit.smooth
    none = " ".join(["FALSE"] * smooth.x.shape[1])
    lines = [
        fit_text(fit),
        f"Trace of smoother matrix: {_number(r_round([fit.trace_hat], 2)[0])}  (exact)",
        *["", "Control settings:"],
        f"  span     :  {_number(smooth.span)} ",
        f"  degree   :  {smooth.degree} ",
        f"  family   :  {smooth.family}" + "\t    iterations = 4" * (smooth.family != "gaussian"),
        f"  surface  :  {smooth.surface}" + "\t  cell = 0.2" * (smooth.surface != "direct"),
        f"  normalize:  {str(fit.normalize).upper()}",
        f" parametric:  {none}",
        f"drop.square:  {none} ",
    ]
    return "\n".join(lines)


def _number(value: float) -> str:
    return format_numbers([value])[0]
