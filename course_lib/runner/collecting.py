"""The part that runs beside the learner's code: it fetches values and calls functions, and judges nothing."""

import io
import sys
import warnings
from collections.abc import Callable
from contextlib import redirect_stdout
from types import FrameType
from typing import Any

from ..questions.json_data import plain
from ..questions.outcomes import outcome

LIBRARIES = ("sklearn", "course_lib")


def collect(namespace: dict[str, Any], request: dict[str, Any]) -> dict[str, Any]:
    """One question's answer as plain data. It is empty if the question was not attempted."""
    found = {name: namespace[name] for name in request["names"] if namespace.get(name, ...) is not ...}
    if not found:
        return {}
    if "calls" not in request:
        return {"values": {name: plain(value) for name, value in found.items()}}
    (function,) = found.values()
    if not callable(function):
        return {"not_a_function": True}
    libraries: set[str] = set()
    watched = _watched(function, libraries) if request["from_scratch"] else function
    # What a dozen trials print, or warn about 0/0, would bury the feedback.
    with redirect_stdout(Sink()), warnings.catch_warnings(action="ignore"):
        calls = [outcome(watched, arguments, namespace) for arguments in request["calls"]]
    if all(call.get("error", {}).get("type") == "NotImplementedError" for call in calls):
        return {}
    return {"calls": calls, "libraries": sorted(libraries)}


def _watched(function: Callable[..., Any], libraries: set[str]) -> Callable[..., Any]:
    """The function, noting in `libraries` which ready-made metrics it runs, under whatever name it imported them."""

    def note(frame: FrameType, event: str, _: Any) -> None:
        if event == "call":
            package = str(frame.f_globals.get("__name__")).partition(".")[0]
            if package in LIBRARIES and frame.f_globals is not globals():
                libraries.add(package)
                sys.setprofile(None)  # one sighting is enough, and watching a library run is slow

    def call(*arguments: Any) -> Any:
        previous = sys.getprofile()
        sys.setprofile(note)
        try:
            return function(*arguments)
        finally:
            sys.setprofile(previous)

    return call


class Sink(io.TextIOBase):
    def write(self, text: str) -> int:
        return len(text)
