"""Jitter from R's random numbers."""

from typing import Any

import pandas as pd
import plotnine as p9
from plotnine._utils import resolution
from plotnine.mapping.aes import aes_to_scale

from tidyreg.ggplot2.registry import Ours
from tidyreg.random.draws import runif
from tidyreg.random.sampling import sample_int
from tidyreg.random.stream import INTEGER_MAX, set_seed, stream


class position_jitter(p9.position_jitter, metaclass=Ours):
    """Move each point by up to `width` and `height`. R's `position_jitter()`.

    After `set_seed`, or with a `seed`, the points land where they do in R.
    """

    def __init__(self, width: Any = None, height: Any = None, seed: int | None = None) -> None:
        self.params = {"x": width, "y": height, "seed": seed}

    def setup_params(self, data: pd.DataFrame) -> dict[str, Any]:
        params = dict(self.params)
        if params["seed"] is None:
            params["seed"] = int(sample_int(INTEGER_MAX, 1)[0])
        return params

    @classmethod
    def compute_layer(cls, data: pd.DataFrame, params: dict[str, Any], layout: Any) -> Any:
        saved = stream.save()
        set_seed(params["seed"])
        try:
            for axis in "xy":
                reach = params[axis]
                if reach is None:
                    reach = 0.4 * resolution(data[axis].dropna(), zero=False)
                if reach > 0:
                    noise = runif(len(data), -reach, reach)
                    moved = [name for name in data if aes_to_scale(name) == axis]
                    data = data.assign(**{name: data[name] + noise for name in moved})
        finally:
            stream.restore(saved)
        return data
