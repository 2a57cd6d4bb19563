"""Paired lessons: read and write them, run both sides, and compare."""

from tidyreg.lessons.model import Lesson, Pair, Prose
from tidyreg.lessons.reading import read_lesson
from tidyreg.lessons.writing import write_lesson

__all__ = ["Lesson", "Pair", "Prose", "read_lesson", "write_lesson"]
