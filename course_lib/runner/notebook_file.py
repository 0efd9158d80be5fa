"""Read a saved notebook, forgiving what Jupyter forgives. nbformat is stricter, and slow to import."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..language import tr

MAX_MEGABYTES = 100


@dataclass(frozen=True)
class Cell:
    cell_type: str
    source: str
    id: str = ""
    metadata: dict[str, Any] = field(default_factory=dict)
    count: int | None = None  # the number in brackets beside a code cell that was run


@dataclass(frozen=True)
class Notebook:
    cells: list[Cell]
    metadata: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, stored: Any) -> "Notebook":
        """From a notebook's JSON. Outputs are left out: they can be stale or forged."""
        cells = [
            Cell(
                str(cell["cell_type"]),
                "".join(cell["source"]).encode(errors="replace").decode(),  # JSON can carry lone surrogates
                str(cell.get("id", "")),
                dict(cell.get("metadata") or {}),
                count if isinstance(count := cell.get("execution_count"), int) else None,
            )
            for cell in stored["cells"]
        ]
        return cls(cells, dict(stored.get("metadata") or {}))

    @property
    def label(self) -> dict[str, str]:
        """What the course wrote into the notebook's metadata."""
        stored = self.metadata.get("course")
        return {name: str(value) for name, value in stored.items()} if isinstance(stored, dict) else {}


def read_notebook(path: str | Path) -> Notebook:
    path = Path(path)
    if path.stat().st_size > MAX_MEGABYTES * 1_000_000:
        raise InputError(
            tr(
                f"{path.name} is larger than {MAX_MEGABYTES} MB. Clear its outputs and save it again.",
                f"{path.name} 超过了 {MAX_MEGABYTES} MB。请清除输出后重新保存。",
            )
        )
    data = path.read_bytes()
    try:
        try:
            return Notebook.of(json.loads(data))
        except UnicodeDecodeError:
            return Notebook.of(json.loads(data.decode("gb18030")))  # saved from Notepad on Chinese Windows
    except (ValueError, KeyError, TypeError, RecursionError):
        raise InputError(
            tr(
                f"{path.name} is not a complete Jupyter notebook: it is cut short, damaged or another kind of file.",
                f"{path.name} 不是完整的 Jupyter 笔记本：文件可能被截断、已损坏，或者是别的格式。",
            )
        ) from None
