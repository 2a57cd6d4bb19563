"""Paired lessons: read and write them, run both sides, and compare."""

from tidyreg.lessons.comparing import compare
from tidyreg.lessons.display import autoprint, show
from tidyreg.lessons.model import Lesson, Pair, Prose
from tidyreg.lessons.reading import read_lesson
from tidyreg.lessons.writing import write_lesson

__all__ = ["Lesson", "Pair", "Prose", "autoprint", "compare", "read_lesson", "show", "write_lesson"]
