"""Run whole cells in an IPython shell, and keep their outputs as a notebook stores them. The build needs this."""

import base64
import io
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from typing import Any

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from ..errors import InputError
from ..sources.fields import filled

_outputs: list[dict[str, Any]] = []


def _keep(kind: str, data: dict[str, Any], metadata: dict[str, Any] | None) -> None:
    data = {mime: base64.b64encode(part).decode() if isinstance(part, bytes) else part for mime, part in data.items()}
    _outputs.append({"output_type": kind, "data": data, "metadata": metadata or {}})


class _Stream(io.TextIOBase):
    def __init__(self, name: str) -> None:
        self._name = name

    def write(self, text: str) -> int:
        if _outputs and _outputs[-1].get("name") == self._name:
            _outputs[-1]["text"] += text
        elif text:
            _outputs.append({"output_type": "stream", "name": self._name, "text": text})
        return len(text)


class _Displays(DisplayPublisher):
    def publish(self, data: Any, metadata: Any = None, *_: Any, update: bool = False, **__: Any) -> None:
        if not update:
            _keep("display_data", data, metadata)

    def clear_output(self, wait: bool = False) -> None:
        _outputs.clear()


class _Results(DisplayHook):
    def write_output_prompt(self) -> None:
        """A notebook has no `Out[1]:` among its outputs."""

    def write_format_data(self, format_dict: Any, md_dict: Any = None) -> None:
        _keep("execute_result", format_dict, md_dict)


class _Shell(InteractiveShell):
    def enable_gui(self, gui: Any = None) -> None:
        """matplotlib's inline backend asks for this, and needs no event loop."""


@cache
def _shell() -> InteractiveShell:
    config = Config({"HistoryManager": {"enabled": False}})
    return _Shell.instance(config=config, display_pub_class=_Displays, displayhook_class=_Results, separate_out2="")


def run_cell(source: str) -> dict[str, Any]:
    shell = _shell()
    _outputs.clear()
    with redirect_stdout(_Stream("stdout")), redirect_stderr(_Stream("stderr")):
        result = shell.run_cell(source, store_history=True)
    if error := result.error_before_exec or result.error_in_exec:
        return {"error": {"type": type(error).__name__, "message": str(error)}}
    return {"outputs": _outputs}


def fill(text: str) -> dict[str, Any]:
    """Prose with its fields filled from the cells that have run."""
    try:
        return {"text": filled(text, _shell().user_ns)}
    except InputError as error:
        return {"error": {"type": "InputError", "message": str(error)}}
