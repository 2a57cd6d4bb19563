"""Time tidyreg beside R and the Python peers in one run, and print a table, worst first.

    python benchmarks/run.py --peers ENV/bin/python --hea OTHER_ENV/bin/python
    python benchmarks/run.py -k "lm, " --rows 1000000

It needs Rscript. pyfixest and hea are timed if the Python of an environment with each is given.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import shapes
from tasks import TASKS, Task

HERE = Path(__file__).parent


def time_engine(
    engine: str, command: list[str], jobs: list[tuple[Task, int]], folder: Path
) -> list[float]:
    described = [
        {
            "folder": str(shapes.write(task.shape, rows, folder)),
            "rows": rows,
            "setup": task.setup.get(engine, ""),
            "code": task.code[engine],
        }
        for task, rows in jobs
    ]
    (folder / "jobs.json").write_text(json.dumps(described))
    print(f"{engine}: {len(jobs)} jobs", file=sys.stderr)
    printed = subprocess.check_output([*command, engine, str(folder / "jobs.json")], text=True)
    return [float(line.split()[1]) for line in printed.splitlines() if line.startswith("seconds ")]


def milliseconds(seconds: float) -> str:
    return f"{float(f'{seconds * 1000:.3g}'):,g}"


def report(times: dict[tuple[str, int], dict[str, float]]) -> None:
    tasks = {task.name: task for task in TASKS}
    rows = []
    for (name, size), found in times.items():
        ours = found.pop("tidyreg")
        ratio = min(found.values()) / ours
        target = max(wanted for least, wanted in tasks[name].target.items() if size >= least)
        peers = ", ".join(
            f"{e} {milliseconds(s)}" for e, s in sorted(found.items(), key=lambda p: p[1])
        )
        shown = f"{ratio:.1f}" if ratio >= 0.1 else f"{ratio:.1g}"
        shown = f"**{shown}**" if ratio < target else shown
        line = f"| `{name}` | {size:,} | {milliseconds(ours)} | {peers} | {shown} | {target:g} |"
        rows.append((tasks[name].group, ratio / target, line))
    for group in dict.fromkeys(row[0] for row in sorted(rows)):
        print(f"\n### {group.capitalize()}\n")
        print("| Task | Rows | tidyreg, ms | Peers, ms | Speed-up | Target |")
        print("|---|--:|--:|---|--:|--:|")
        print(*(line for kind, _, line in sorted(rows) if kind == group), sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument(
        "-k", default=[""], nargs="+", help="only tasks whose name or group holds one"
    )
    parser.add_argument("--rows", type=int, nargs="+", help="only these sizes")
    parser.add_argument("--peers", help="a Python that has pyfixest")
    parser.add_argument("--hea", help="a Python that has hea, which pins its own polars")
    asked = parser.parse_args()
    chosen = [t for t in TASKS if any(word in f"{t.group} {t.name}" for word in asked.k)]
    jobs = [(t, rows) for t in chosen for rows in t.sizes if rows in (asked.rows or t.sizes)]
    jobs.sort(key=lambda job: (job[1], job[0].shape))
    pythons = dict.fromkeys(("tidyreg", "statsmodels", "pandas"), sys.executable)
    pythons |= {"pyfixest": asked.peers, "hea": asked.hea}
    commands = {
        name: [python, str(HERE / "worker.py")] for name, python in pythons.items() if python
    }
    commands |= {name: ["Rscript", str(HERE / "worker.R")] for name in ("R", "fixest")}
    times: dict[tuple[str, int], dict[str, float]] = {}
    with tempfile.TemporaryDirectory() as folder:
        for engine, command in commands.items():
            if own := [job for job in jobs if engine in job[0].code]:
                found = time_engine(engine, command, own, Path(folder))
                for (task, rows), seconds in zip(own, found, strict=True):
                    times.setdefault((task.name, rows), {})[engine] = seconds
    report(times)


if __name__ == "__main__":
    main()
