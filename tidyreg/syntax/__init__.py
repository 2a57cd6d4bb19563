"""R source to a tree and back. Standard library only."""

from tidyreg.syntax.deparser import deparse, is_syntactic, quote_name, quote_string
from tidyreg.syntax.parser import parse, parse_program

__all__ = ["deparse", "is_syntactic", "parse", "parse_program", "quote_name", "quote_string"]
