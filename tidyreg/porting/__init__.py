"""From an R lesson to a Python one. `rulebook` says how to add a function."""

from tidyreg.porting.commands import port

__all__ = ["port"]
