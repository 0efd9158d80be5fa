"""Run a notebook, fill its prose with the results, and leave nothing that differs from run to run."""

import json
import os
from collections.abc import Iterator, MutableMapping
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from ..errors import InputError
from ..language import in_language, tr
from ..sources.myst import FIELD

_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def execute(notebook: NotebookNode, name: str) -> None:
    """Run it in place, in a fresh kernel and an empty folder."""
    cells = notebook.cells
    probes = {cell.id: probe for cell in cells if (probe := _probe(cell))}
    notebook.cells = [probes.get(cell.id, cell) for cell in cells]
    metadata = nbformat.from_dict(json.loads(json.dumps(notebook.metadata)))
    client = NotebookClient(notebook, timeout=600, record_timing=False, coalesce_streams=True)
    client.extra_arguments = ["--IPKernelApp.log_level=ERROR"]
    try:
        with TemporaryDirectory() as folder:
            client.execute(cwd=folder, env=os.environ | {"COURSE_BUILD": "1"})
    except CellExecutionError as error:
        failed = next(c for c in notebook.cells if any(out.output_type == "error" for out in c.get("outputs", [])))
        raise InputError(f"{name}: {error.ename}: {error.evalue}, in the cell {failed.source[:300]!r}") from None
    notebook.cells, notebook.metadata = cells, metadata

    for cell in cells:
        if cell.id in probes:
            _fill(cell, json.loads(probes[cell.id].outputs[0].text))
    with in_language(metadata.course.language):
        for count, cell in enumerate((cell for cell in cells if cell.cell_type == "code"), start=1):
            _settle(cell, count, name)


def _texts(cell: NotebookNode) -> Iterator[tuple[MutableMapping[str, Any], str]]:
    if cell.cell_type == "markdown":
        yield cell, "source"
        for screen in cell.metadata.get("course", {}).get("screens", []):
            yield screen, "text"


def _probe(cell: NotebookNode) -> NotebookNode | None:
    """A code cell that prints the values of a prose cell's fields."""
    fields = [field for holder, key in _texts(cell) for field in FIELD.findall(holder[key])]
    if not fields:
        return None
    entries = ", ".join(f'{field!r}: f"""{{{field}}}"""' for field in fields)
    return nbformat.v4.new_code_cell(f"print(__import__('json').dumps({{{entries}}}))")


def _fill(cell: NotebookNode, values: dict[str, str]) -> None:
    for holder, key in _texts(cell):
        holder[key] = FIELD.sub(lambda match: values[match[1]], holder[key])


def _settle(cell: NotebookNode, count: int, name: str) -> None:
    cell.execution_count = count
    for output in cell.outputs:
        if output.get("name") == "stderr":
            raise InputError(f"{name}: a warning, {output.text[:300]!r}, from the cell {cell.source[:100]!r}")
        if "execution_count" in output:
            output.execution_count = count
        if output.get("data", {}).pop(_WIDGET_VIEW, None):
            # A widget's model dies with the kernel, so its static form is what a saved notebook shows.
            if not output.data.keys() & {"image/png", "text/markdown"}:
                output.data["text/markdown"] = tr(
                    "*Run this cell in JupyterLab to see its slider.*", "*在 JupyterLab 中运行这个单元格即可看到滑块。*"
                )
            output.data.pop("text/plain", None)
            cell.metadata.tags = sorted({*cell.metadata.get("tags", []), "nbval-ignore-output"})
