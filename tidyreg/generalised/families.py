"""R's family objects."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from tidyreg.errors import ArgumentError, UnsupportedError, suggestion
from tidyreg.generalised import likelihoods
from tidyreg.generalised.links import PEERS, Curve, Link, link_named
from tidyreg.random.elementwise import elementwise
from tidyreg.syntax import parse, tree

FAMILIES = {
    "gaussian": (likelihoods.NORMAL, "identity"),
    "binomial": (likelihoods.BINOMIAL, "logit"),
    "quasibinomial": (likelihoods.BINOMIAL, "logit"),
    "poisson": (likelihoods.POISSON, "log"),
    "quasipoisson": (likelihoods.POISSON, "log"),
    "Gamma": (likelihoods.GAMMA, "inverse"),
    "inverse.gaussian": (likelihoods.INVERSE_NORMAL, "1/mu^2"),
}
"""Each family's distribution and default link."""


@dataclass(frozen=True, repr=False)
class Family:
    """The names of a family and its link. The methods are those of R's family objects."""

    family: str
    link: str

    def __post_init__(self) -> None:
        if not (isinstance(self.link, str) and self.link in PEERS):
            raise ArgumentError(f"link must be one of {', '.join(PEERS)}; not {self.link!r}.")

    def __repr__(self) -> str:
        return f"\nFamily: {self.family} \nLink function: {self.link} \n"

    @property
    def distribution(self) -> likelihoods.Distribution:
        return FAMILIES[self.family][0]

    @property
    def curves(self) -> Link:
        return link_named(self.link)

    @property
    def variance_curve(self) -> Curve:
        return _variance(self.distribution.peer)

    @property
    def has_known_dispersion(self) -> bool:
        return self.family in ("binomial", "poisson")

    @property
    def is_quasi(self) -> bool:
        return self.family.startswith("quasi")

    def linkfun(self, mu: Any) -> Any:
        """From the scale of the response to that of the linear predictor."""
        return elementwise(self.curves.forward, {}, mu=mu)

    def linkinv(self, eta: Any) -> Any:
        """From the scale of the linear predictor to that of the response."""
        return elementwise(self.curves.inverse, {}, eta=eta)

    def mu_eta(self, eta: Any) -> Any:
        """The derivative of `linkinv`."""
        return elementwise(self.curves.slope, {}, eta=eta)

    def variance(self, mu: Any) -> Any:
        """The variance at that mean, for a dispersion of one."""
        return elementwise(self.variance_curve, {}, mu=mu)


@cache
def _variance(peer: str) -> Curve:
    from statsmodels.genmod import families

    if peer == "Binomial":  # statsmodels would clip a mean that R lets come closer to 1.
        return lambda mu: mu * (1 - mu)
    return getattr(families, peer)().variance


def gaussian(link: str = "identity") -> Family:
    """R's `gaussian`: the `glm` family for constant variance. Other links: "log", "inverse"."""
    return Family("gaussian", link)


def binomial(link: str = "logit") -> Family:
    """R's `binomial`: the `glm` family for successes and failures.

    Other links are "probit", "cauchit", "cloglog" and "log".

    >>> binomial(link="probit")
    <BLANKLINE>
    Family: binomial
    Link function: probit
    <BLANKLINE>
    """
    return Family("binomial", link)


def quasibinomial(link: str = "logit") -> Family:
    """R's `quasibinomial`: as `binomial`, with an estimated dispersion and no likelihood."""
    return Family("quasibinomial", link)


def poisson(link: str = "log") -> Family:
    """R's `poisson`: the `glm` family for counts. Other links: "identity", "sqrt"."""
    return Family("poisson", link)


def quasipoisson(link: str = "log") -> Family:
    """R's `quasipoisson`: as `poisson`, with an estimated dispersion and no likelihood."""
    return Family("quasipoisson", link)


def Gamma(link: str = "inverse") -> Family:
    """R's `Gamma`: the `glm` family for positive amounts. Other links: "log", "identity"."""
    return Family("Gamma", link)


def inverse_gaussian(link: str = "1/mu^2") -> Family:
    """R's `inverse.gaussian`: the `glm` family whose variance grows with the cube of the mean."""
    return Family("inverse.gaussian", link)


def as_family(given: Any) -> Family:
    """From a family, its function, or R text such as "poisson" or "binomial(link = probit)"."""
    if getattr(given, "__module__", None) == __name__ and callable(given):
        given = given()
    if isinstance(given, Family):
        return given
    match parse(given) if isinstance(given, str) else None:
        case tree.Name(name) | tree.Call(tree.Name(name), ()):
            link = None
        case tree.Call(
            tree.Name(name), (tree.Argument(None | "link", tree.String(link) | tree.Name(link)),)
        ):
            pass
        case _:
            raise ArgumentError(
                f'family must be like binomial, "binomial" or binomial(link="probit"); '
                f"not {given if isinstance(given, str) else type(given).__name__}."
            )
    if (name := name.replace("_", ".")) not in FAMILIES:
        raise UnsupportedError(
            f"The family must be one of {', '.join(FAMILIES)}; not '{name}'."
            + suggestion(name, FAMILIES)
        )
    return Family(name, FAMILIES[name][1] if link is None else link)
