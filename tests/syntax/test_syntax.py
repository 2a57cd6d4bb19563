import random

import pytest

from tests.oracle import ask_r, needs_r
from tidyreg.errors import LimitError, RSyntaxError
from tidyreg.syntax import deparse, parse, parse_program, tree

OPERATORS = "+ - * / ^ ** : %% %/% %in% %*% %o% < >= == != & && | || ~ <- <<-".split()
ATOMS = [
    *"x y.z Sepal.Length .resid é 1 2L 1e5 0.0001 123456.789 0x1F 1e-20 .5 TRUE NULL NA".split(),
    *["`a b`", "'it\\'s'", r'"\t\"\u00e9"', "r'(a\\b)'", "d$x", "pkg::f", "d$`a b`"],
]
SHAPES = [
    *["{} OP {}"] * 6,
    *["-{}", "!{}", "({})", "f({}, k = {})", "g({}, {}, {})", "x[{}, ]", "x[[{}]]", "(~{})"],
    *["(if ({}) {} else {})", "h(function(a, b = {}) {})", "{{ {}; if (a) {} else {} }}"],
    *["(for (i in {}) {{ {} }})", "(while ({}) {})"],
]


def random_code(rng, depth):
    if depth == 0 or rng.random() < 0.1:
        return rng.choice(ATOMS)
    shape = rng.choice(SHAPES).replace("OP", rng.choice(OPERATORS))
    return shape.format(*(random_code(rng, depth - 1) for _ in range(3)))


@needs_r
def test_random_code_deparses_as_in_r():
    rng = random.Random(1)
    sources = [random_code(rng, rng.randint(1, 4)) for _ in range(1500)]
    expected = ask_r(
        """lapply(given, function(code) tryCatch(
             paste(deparse(str2lang(code), backtick = TRUE), collapse = "\n"),
             error = function(e) NULL))""",
        sources,
    )
    for source, in_r in zip(sources, expected, strict=True):
        if in_r is None:
            with pytest.raises(RSyntaxError):
                parse(source)
        else:
            assert deparse(parse(source), 60) == in_r[0], source


def bracketed(node):
    match node:
        case tree.Binary(operator, left, right):
            return f"({bracketed(left)} {operator} {bracketed(right)})"
        case tree.Unary(operator, operand):
            return f"({operator}{bracketed(operand)})"
    return deparse(node)


@pytest.mark.parametrize(
    ("source", "grouped"),
    [
        ("-a^b", "(-(a ^ b))"),
        ("a^-b^c", "(a ^ (-(b ^ c)))"),
        ("-a:b", "((-a) : b)"),
        ("!a == b & c", "((!(a == b)) & c)"),
        ("a %in% b * c", "((a %in% b) * c)"),
        ("a = b <- c -> d", "(a = (b <- (c -> d)))"),
        ("a |> f() + 1", "((a |> f()) + 1)"),
        ("y ~ a | b", "(y ~ (a | b))"),
        ("a$b[1]^2", "(a$b[1] ^ 2)"),
    ],
)
def test_precedence(source, grouped):
    assert bracketed(parse(source)) == grouped


def test_program_keeps_positions_and_comments():
    source = "x <- c(1, # one\r\n  2) +\n 3; y\n{ if (a) b\n else c }\n-1 # end"
    program = parse_program(source)
    texts = [source[node.start : node.end] for node in program.statements]
    assert texts == ["x <- c(1, # one\r\n  2) +\n 3", "y", "{ if (a) b\n else c }", "-1"]
    assert [comment.text for comment in program.comments] == ["# one", "# end"]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("y ~ log(x", "end of input (is a ')' missing?) at column 10:\n  y ~ log(x\n           ^"),
        ("a\nb c", "unexpected 'c' at line 2, column 3"),
        ("if (a) b\nelse c", "unexpected 'else'"),
        ("'open", "unclosed '"),
        (r"'\d'", r"unknown escape \d"),
    ],
)
def test_errors_point_at_the_place(source, message):
    with pytest.raises(RSyntaxError) as raised:
        parse_program(source)
    assert message in str(raised.value)


@pytest.mark.parametrize("source", ["(" * 5000, "-" * 5000 + "x", "x" + "[1]" * 5000, "x^" * 5000])
def test_nesting_is_limited(source):
    with pytest.raises(LimitError):
        parse(source)


def test_long_sums_are_not_nesting():
    source = " + ".join(f"x{i}" for i in range(5000))
    node = tree.substitute(parse(source), lambda node: None)
    assert deparse(node) == source
    assert len(tree.variable_names(node)) == 5000


def test_mutated_source_gives_only_our_errors():
    rng = random.Random(2)
    refused = 0
    for _ in range(3000):
        characters = list(random_code(rng, 3))
        for _ in range(rng.randint(1, 3)):
            characters[rng.randrange(len(characters))] = rng.choice("\\\"'`([{}])%#\n0xeLu_.,=\0²")
        try:
            for statement in parse_program("".join(characters)).statements:
                deparse(statement)
        except RSyntaxError:
            refused += 1
    assert 0 < refused < 3000
