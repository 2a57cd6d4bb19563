"""Random generalised linear models, each with its data and its call in both languages."""

import numpy as np
from scipy.special import expit

LINKS = {
    "gaussian": ["identity", "log", "inverse"],
    "binomial": ["logit", "logit", "probit", "cloglog", "cauchit", "log"],
    "quasibinomial": ["logit", "probit"],
    "poisson": ["log", "log", "sqrt", "identity"],
    "quasipoisson": ["log", "sqrt"],
    "Gamma": ["inverse", "log", "identity"],
    "inverse.gaussian": ["1/mu^2", "log", "inverse"],
}
FAMILIES = [*LINKS, "binomial", "binomial", "poisson"]
PREDICTORS = [
    *["x", "x + z", "x + g", "g", "x * g", "log(u) + z", "poly(u, 2) + g", "1", "x + I(x^2)"],
    *["0 + g + x", "x + I(2 * x) + z", "z + g + h"],
]
BINOMIAL_RESPONSES = ["y", "y == 1", "factor(y)", "cbind(hits, n - hits)", "hits/n"]


def random_fit(rng):
    rows, family = int(rng.integers(25, 90)), rng.choice(FAMILIES)
    link = rng.choice(LINKS[family])
    rows *= 100 if rng.random() < 0.01 else 1  # Tall fits take another route through the solver.
    x, z, u = rng.normal(size=rows), rng.normal(size=rows), rng.uniform(1, 3, rows)
    g, n = rng.permutation(np.arange(rows) % 3), rng.integers(1, 9, rows)
    signal = rng.uniform(0, 0.6) * x + 0.2 * g - 0.2
    response, arguments, hits = "y", {}, n
    if "binomial" in family:
        chance = expit(signal - 1.5 * (link == "log"))
        response = rng.choice(BINOMIAL_RESPONSES)
        if "cbind" in response and rng.random() < 0.3:
            n[rng.integers(rows)] = 0
        y, hits = rng.binomial(1, chance), rng.binomial(n, chance)
    elif "poisson" in family:
        y = rng.poisson(np.exp(1.5 + signal / 2))
    else:
        y = rng.gamma(12, np.exp(1 + signal / 3) / 12)
    w = rng.integers(1, 4, rows) * (rng.random(rows) > rng.choice([0, 0.1]))
    formula = f"{response} ~ {rng.choice(PREDICTORS)}"
    if link not in ("logit", "probit") and (family, link) != ("poisson", "log"):
        formula = formula.replace("0 + ", "")  # A null model of zero must be within range.
    if response == "hits/n":
        arguments["weights"] = "n"
    elif rng.random() < 0.35:
        arguments["weights"] = "w"
    if rng.random() < 0.15:
        arguments["subset"] = "u < 2.8"
    if rng.random() < 0.3:
        x[rng.choice(rows, 3)] = np.nan
        if w.all() and n.all() and rng.random() < 0.6:  # R misplaces rows of weight zero.
            arguments["na.action"] = "na.exclude"
    if (place := rng.random()) < 0.15:
        formula += " + offset(u/50)"
    elif place < 0.3:
        arguments["offset"] = "u/50"
    columns = {"y": y, "x": x, "z": z, "u": u, "n": n, "hits": hits, "w": w}
    data = {name: [None if np.isnan(v) else float(v) for v in c] for name, c in columns.items()}
    data |= {"g": ["abc"[i] for i in g], "h": ["pqq"[i] for i in g]}
    in_r = "".join(f", {name} = {value}" for name, value in arguments.items())
    in_python = "".join(f', {name.replace(".", "_")}="{v}"' for name, v in arguments.items())
    return {
        "data": data,
        "r": f'glm({formula}, {family}(link = "{link}"), d{in_r})',
        "python": f'glm("{formula}", {family.replace(".", "_")}(link="{link}"), d{in_python})',
    }
