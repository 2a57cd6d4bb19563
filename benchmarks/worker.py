"""Time jobs in one Python package: `worker.py ENGINE JOBS.json`. It may run in any environment."""

import json
import statistics
import sys
import time
import warnings
from pathlib import Path

import numpy as np

IMPORTS = {
    "tidyreg": "from tidyreg import *; import numpy as np, pandas as pd",
    "statsmodels": "import statsmodels.api as sm, statsmodels.formula.api as smf",
    "pandas": "",
    "pyfixest": "import pyfixest",
    "hea": "from hea.models import lm",
}


def read(folder: Path, engine: str) -> object:
    names = json.loads((folder / "names.json").read_text())
    columns = {name: np.fromfile(folder / name) for name in names}
    for name in names:
        if name[0] in "ft":
            columns[name] = np.char.add("level", columns[name].astype(int).astype(str))
    if engine == "hea":
        import polars

        return polars.DataFrame(columns, nan_to_null=True)
    import pandas

    return pandas.DataFrame(columns).astype({name: "category" for name in names if name[0] == "f"})


def seconds(code: str, namespace: dict[str, object]) -> float:
    """The median of 3 to 500 runs, as many as fit in 0.3 s, after one to warm up."""
    compiled, times = compile(code, "job.py", "exec"), []
    while len(times) < 4 or (len(times) < 500 and sum(times[1:]) < 0.3):
        start = time.perf_counter()
        exec(compiled, namespace)
        times.append(time.perf_counter() - start)
        if len(times) <= 2 and min(times) > (10, 0.7)[len(times) - 1]:
            return min(times)  # A slow job is run once or twice.
    return statistics.median(times[1:])


def main(engine: str, jobs: str) -> None:
    warnings.simplefilter("ignore")
    folder, frame = None, None
    for job in json.loads(Path(jobs).read_text()):
        if job["folder"] != folder:
            folder, frame = job["folder"], read(Path(job["folder"]), engine)
        namespace = {"d": frame, "n": job["rows"], "folder": folder}
        exec(f"{IMPORTS[engine]}\n{job['setup']}", namespace)
        print("seconds", seconds(job["code"], namespace), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
