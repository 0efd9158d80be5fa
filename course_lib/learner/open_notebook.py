"""The notebook that the learner has open, as far as its kernel can know it.

That is the saved file, brought up to date with the cells that have run since. The checks mark this, by the rules of
`course check`, and not the kernel's variables, which outlive the code that set them and vanish at a restart.
"""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..runner.answers import SECONDS
from ..runner.notebook_file import Cell, Notebook, read_notebook
from ..runner.plan import Plan, Step
from ..runner.replay import Replay
from ..runner.statements import split


@dataclass(frozen=True)
class _Run:
    cell: Cell
    time: float


class OpenNotebook:
    def __init__(self, shell: Any) -> None:
        self._shell = shell
        self.folder = Path.cwd()  # a kernel starts in its notebook's folder
        self._runs: dict[str, _Run] = {}  # each cell's latest, in the order in which the cells first ran
        self.after_cell: list[Callable[[], None]] = []
        for count, source in enumerate(shell.history_manager.input_hist_raw[1:], start=1):
            self._note(source, None, count)
        shell.events.register("pre_run_cell", self._before_cell)
        shell.events.register("post_run_cell", self._after_cell)

    def _before_cell(self, info: Any) -> None:
        if info.store_history:
            self._note(info.raw_cell, info.cell_id, len(self._shell.history_manager.input_hist_raw))

    def _after_cell(self, _: Any) -> None:
        for action in self.after_cell:
            action()

    def _note(self, source: str, cell_id: str | None, count: int) -> None:
        self._runs[cell_id or str(count)] = _Run(Cell("code", source, cell_id or "", count=count), time.time())

    def saved(self) -> tuple[Notebook, float] | None:
        """The file, and when it was saved. None where the editor does not say which file is open."""
        named = self._shell.user_ns.get("__vsc_ipynb_file__") or os.environ.get("JPY_SESSION_NAME")
        if not named:
            return None
        path = Path(named) if Path(named).is_absolute() else self.folder / Path(named).name
        if path.is_file():
            return _read_if_whole(path)
        # It was renamed after the kernel started.
        saved = filter(None, map(_read_if_whole, path.parent.glob("*.ipynb")))
        return max((each for each in saved if self._is_from_now(*each)), key=lambda each: each[1], default=None)

    def _is_from_now(self, notebook: Notebook, saved_at: float) -> bool:
        """Whether the file was saved from this kernel's notebook, since the kernel started."""
        stored = {(cell.source.strip(), cell.count) for cell in notebook.cells}
        runs = self._runs.values()
        return any(run.time < saved_at and (run.cell.source.strip(), run.cell.count) in stored for run in runs)

    def current(self) -> Notebook:
        saved = self.saved()
        if not saved:
            return Notebook([run.cell for run in self._runs.values()])
        notebook, saved_at = saved
        since = saved_at if self._is_from_now(notebook, saved_at) else 0
        newer = sorted((run for run in self._runs.values() if run.time >= since), key=lambda run: run.cell.count or 0)
        return Notebook(_brought_up_to_date(notebook.cells, [run.cell for run in newer]), notebook.metadata)


@cache
def open_notebook(shell: Any) -> OpenNotebook:
    """One for each kernel, so that running the first cell again forgets nothing."""
    return OpenNotebook(shell)


def _read_if_whole(path: Path) -> tuple[Notebook, float] | None:
    with suppress(OSError, InputError):  # it may be half-way through a save
        saved_at = path.stat().st_mtime
        return _read(path, saved_at), saved_at
    return None


@lru_cache(maxsize=16)
def _read(path: Path, _saved_at: float) -> Notebook:
    return read_notebook(path)


def _brought_up_to_date(saved: list[Cell], ran: list[Cell]) -> list[Cell]:
    """A kernel is not told where a new cell stands. It is put before the next cell that ran, or after the last."""
    cells, new = list(saved), list[Cell]()
    end = len(cells)
    for cell in ran:
        same = [index for index, other in enumerate(cells) if cell.id and other.id == cell.id]
        if not same and not _checked(cell):
            same = [index for index, other in enumerate(cells) if other.source.strip() == cell.source.strip()]
        if same:
            index = same[0]
            cells[index : index + 1] = [*new, replace(cells[index], source=cell.source, count=cell.count)]
            end, new = index + len(new) + 1, []
        elif twins := [index for index, other in enumerate(cells) if _checked(other) & _checked(cell)]:
            index = twins[-1] + 1  # a second check of a question stands below its first
            cells[index:index] = [*new, cell]
            end, new = index + len(new) + 1, []
        else:
            new.append(cell)
    cells[end:end] = new
    return cells


def _checked(cell: Cell) -> set[str]:
    return {code.checks for code in split(cell.source) if code.checks} if cell.cell_type == "code" else set()


def replay_here(plan: Plan, steps: list[Step]) -> dict[Step, dict[str, Any]]:
    """Run steps in this kernel, whose libraries are loaded already, apart from its variables and showing nothing."""
    from IPython.utils.capture import capture_output

    figures = _open_figures()
    replay = Replay()
    try:
        with capture_output():
            return {step: _in_time(replay, order) for step, order in zip(steps, plan.orders(steps), strict=True)}
    finally:
        for number in _open_figures() - figures:
            sys.modules["matplotlib.pyplot"].close(number)


def _open_figures() -> set[int]:
    pyplot = sys.modules.get("matplotlib.pyplot")
    return set(pyplot.get_fignums()) if pyplot else set()


def _in_time(replay: Replay, order: dict[str, Any]) -> dict[str, Any]:
    timer = threading.Timer(SECONDS, signal.raise_signal, [signal.SIGINT])
    started = time.monotonic()
    try:
        timer.start()
        return replay.carry_out(order)
    except KeyboardInterrupt:
        if time.monotonic() - started < SECONDS - 0.1:
            raise  # the learner pressed Stop
        return {"error": {"type": "Timeout"}}
    finally:
        timer.cancel()
