"""How much of a folder of R lessons ports, and prints what R prints.

    python benchmarks/porting.py FOLDER

Each .R, .Rmd or .qmd file in the folder, or directly within a folder of it, is a lesson. It is
ported, and run in R and in Python in a copy of its folder. Read lessons before you run them.
"""

import re
import shutil
import sys
import tempfile
from collections import Counter
from pathlib import Path

from tidyreg.errors import TidyregError
from tidyreg.lessons import compare
from tidyreg.porting.commands import read_any_lesson
from tidyreg.porting.sources import ENDINGS


def statements(path):
    """The results for the statements that R runs."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(path.parent, Path(scratch, "lesson")) / path.name
        results = compare(read_any_lesson(copy)).results
    return [result for result in results if result.r and result.r.error is None]


def counts(results):
    printing = [result for result in results if result.r.output.strip()]
    return Counter(
        statements=len(results),
        run=sum(result.verdict in ("same", "ran", "different") for result in results),
        printing=len(printing),
        printed=sum(result.verdict in ("same", "different") for result in printing),
        same=sum(result.verdict == "same" for result in printing),
    )


def share(part, whole):
    return f"{part} of {whole} ({part / max(whole, 1):.1%})"


def main(folder):
    paths = [*folder.glob("*.*"), *folder.glob("*/*.*")]
    total, causes, whole, lessons = Counter(), Counter(), 0, 0
    for path in sorted(path for path in paths if path.suffix.lower() in ENDINGS):
        try:
            results = statements(path)
        except TidyregError as error:
            print(f"{path.relative_to(folder)}: not scored. {error}")
            continue
        found = counts(results)
        total += found
        lessons += 1
        whole += found["run"] == found["statements"]
        reasons = (re.sub(r"^line \d+: ", "", result.pair.reason) for result in results)
        causes.update(re.sub(r"it needs `.*", "an earlier gap", why) for why in reasons if why)
        run, same = (
            share(found["run"], found["statements"]),
            share(found["same"], found["printing"]),
        )
        print(f"{path.relative_to(folder)}: run {run}, same {same}", flush=True)
    print(f"\nLessons that run to their end: {share(whole, lessons)}")
    print(f"Statements that run in R and in Python: {share(total['run'], total['statements'])}")
    print(f"R's printed results that Python equals: {share(total['same'], total['printing'])}")
    print(f"  of those that Python printed too: {share(total['same'], total['printed'])}")
    print("Commonest causes of gaps:")
    for cause, count in causes.most_common(15):
        print(f"{count:5}  {cause}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
