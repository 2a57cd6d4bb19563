"""Random numbers, where Python's spelling is not R's own."""

from tidyreg.porting.code import Code, Done
from tidyreg.porting.rulebook import Called, Dots, call, rule
from tidyreg.porting.rules.exported import call_exported
from tidyreg.porting.scope import Scope
from tidyreg.syntax.tree import Argument


@rule("rnorm runif rbinom rexp rpois rt rchisq rlnorm rgamma")
def _one_draw(s: Scope, called: Called, n: Code, dots: Dots) -> str | None:
    """A single draw is a number in Python, not an array of one."""
    return (
        f"{call_exported(s, called, call('', Done(n), *dots).arguments)}[0]"
        if n.text == "1"
        else None
    )


@rule("sample")
def _one_sample(s: Scope, x: Code, size: Code, dots: Dots) -> str | None:
    if size.text != "1" or x.fits("named|frame"):
        return None
    arguments = call("", Done(x.to("values")), Done(size), *dots).arguments
    return f"{call_exported(s, 'sample', arguments)}[0]"


@rule("RNGkind")
def _kind(s: Scope, dots: Dots, sample_kind: Code) -> Code | None:
    """tidyreg takes the kind of sampling with each seed."""
    s.session.defaults["set.seed"] = Argument("sample.kind", Done(sample_kind))
    return None if dots else s.nothing()
