"""How much each row matters to a glm, by the one-step approximations of Williams (1987)."""

import math

import numpy as np
import pandas as pd

from tidyreg.base.arguments import match_arg
from tidyreg.base.lazy import lazy
from tidyreg.base.vectors import Floats
from tidyreg.generalised.model import GeneralisedModel
from tidyreg.models.influence import Influence, influence_of, measure, rstandard


class GeneralisedInfluence(Influence):
    """The measures of the last step with the deviance residuals, but for those that differ."""

    fit: GeneralisedModel

    @lazy
    def scaled_pearson(self) -> Floats:
        return self.fit.pearson_residuals / np.sqrt(1 - self.hat)

    @measure
    def rstandard_pearson(self) -> Floats:
        return self.scaled_pearson / math.sqrt(self.fit.variance)

    @measure
    def rstudent(self) -> Floats:
        sizes = np.sqrt(self.residuals**2 + self.hat * self.scaled_pearson**2)
        found = np.sign(self.residuals) * sizes
        return found if self.fit.family.has_known_dispersion else found / self.sigma

    @measure
    def cooks_distance(self) -> Floats:
        return self.rstandard_pearson**2 * self.hat / ((1 - self.hat) * self.fit.rank)


@influence_of.register(GeneralisedModel)
def _influence_of(model: GeneralisedModel, function: str = "influence") -> GeneralisedInfluence:
    return GeneralisedInfluence(model, model.estimate.weights, model.weighted_residuals)


@rstandard.register(GeneralisedModel)
def _rstandard(model: GeneralisedModel, type: str = "deviance") -> pd.Series:
    found = _influence_of(model)
    pearson = match_arg("type", type, ("deviance", "pearson")) == "pearson"
    return found.labelled(found.rstandard_pearson if pearson else found.rstandard)
