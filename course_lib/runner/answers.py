"""Run a learner's notebook in a fresh kernel, and bring back the answers as plain data."""

import asyncio
import json
import logging
import re
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from ..errors import InputError
from ..language import tr
from ..questions.json_data import encodable
from . import collecting
from .layout import running_order, written_answer
from .library_calls import borrowed_libraries

SECONDS = 20
MAX_MEGABYTES = 100
MAX_ANSWER_CHARACTERS = 2_000_000
SPARE_RESTARTS = 3

_COLLECTING = f"__import__({collecting.__name__!r}, fromlist=['*'])"
_INSTALL = re.compile(r"^([ \t]*)(?:[%!]\s*(?:python3? -m )?)(?:pip3?|conda|mamba|uv)\b.*$|^pip3? install\b.*$", re.M)
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_CELL_LINE = re.compile(r"Cell In\[\d+\], line (\d+)")
# A timeout is reported to the learner; nbclient would log it to the terminal too.
_QUIET = logging.Logger(__name__, logging.CRITICAL)


def read_notebook(path: str | Path) -> NotebookNode:
    """The cells and metadata of a notebook, without outputs. Details that Jupyter itself forgives are forgiven."""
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
            stored = json.loads(data)
        except UnicodeDecodeError:
            stored = json.loads(data.decode("gb18030"))  # saved from Notepad on Chinese Windows
        cells = [
            {
                "cell_type": str(cell["cell_type"]),
                "id": str(cell.get("id", "")),
                "metadata": dict(cell.get("metadata") or {}),
                "source": encodable("".join(cell["source"])),
            }
            for cell in stored["cells"]
        ]
        return nbformat.from_dict({"cells": cells, "metadata": dict(stored.get("metadata") or {})})
    except (ValueError, KeyError, TypeError, RecursionError):
        raise InputError(
            tr(
                f"{path.name} is not a complete Jupyter notebook: it is cut short, damaged or another kind of file.",
                f"{path.name} 不是完整的 Jupyter 笔记本：文件可能被截断、已损坏，或者是别的格式。",
            )
        ) from None


def this_python() -> AsyncKernelManager:
    """A kernel of the running Python, whichever kernels the user has registered."""
    return AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))


def run_notebook(
    notebook: NotebookNode,
    requests: dict[str, Any],
    *,
    seconds: int = SECONDS,
    cwd: str | Path | None = None,
    kernel_manager: Callable[[], AsyncKernelManager] | None = None,
) -> dict[str, Any]:
    """The answer to each request. `seconds` limits each cell, and the trials of each function.

    A step that hangs or kills the kernel is dropped, and the others run again in a new kernel.
    """
    run = _Run(running_order(notebook.cells, requests), requests)
    for _ in range(len(requests) + SPARE_RESTARTS):
        client = _Client(
            NotebookNode(cells=[None], metadata=NotebookNode()),
            km=(kernel_manager or this_python)(),
            timeout=seconds,
            iopub_timeout=seconds,
            raise_on_iopub_timeout=True,
            allow_errors=True,
            record_timing=False,
            shutdown_kernel="immediate",
            log=_QUIET,
        )
        if asyncio.run(run.attempt(client, cwd)):
            break
    else:
        raise InputError(
            tr("Too many cells ran past the time limit or stopped Python.", "超时或使 Python 退出的单元格太多。")
        )
    return {
        name: {"text": written_answer(notebook.cells, name, requests)} if "written" in request else run.answer(name)
        for name, request in requests.items()
    }


class _Client(NotebookClient):
    """Keeps a published answer and the last error, and lets all other output go."""

    answer: Any = None
    error: dict[str, Any] | None = None

    def process_message(self, msg: dict[str, Any], cell: NotebookNode, cell_index: int) -> None:
        kind, content = msg["msg_type"], msg["content"]
        if kind == "status":
            super().process_message(msg, cell, cell_index)
        elif kind == "error":
            self.error = _error(content, cell.source)
        elif kind == "display_data" and collecting.MIME in content.get("data", {}):
            try:
                self.answer = json.loads(content["data"][collecting.MIME][:MAX_ANSWER_CHARACTERS])
            except (ValueError, TypeError, KeyError, RecursionError):
                self.error = {"type": "ValueError", "message": tr("the answer is too large", "答案太大")}

    async def run(self, source: str) -> None:
        self.answer = self.error = None
        cell = NotebookNode(cell_type="code", source=source, metadata=NotebookNode(), outputs=[])
        await self.async_execute_cell(cell, 0)


def _error(content: dict[str, Any], source: str) -> dict[str, Any]:
    error: dict[str, Any] = {"type": str(content.get("ename"))[:100], "message": str(content.get("evalue"))[:300]}
    place = _CELL_LINE.search(_COLOUR.sub("", "\n".join(map(str, content.get("traceback", ())))))
    lines = source.splitlines()
    if place and 0 < int(place[1][:9]) <= len(lines):
        error |= {"line": int(place[1][:9]), "code": lines[int(place[1][:9]) - 1].strip()}
    return error


class _Run:
    """What is known so far, over all the kernels that one notebook needs."""

    def __init__(self, steps: list[tuple[str | None, str | None]], requests: dict[str, Any]) -> None:
        # An answer that is missing at its own place gets a second look at the end.
        self.steps = steps + [(name, None) for name, request in requests.items() if "names" in request]
        self.requests = requests
        self.answers: dict[str, Any] = {}
        self.errors: dict[str, Any] = {}

    def answer(self, name: str) -> dict[str, Any]:
        return self.answers.get(name, {}) | ({"error": self.errors[name]} if name in self.errors else {})

    async def attempt(self, client: _Client, cwd: str | Path | None) -> bool:
        """Whether one kernel lasted through all the steps."""
        try:
            await client.async_start_new_kernel(
                cwd=cwd and str(cwd), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
            )
            await client.async_start_new_kernel_client()
            limit, client.timeout = client.timeout, client.startup_timeout
            await client.run(f"{_COLLECTING}.prepare_kernel(globals())")
            if client.error:
                raise RuntimeError(client.error["message"])
            client.timeout = limit
            return await self._run_steps(client)
        except (RuntimeError, CellTimeoutError) as error:
            raise InputError(tr(f"The kernel did not start: {error}", f"内核无法启动：{error}")) from error
        finally:
            if client.km:
                await client._async_cleanup_kernel()

    def _keep(self, name: str, answer: Any, index: int) -> None:
        self.answers[name] = answer if isinstance(answer, dict) else {}
        if self.answers[name] and self.requests[name].get("from_scratch"):
            so_far = (source for _, source in self.steps[:index] if source)
            if libraries := borrowed_libraries(name, so_far):
                self.answers[name]["libraries"] = libraries

    async def _run_steps(self, client: _Client) -> bool:
        for index, (name, source) in enumerate(self.steps):
            try:
                if source is not None:
                    await client.run(_INSTALL.sub(r"\1pass", source))
                elif name and not self.answers.get(name):
                    await client.run(f"{_COLLECTING}.publish(globals(), {json.dumps(self.requests[name])!r})")
                    self._keep(name, client.answer, index)
                else:
                    continue
            except (CellTimeoutError, DeadKernelError) as stop:
                failure = {"type": "Timeout" if isinstance(stop, CellTimeoutError) else "DeadKernel"}
                del self.steps[index]
                if name:
                    self.errors[name] = failure
                    if source is None:
                        self.answers[name] = {"error": failure}
                return False
            if name and client.error:
                self.errors[name] = client.error
        return True
