"""What is timed: the same work in each package's own spelling."""

from typing import NamedTuple

SIZES = (32, 10_000, 1_000_000)


class Task(NamedTuple):
    """`code` and `setup` go by engine. `target` is the speed-up wanted from so many rows on."""

    group: str
    name: str
    shape: str
    code: dict[str, str]
    setup: dict[str, str]
    sizes: tuple[int, ...]
    target: dict[int, float]


def _sum(width: int) -> str:
    return " + ".join(f"x{i}" for i in range(1, width + 1))


TEN = _sum(10)


def _against_all(name: str, shape: str, right: str, sizes: tuple[int, ...]) -> Task:
    """From the formula to the table of estimates and standard errors."""
    code = {
        "tidyreg": f"summary(lm('y ~ {right}', d)).coefficients",
        "R": f"coef(summary(lm(y ~ {right}, d)))",
        "fixest": f"coeftable(feols(y ~ {right}, d, vcov = 'iid'))",
        "statsmodels": f"fit = smf.ols('y ~ {right}', d).fit(); fit.params, fit.bse",
        "pyfixest": f"pyfixest.feols('y ~ {right}', d, vcov='iid').tidy()",
        "hea": f"fit = lm('y ~ {right}', d); fit.bhat, fit.se_bhat",
    }
    return Task("fits", name, shape, code, {}, sizes, {0: 2, 10_000: 5})


def _against_lm(name: str, right: str, weights: str = "", sizes: tuple[int, ...] = SIZES) -> Task:
    code = {
        "tidyreg": f"summary(lm('y ~ {right}', d, weights={weights or None!r})).coefficients",
        "R": f"coef(summary(lm(y ~ {right}, d, weights = {weights or 'NULL'})))",
    }
    return Task("shapes", name, "mixed", code, {}, sizes, {0: 2})


_SETUP = {
    "fit": (f"fit = lm('y ~ {TEN}', d)", f"fit <- lm(y ~ {TEN}, d)"),
    "small": ("small = lm('y ~ x1 + x2', d)", "small <- lm(y ~ x1 + x2, d)"),
    "groups": ("groups = aov('y ~ f3 + t5', d)", "groups <- aov(y ~ f3 + t5, d)"),
    "logit": (
        "logit = glm('hit ~ x1 + x2', binomial, d)",
        "logit <- glm(hit ~ x1 + x2, binomial, d)",
    ),
    "u": ("u = d['x1'].to_numpy()", "u <- d$x1"),
    "v": ("v = d['x2'].to_numpy()", "v <- d$x2"),
    "ten": ("ten = d.iloc[:, 1:11]", "ten <- d[2:11]"),
}


def _verb(python: str, r: str = "", sizes: tuple[int, ...] = SIZES, large: float = 2) -> Task:
    """R's spelling follows from Python's by default. A fit forgets its residuals each time."""
    words = set("".join(c if c.isalnum() else " " for c in python).split())
    needed = [pair for name, pair in _SETUP.items() if name in words]
    setup = {engine: "\n".join(p[i] for p in needed) for i, engine in enumerate(("tidyreg", "R"))}
    r = r or python.replace("_", ".").replace("True", "TRUE")
    forget = "vars(fit).pop('raw_residuals', None); " * ("fit" in words)
    code = {"tidyreg": forget + python, "R": r}
    return Task("verbs", python, "mixed", code, setup, sizes, {0: 1, 1_000_000: large})


def _printed(python: str, r: str = "") -> Task:
    shown = _verb(f"render({python})", f"capture.output({r or python})", large=1)
    shown.setup["tidyreg"] += "\nfrom tidyreg.printing.render import render"
    return shown._replace(name=f"printing {python}")


def _pair(
    name: str,
    python: str,
    r: str,
    sizes: tuple[int, ...],
    setup: tuple[str, str] = ("", ""),
    target: float = 1,
) -> Task:
    engines = ("tidyreg", "R")
    code, setups = (dict(zip(engines, both, strict=True)) for both in ((python, r), setup))
    return Task("files and plots", name, "mixed", code, setups, sizes, {0: target})


def _saved(name: str, python: str, r: str) -> Task:
    """A PNG of 700 by 500 pixels."""
    return _pair(
        name,
        f"ggsave(folder + '/p.png', {python}, width=7, height=5, dpi=100, overwrite=True)",
        f"png(file.path(folder, 'r.png'), 700, 500, res = 100); {r}; dev.off()",
        (32, 54_000, 1_000_000),
        ("from tidyreg.ggplot2 import *\n" + _SETUP["small"][0], _SETUP["small"][1]),
    )


def _read(name: str, python: str, r: str, write: str, target: float = 1) -> Task:
    """R writes the file: 4 doubles, an integer, a logical, 2 factors and 2 columns of text."""
    frame = (
        "set.seed(1); m <- data.frame(replicate(4, rnorm(n)), i = sample(n), b = runif(n) < 0.5, "
        "f = gl(3, 1, n), g = gl(20, 1, n), s = sample(letters, n, TRUE), id = paste0('id', 1:n))"
    )
    script = f"f'n <- {{n}}; path <- \"{{path}}\"; ' + {f'{frame}; {write}'!r}"
    run = f"import subprocess; subprocess.run(['Rscript', '-e', {script}], check=True)"
    setup = (f"path = folder + '/{name}'\n{run}", f"path <- file.path(folder, '{name}')")
    return _pair(name, python, r, SIZES, setup, target)


_DRAWS = "rnorm(n) runif(n) sample(n) rbinom(n,1,0.3) rexp(n) rpois(n,20) rt(n,5)".split()

TASKS = [
    _read("load", "load(path)", "load(path)", "save(m, file = path)", target=0.67),
    _read("read_csv", "read_csv(path)", "read.csv(path)", "write.csv(m, path, row.names = FALSE)"),
    _saved(
        "scatter with a smooth",
        "ggplot(d, aes('x1', 'y')) + geom_point() + geom_smooth()",
        "print(ggplot(d, aes(x1, y)) + geom_point() + geom_smooth())",
    ),
    _saved(
        "scatter by colour",
        "ggplot(d, aes('x1', 'y', colour='f3')) + geom_point()",
        "print(ggplot(d, aes(x1, y, colour = f3)) + geom_point())",
    ),
    _saved("plot(fit)", "plot(small)", "par(mfrow = c(2, 2)); plot(small)"),
    Task(
        "command line",
        'tidyreg lm "mpg ~ hp" mtcars',
        "narrow",
        {
            "tidyreg": "check_output([executable, '-m', 'tidyreg', 'lm', 'mpg ~ hp', 'mtcars'])",
            "pandas": "check_output([executable, '-c', 'import pandas'])",
        },
        dict.fromkeys(
            ("tidyreg", "pandas"), "from subprocess import *; from sys import executable"
        ),
        (32,),
        {0: 0.5},
    ),
    _against_all("lm, 2 predictors", "narrow", _sum(2), SIZES[:1]),
    _against_all("lm, 10 predictors", "numeric", TEN, (10_000, 100_000, 1_000_000)),
    _against_all("lm, 200 predictors", "wide", _sum(200), (100_000,)),
    Task(
        "fits",
        "glm, logistic, 10 predictors",
        "mixed",
        {
            "tidyreg": f"summary(glm('hit ~ {TEN}', binomial, d)).coefficients",
            "R": f"coef(summary(glm(hit ~ {TEN}, binomial, d)))",
            "statsmodels": f"smf.glm('hit ~ {TEN}', d, family=sm.families.Binomial()).fit().bse",
        },
        {},
        (100, 10_000, 1_000_000),
        {0: 1, 1_000_000: 3},
    ),
    _against_lm("weighted", TEN, weights="w"),
    _against_lm("missing values", f"{TEN} + gappy"),
    _against_lm("a factor", "x1 + f3"),
    _against_lm("factor(k)", "x1 + factor(k)"),
    _against_lm("a text column", "x1 + t5"),
    _against_lm("500 levels", "x1 + f500", sizes=(10_000, 100_000)),
    _against_lm("interactions", "(x1 + x2 + x3) * f3"),
    _against_lm("transforms", "log(x1) + I(x2^2) + sqrt(x3)"),
    _against_lm("poly", "poly(x1, 3) + x2"),
    _against_lm("splines", "ns(x1, 4) + bs(x2, 5)"),
    _against_lm("ill-conditioned", f"{TEN} + near"),
    _against_lm("rank-deficient", f"alias + {TEN}"),
    Task(
        "shapes",
        "2,000 bootstrap fits",
        "narrow",
        {
            "tidyreg": "[coef(lm('y ~ x1 + x2', d.iloc[sample(n, replace=True) - 1])) "
            "for _ in range(2000)]",
            "R": "replicate(2000, coef(lm(y ~ x1 + x2, d[sample(n, replace = TRUE), ])))",
        },
        {},
        (32,),
        {0: 2},
    ),
    *map(
        _verb,
        """predict(fit,d) predict(fit,d,interval='prediction') anova(fit) hatvalues(fit)
        rstandard(fit) rstudent(fit) cooks_distance(fit) dffits(fit) dfbetas(fit) confint(fit)
        vcov(fit) AIC(fit) tidy(fit) glance(fit) augment(fit) model_matrix(fit) anova(small,fit)
        cor(ten) cor(u,v) cor(u,v,method='spearman') cor_test(u,v) t_test(u,v) quantile(u) sd(u)
        median(u) scale(ten) cut(u,5) drop1(fit) Anova(fit) vif(fit) vcovHC(fit) coeftest(fit)
        bptest(fit) resettest(fit) dwtest(fit) TukeyHSD(groups) predict(logit,d) anova(logit)
        augment(logit)""".split(),
    ),
    _verb("resid(fit)", large=1),
    _verb("coef(fit)", large=1),
    _verb("update(fit, '~ . - x1')", "update(fit, ~ . - x1)"),
    _verb("step(fit, trace=0)", sizes=SIZES[:2]),
    _verb("confint(logit)", sizes=SIZES[:2]),
    _verb("boxcox(fit)", "boxcox(fit, plotit = FALSE)"),
    _verb("shapiro_test(u)", sizes=(32, 5000)),
    _verb("factor(d['t5'])", "factor(d$t5)"),
    _verb("table(d['f3'], d['t5'])", "table(d$f3, d$t5)"),
    _verb("na_omit(d)"),
    *(_verb(draw, large=1) for draw in _DRAWS),
    _printed("summary(fit)"),
    _printed("summary(ten)"),
    _printed("as_tibble(d)"),
]
