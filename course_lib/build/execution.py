"""Run a notebook, fill its prose with the results, and leave nothing that differs from run to run."""

from collections.abc import Iterator, MutableMapping
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

from ..errors import InputError
from ..language import in_language, tr
from ..runner.processes import StoppedError, Worker, worker_beside
from ..sources.myst import FIELD

_SECONDS = 600
_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def execute(notebook: NotebookNode, name: str, own_folder: Path | None = None) -> None:
    """Run it in place, in a fresh Python and an empty folder.

    A teacher's lesson runs in its own folder instead, among its data files, and its warnings are only left out.
    """
    with worker_beside({}, COURSE_BUILD="1", MPLBACKEND="module://matplotlib_inline.backend_inline") as worker:
        worker.begin()
        if own_folder:
            move = f"import os, sys; os.chdir({str(own_folder)!r}); sys.path.insert(0, os.getcwd()); del os, sys"
            worker.ask({"cell": move}, _SECONDS)
        for cell in notebook.cells:
            if cell.cell_type == "code":
                cell.outputs = nbformat.from_dict(_ask(worker, {"cell": cell.source}, cell, name)["outputs"])
            for holder, key in _texts(cell):
                if FIELD.search(holder[key]):
                    holder[key] = _ask(worker, {"fill": holder[key]}, cell, name)["text"]
    with in_language(notebook.metadata.course.language):
        for count, cell in enumerate((cell for cell in notebook.cells if cell.cell_type == "code"), start=1):
            if own_folder:
                cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]
            _settle(cell, count, name)


def _texts(cell: NotebookNode) -> Iterator[tuple[MutableMapping[str, Any], str]]:
    if cell.cell_type == "markdown":
        yield cell, "source"
        for screen in cell.metadata.get("course", {}).get("screens", []):
            yield screen, "text"


def _ask(worker: Worker, order: dict[str, str], cell: NotebookNode, name: str) -> dict[str, Any]:
    try:
        reply = worker.ask(order, _SECONDS)
    except StoppedError as stop:
        reply = {"error": {"type": stop.kind, "message": "it did not finish"}}
    if error := reply.get("error"):
        what, where = f"{error['type']}: {error['message']}", repr(cell.source[:300])
        raise InputError(tr(f"{name}: {what}, in the cell {where}", f"{name}：{what}，出错的单元格是 {where}"))
    return reply


def _settle(cell: NotebookNode, count: int, name: str) -> None:
    cell.execution_count = count
    for output in cell.outputs:
        if output.get("name") == "stderr":
            raise InputError(f"{name}: a warning, {output.text[:300]!r}, from the cell {cell.source[:100]!r}")
        if output.output_type == "execute_result":
            output.execution_count = count
        if output.get("data", {}).pop(_WIDGET_VIEW, None):
            # A widget's model dies with the kernel, so its static form is what a saved notebook shows.
            if not output.data.keys() & {"image/png", "text/markdown"}:
                output.data["text/markdown"] = tr(
                    "*Run this cell in JupyterLab to see its slider.*", "*在 JupyterLab 中运行这个单元格即可看到滑块。*"
                )
            output.data.pop("text/plain", None)
            cell.metadata.tags = sorted({*cell.metadata.get("tags", []), "nbval-ignore-output"})
