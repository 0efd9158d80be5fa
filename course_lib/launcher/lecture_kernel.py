"""In a lecture's kernel, a cell that is run again sees each name as the cells above it left it.

A deck runs to its end before the first slide. Without this, a demonstration would use whatever a later cell had put
under the same name, and give other numbers than its slide.
"""

from typing import Any

from IPython.core.getipython import get_ipython


class NamesInOrder:
    def __init__(self, names: dict[str, Any]) -> None:
        self._names = names
        self._set_by: dict[str, dict[str, Any]] = {}  # by cell, in the order of the first run
        self._before: dict[str, Any] = {}

    def rewind(self, run: Any) -> None:
        if run.cell_id in self._set_by:
            self._names.update(self._set_by[run.cell_id])
            for cell, values in self._set_by.items():
                if cell == run.cell_id:
                    break
                self._names.update(values)
        self._before = dict(self._names)

    def catch_up(self, result: Any) -> None:
        cell = result.info.cell_id if result else None
        if cell is None:
            return
        values = self._set_by.setdefault(cell, {})
        if result.success or not values:
            for name, value in self._names.items():
                is_set_here = name in values or name not in self._before or self._before[name] is not value
                if is_set_here and not name.startswith("_"):
                    values[name] = value
        for each in self._set_by.values():
            self._names.update(each)


def start() -> None:
    shell = get_ipython()
    assert shell
    names = NamesInOrder(shell.user_ns)
    shell.events.register("pre_run_cell", names.rewind)
    shell.events.register("post_run_cell", names.catch_up)
