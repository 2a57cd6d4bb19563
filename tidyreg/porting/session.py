"""What holds for a whole lesson while it is ported."""

import builtins
import contextlib
import itertools
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import tidyreg
from tidyreg.lessons import r_blocks
from tidyreg.lessons.worker import Worker
from tidyreg.porting import survey
from tidyreg.porting.names import MODULES, qualified, variable_name
from tidyreg.porting.traits import IS_FRAME
from tidyreg.syntax import quote_string, tree

Namespace = dict[str, Any]


@cache
def exported() -> Namespace:
    return {name: getattr(tidyreg, name) for name in tidyreg.__all__}


@cache
def plotting() -> Namespace:
    from tidyreg import ggplot2

    return {name: getattr(ggplot2, name) for name in ggplot2.__all__}


def _marking_frames(as_data_frame: Callable[..., Any]) -> Callable[..., Any]:
    def marking(*arguments: Any, **named: Any) -> Any:
        frame = as_data_frame(*arguments, **named)
        frame.attrs[IS_FRAME] = True
        return frame

    return marking


class Grid(NamedTuple):
    """R's `par(mfrow=)` or `par(mfcol=)`."""

    rows: int = 1
    columns: int = 1
    by_column: bool = False


class Session:
    def __init__(self, programs: list[tree.Program], data_folder: Path, data_path: str) -> None:
        self.facts = survey.Facts(tree.Block(tuple(programs)))
        nodes = [node for program in programs for node in tree.walk(program)]
        self.called = set(map(tree.called_name, nodes))
        formulas = [n for n in nodes if isinstance(n, tree.Binary) and n.operator == "~"]
        self.called_in_formulas = set().union(*map(survey.calls, formulas))
        self.remarks: dict[tree.Node, survey.Remarks] = {}
        self.shared: Namespace = vars(builtins) | exported()
        """What every namespace sees. The lesson's own functions join it when first called."""
        self.shared["as_data_frame"] = _marking_frames(exported()["as_data_frame"])
        self.own_functions: set[str] = set()

        self.packages: list[str] = []
        self.grid = Grid()
        self.defaults: dict[str, tree.Argument] = {}
        """By function, an argument that stands for a global setting of R's."""
        self.lost: dict[str, int] = {}
        """For each variable that a gap would have changed, the line of the gap."""
        self.lost_functions: set[str] = set()
        self.hidden: set[str] = set()
        """tidyreg's functions whose names the lesson gives to variables."""
        self.widened: dict[tree.Node, str] = {}
        self.dicts: set[str] = set()
        """The empty lists that turned out to be filled by name."""

        self.notes: list[str] = []
        self.shown: Any = None

        self.data_folder, self.data_path = data_folder, data_path
        """Where data from R's packages is saved, and how the ported code refers to that."""
        self.saved: list[str] = []
        self.closing = contextlib.ExitStack()
        self._r: Worker | None = None
        self._data_sets: dict[str, list[str]] = {}

        self._names: dict[str, str] = {}
        self._taken = {name for name in self.facts.variables if variable_name(name) == name}
        self.figure = self.fresh("figure")
        self.row = self.spare("d", "df", "frame", "rows")

    def note(self, text: str) -> None:
        """Tell the reader something about the current statement."""
        if text not in self.notes:
            self.notes.append(text)

    def python_name(self, name: str) -> str:
        """The same for a name throughout the lesson, and different for different names."""
        if name not in self._names:
            wanted = variable_name(name)
            self._names[name] = wanted if wanted == name else self.fresh(wanted)
            self._taken.add(self._names[name])
        return self._names[name]

    def fresh(self, wanted: str) -> str:
        """A name that nothing else has or will have."""
        numbered = (f"{wanted}_{number}" for number in itertools.count(2))
        self._taken.add(name := self.spare(wanted, *itertools.islice(numbered, len(self._taken))))
        return name

    def spare(self, *choices: str) -> str:
        """A name for a variable of ours that lives for one statement."""
        more = (choices[0] + "_" * count for count in itertools.count(1))
        return next(name for name in itertools.chain(choices, more) if name not in self._taken)

    def qualified(self, source: str) -> str:
        return qualified(source, self.hidden)

    def provide(self, name: str) -> None:
        """Import a library once a name of it is used, as some are slow to load."""
        if name in MODULES:
            exec(MODULES[name], {}, self.shared)
        elif name in plotting():
            self.shared[name] = plotting()[name]

    def ask_r(self, code: str) -> str:
        """What R prints for code of ours. R starts only if a lesson needs it for data."""
        self._r = self._r or self.closing.enter_context(r_blocks.r_worker(Path.cwd()))
        _, record = r_blocks.run_block(self._r, code)
        return record.output if record else ""

    def save_by_r(self, file: str, value: str) -> str | None:
        """Have R save a value beside the ported lesson, unless it is there, and give its path."""
        path = self.data_folder / file
        if not path.exists():
            self.ask_r(f"local(saveRDS({value}, {quote_string(path.as_posix())}))")
            self.saved += [file] * path.exists()
        return (Path(self.data_path) / file).as_posix() if path.exists() else None

    def data_sets(self, package: str) -> list[str]:
        if package not in self._data_sets:
            listing = f'cat(data(package = {quote_string(package)})$results[, "Item"])'
            self._data_sets[package] = self.ask_r(listing).split()
        return self._data_sets[package]
