"""The rules give the Python that test_cases.py has checked against R, or else a gap."""

import pytest

from tests.porting.cases import PATH, python_of, same_code, statements
from tests.recorded import read_cases
from tidyreg.porting.rulebook import Mismatch, match
from tidyreg.porting.sources import Chunk
from tidyreg.syntax import parse


@pytest.mark.parametrize("case", read_cases(PATH), ids=lambda case: case["name"])
def test_a_case_ports_to_its_python(case):
    ported = python_of(case["r"])
    assert same_code(ported, case["python"]), ported


def test_arguments_match_by_name_then_by_beginning_then_by_position():
    found, dots = match(
        "f", ["x", "level", "length", "...", "sep"], parse("f(lev = 1, 2, se = 3, 4, 5)").arguments
    )
    assert {name: argument.value.value for name, argument in found.items()} == {
        "level": 1,
        "x": 2,
        "length": 4,
    }
    assert [argument.value.value for argument in dots] == [3, 5]
    with pytest.raises(Mismatch, match="`le`"):
        match("f", ["level", "length"], parse("f(le = 1)").arguments)


GAPS = {
    "lmer(y ~ x)": "lmer() has no equivalent",
    "sd(1:3, trim = 1)": "`trim`",
    "cumsum(list(1))": "cumsum() of a list",
    "c(1, 2)[0]": "subscript of 0",
    "c(1, 2)[2:3]": "beyond the end",
    "c(1, 2)[-which(c(1, 2) > 5)]": "empty negative subscript",
    "class(c(1, 2))": "class()",
    "list(1, a = 2)": "only some items have names",
    "names(list(1, a = 2))": "names()",
    "plot(1:2, col = unknown(sample(2)))": "unknown()",
    "cars$weight": "R gives NULL",
    "factor(1:2) + 1": "arithmetic on text or a factor",
    "contrasts(iris$Species) <- contr.sum(3); lm(iris$Petal.Width ~ iris$Species)": "contrasts",
    "separate(data.frame(k = 'a TRUE'), k, c('g', 'b'), convert = TRUE)": "`convert`",
    "recode_factor(c('a', 'b'), a = 'x')": "recode_factor",
    "contrasts(iris$Species) <- contr.sum(3); attach(iris); lm(Petal.Width ~ Species)": "contrasts",
    "str(lm(dist ~ speed, cars))": "str() of",
    "if (NA) 1": "condition that is NA",
    "nowhere + 1": "`nowhere` is not defined",
    "f <- function(n) if (n < 1) 1 else f(n - 1); f(2)": "calls itself",
    "f <- function(x) x[2]": "types are unknown",
    "for (x in list(c(a = 1, b = 2), list(3, 4))) print(x[[2]])": "change type",
    "a.b <- 1:50; a_b <- 2; lm(dist ~ a.b, cars)": "`a.b`",
    "mapply(function(n) range(rnorm(n)), 2:3)": "draw more often",
    "library(ggplot2); ggplot(cars, aes(speed, weight)) + geom_point()": "weight",
}


@pytest.mark.parametrize("code", GAPS)
def test_what_would_be_a_guess_is_a_gap(code):
    last = statements(code)[-1]
    assert last.python is None
    assert GAPS[code] in last.reason


STALE = [
    "x <- 1\nx <- unknown(x)\nx + 1",
    "x <- cars\nx$a <- unknown()\nnrow(x)",
    "x <- 1:50\nx[2] <- unknown()\nlm(dist ~ x, cars)",
    "x <- 1\nfor (i in 1:2) x <- unknown(i)\nx",
    "x <- 1; f <- function() x + 1; f()\nx <- unknown()\nf()",
    "x <- 1; f <- function() x <<- unknown()\nf()\nx",
    "x <- 1\nassign('x', unknown())\nx",
    "x <- 1\nx[, a := 2]\nx",
    "\ncars <- unknown(cars)\nhead(cars)",
    "\nrange <- Vectorize(unknown)\nrange(1:2)",
    "attach(cars)\nattach(unknown())\nmean(speed)",
]


@pytest.mark.parametrize("code", STALE)
def test_nothing_runs_on_a_value_that_a_gap_would_have_changed(code):
    last = statements(code)[-1]
    assert last.python is None
    assert last.reason.endswith("from line 2")


def test_a_variable_is_good_again_once_it_is_assigned():
    assert statements("x <- unknown(); x <- 2; x")[-1].python == "x"


def test_a_chunk_that_does_not_parse_spoils_only_what_it_assigns():
    *_, broken, x, y = statements("x <- 1; y <- 2", "x <- (3", "x; y")
    assert "R cannot read" in broken.reason
    assert (x.python, y.python) == (None, "y")


def test_random_numbers_after_a_gap_that_draws_are_noted_until_the_next_seed():
    ported = statements("set.seed(1)\nrbeta(1, 1, 1)\nrnorm(2)\nset.seed(2)\nrnorm(2)")
    assert [bool(each.notes) for each in ported] == [False, False, True, False, False]


def test_a_chunk_that_is_not_run_is_ported_and_leaves_nothing_behind():
    unrun = Chunk("x <- cars; x$speed[1]; while (TRUE) x <- x; stop('no')", 1, run=False)
    ported = statements("x <- c(5, 6)", unrun, "x[1]")
    assert [each.python for each in ported][2::3] == ["x['speed'].iloc[0]", "x[0]"]
    assert all(each.python for each in ported)


def test_code_for_a_missing_file_is_kept_and_noted():
    ported = statements("d <- read.csv('no such file.csv'); summary(lm(y ~ x, d)); d$x[1]")
    assert ported[1].python == "summary(lm('y ~ x', d))"
    assert "not run" in ported[0].notes[0]
    assert ported[2].python is None


def test_a_plot_and_its_layers_are_one_figure():
    code = (
        "plot(cars)\nfit <- lm(dist ~ speed, cars)\nfor (h in 1:2) abline(h = h)\nhist(cars$dist)"
    )
    assert python_of(code).splitlines()[1:] == [
        "figure = plot(cars)",
        "fit = lm('dist ~ speed', cars)",
        "for h in range(1, 3):",
        "    figure += abline(h=h)",
        "figure",
        "hist(cars['dist'])",
    ]


def test_panels_become_a_page():
    code = "old <- par(mfrow = c(1, 2)); plot(1:2); abline(h = 1); plot(3:4); par(old); plot(5:6)"
    assert python_of(code).splitlines()[1:] == [
        "figure_1 += abline(h=1)",
        "figure_2 = plot(np.arange(3, 5))",
        "plot_grid(figure_1, figure_2, nrow=1, ncol=2)",
        "plot(np.arange(5, 7))",
    ]
    looped = python_of("par(mfrow = c(2, 1)); for (n in 2:3) plot(1:n)")
    assert looped.endswith("plot_grid(panels, nrow=2, ncol=1)")


def test_a_layer_is_not_added_to_an_earlier_plot_than_its_own():
    assert statements("plot(1:2); mosaicplot(Titanic); abline(h = 1)")[-1].python is None


PLOTS = {
    "plot(dist ~ speed, cars, col = speed > 10)": "col=cars['speed'] > 10",
    "plot(1:2, main = expression(hat(y) == beta[0] + x^2))": "main='y\u0302 = β₀ + x²'",
    "k <- 2; plot(1:2, xlab = bquote(k == .(k)))": "xlab=paste0('k = ', k)",
    "plot(1:2, col = c(rgb(1, 0, 0, 0.5), grey(0.5)))": "['#FF000080', '#808080']",
    "plot(1:2, ty = 'l', lw = 2)": "type='l', lwd=2",
    "plot(1:2, main = expression(frac(a, b) %.% 2))": "(a)/(b)·2",
    "palette(c('red', 'blue')); plot(1:2, col = 2)": "np.take(current_palette, 2 - 1",
    "palette(c('red', 'blue')); plot(uptake ~ conc, CO2, col = Type)": "np.take(current_palette",
    "plot(1:2, panel.first = grid()); rect(1, 1, 2, 3)": "polygon([1, 2, 2, 1], [1, 1, 3, 3])",
    "ggplot(cars) + geom_text_repel(aes(speed, dist, label = dist), force = 2)": "geom_text(aes(",
    "ggplot(cars) + scale_color_few() + labs(x = TeX('a'), y = 'b')": "labs(y='b')",
    "curve(2 * x, 0, 1)": "curve(lambda x: 2 * x, 0, 1)",
    "matplot(1:2, cbind(1:2, 3:4), type = 'l')": "col=2",
    "plot(1:2, axes = FALSE); axis(1, at = 1:2); grid(); mtext('a')": "breaks=",
    "plot(1:2); arrows(1, 1, 2, 2)": "xend=2",
    "with(warpbreaks, interaction.plot(tension, wool, breaks))": "mean of breaks",
    "ggplot(lm(dist ~ speed, cars), aes(.fitted, .resid)) + geom_point()": "augment(",
    "v <- 'dist'; ggplot(cars, aes(speed, .data[[v]])) + geom_point()": "aes('speed', v)",
    "ggplot(mtcars, aes(wt, mpg, label = rownames(mtcars))) + geom_text()": "mtcars.index",
    "p <- qplot(speed, data = cars); plot_grid(p, p, ncol = 1)": "wrap_plots(p, p, ncol=1)",
}


@pytest.mark.parametrize("code", PLOTS)
def test_plots(code):
    assert PLOTS[code] in python_of(code)


def test_a_look_that_cannot_be_had_is_left_out_with_a_note():
    (ported,) = statements("plot(1:2, font.main = 3, pch = 19)")
    assert ported.python == "plot(np.arange(1, 3), pch=19)"
    assert "`font.main`" in ported.notes[0]


def test_a_decoration_that_is_not_ported_does_not_cost_the_figure():
    code = "k <- unknown(); plot(dist ~ speed, cars, col = k, main = other()); abline(h = 1)"
    _, drawn, layer = statements(code)
    assert drawn.python.endswith("figure = plot('dist ~ speed', cars)")
    assert [note.split()[0] for note in drawn.notes] == ["`col`", "`main`"]
    assert layer.python
    assert statements("plot(1:2); contour(z, add = TRUE); abline(h = 1)")[-1].python


def test_loading_packages_needs_no_python_but_finds_their_data():
    code = "p <- c('MASS'); lapply(p, library, character.only = TRUE)"
    code += "; if (!require(x)) install.packages('x')"
    assert [each.python for each in statements(code)[1:]] == ["", ""]
    assert python_of("library(MASS); nrow(cats)").startswith("cats = data('cats')")


def test_comments_stay_with_their_statements():
    code = (
        "# first\nf <- function(x) {\n  # inside\n  x + # between\n    1 # beside\n}\nf(1) # after"
    )
    assert python_of(code).splitlines() == [
        "# first",
        "def f(x):",
        "    # inside",
        "    # between",
        "    return x + 1  # beside",
        "f(1)  # after",
    ]
