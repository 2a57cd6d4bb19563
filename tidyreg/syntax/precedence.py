"""How tightly R's operators bind, as `?Syntax` lists them: a higher number binds tighter."""

_INFIX = {
    1: ["?"],
    2: ["="],
    3: ["<-", "<<-", ":="],
    4: ["->", "->>"],
    5: ["~"],
    6: ["|", "||"],
    7: ["&", "&&"],
    9: ["<", ">", "<=", ">=", "==", "!="],
    10: ["+", "-"],
    11: ["*", "/"],
    12: ["%%", "|>"],
    13: [":"],
    15: ["^"],
    17: ["$", "@"],
    18: ["::", ":::"],
}
_POWER = {operator: power for power, operators in _INFIX.items() for operator in operators}

PREFIX = {"?": 1, "~": 5, "!": 8, "+": 14, "-": 14}
ASSIGNMENT = 2
COMPARISON = 9
BRACKETS = 16
RIGHT_TO_LEFT = frozenset({"=", "<-", "<<-", ":=", "^"})


def infix_power(operator: str) -> int:
    """Zero for anything that is no infix operator."""
    return _POWER.get("%%" if operator.startswith("%") else operator, 0)
