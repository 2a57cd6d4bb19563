"""Running R blocks in one Rscript process, or taking their output from the lesson's record."""

import base64
import shutil
from pathlib import Path

from tidyreg.errors import LessonError
from tidyreg.lessons.model import RECORD_NUMBERS, Lesson, Record, fingerprints
from tidyreg.lessons.outcomes import Outcome, Shown
from tidyreg.lessons.worker import TIME_LIMIT, Worker

_INSTALL_R = "Install R (https://cran.r-project.org) and put Rscript on the PATH"


def has_r() -> bool:
    return shutil.which("Rscript") is not None


def r_worker(folder: Path, time_limit: float = TIME_LIMIT) -> Worker:
    """An R session in the folder, set up as knitr sets it."""
    rscript = shutil.which("Rscript")
    if rscript is None:
        raise LessonError(f"This needs R, and Rscript was not found. {_INSTALL_R}.")
    command = [rscript, str(Path(__file__).with_name("driver.R"))]
    return Worker("R", command, folder, {"LANGUAGE": "en", "NO_COLOR": "1"}, time_limit)


def run_block(worker: Worker, code: str) -> tuple[Outcome, Record | None]:
    """Run R code as at the prompt, up to its first error. If R does not finish, no record."""
    reply = worker.ask([ord(character) for character in code])
    shown = [Shown(reply.printed)]
    if reply.failure:
        return Outcome(shown, error=reply.failure, timed_out=reply.timed_out), None
    answer = reply.answer
    files = [Path(name) for name in answer["pictures"]]
    pictures = [base64.b64encode(file.read_bytes()).decode() for file in files if file.exists()]
    numbers = {name: answer[name] for name in RECORD_NUMBERS if name in answer}
    record = Record(output=reply.printed, error=answer["error"], **numbers)
    return Outcome(shown, answer["messages"], pictures, answer["error"]), record


def recall_block(record: Record) -> tuple[Outcome, Record]:
    """What `run_block` gave when the record was made, less messages and pictures."""
    return Outcome([Shown(record.output)], error=record.error), record


def unrecorded(lesson: Lesson) -> str | None:
    """Why the lesson's record cannot stand in for R, or None if it can."""
    for pair, fingerprint in zip(lesson.pairs, fingerprints(lesson.pairs), strict=True):
        if not pair.run or pair.r is None:
            continue
        block = f"the R block at line {pair.line}" if pair.line else "an R block"
        if pair.record is None:
            return f"{block} has no recorded output"
        if pair.record.fingerprint != fingerprint:
            return f"the record of {block} is stale, because the R code has changed since"
    return None


def require_record(lesson: Lesson) -> None:
    """Refuse a lesson whose record cannot stand in for R, and say how to get one."""
    if reason := unrecorded(lesson):
        remedy = f"tidyreg compare {lesson.name} --record"
        if has_r():
            raise LessonError(f"In {lesson.name}, {reason}. Record it with: {remedy}")
        raise LessonError(
            f"Rscript was not found, and in {lesson.name} {reason}."
            f" {_INSTALL_R}, or have someone with R run: {remedy}"
        )
