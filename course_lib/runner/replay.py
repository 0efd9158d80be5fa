"""Carry out a plan's orders in a fresh namespace. This runs beside the learner's code, and judges nothing."""

import linecache
import sys
import traceback
import warnings
from contextlib import redirect_stderr, redirect_stdout
from contextvars import ContextVar
from typing import Any

import numpy as np

from .collecting import Sink, collect

# While it is set, `cl.worksheet` and `cl.handout` give checks that do nothing.
replaying = ContextVar("replaying", default=False)


class StdinNotImplementedError(RuntimeError):
    """Named as in IPython."""


def _no_input(*_: object) -> str:
    raise StdinNotImplementedError


class Replay:
    def __init__(self) -> None:
        self._namespace: dict[str, Any] = {"__name__": "__main__", "np": np, "input": _no_input}
        self._namespace |= {"exit": sys.exit, "quit": sys.exit, "display": lambda *_, **__: None}
        self._bound: dict[int, dict[str, Any]] = {}  # what each statement left in the names that it sets
        self._succeeded: set[int] = set()

    def carry_out(self, order: dict[str, Any]) -> dict[str, Any]:
        for name, place in order["restore"].items():
            if name in self._bound.get(place, {}):
                self._namespace[name] = self._bound[place][name]
        token = replaying.set(True)
        try:
            with redirect_stdout(Sink()), redirect_stderr(Sink()), warnings.catch_warnings(action="ignore"):
                return self._run(order) if "run" in order else self._collect(order)
        except (Exception, SystemExit) as error:
            return {"error": _described(error, order)}
        finally:
            replaying.reset(token)

    def _run(self, order: dict[str, Any]) -> dict[str, Any]:
        source = "\n" * (order["line"] - 1) + order["run"] + "\n"
        file = _file(order)
        linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)  # for error messages
        try:
            exec(compile(source, file, "exec"), self._namespace)
            self._succeeded.add(order["place"])
        finally:
            bound = {name: self._namespace[name] for name in order["binds"] if name in self._namespace}
            self._bound[order["place"]] = bound
        return {}

    def _collect(self, order: dict[str, Any]) -> dict[str, Any]:
        """An attempt that failed has no value, whatever an earlier one left behind."""
        failed = {name for name, place in order["chosen"].items() if place not in self._succeeded}
        request = order["collect"]
        return collect(self._namespace, request | {"names": [name for name in request["names"] if name not in failed]})


def _file(order: dict[str, Any]) -> str:
    return f"<statement {order.get('place')}>"


def _described(error: BaseException, order: dict[str, Any]) -> dict[str, Any]:
    line = order.get("line", 0)
    message = str(error)
    if isinstance(error, SyntaxError) and error.filename == _file(order):
        line, message = error.lineno or line, error.msg
    for frame, number in traceback.walk_tb(error.__traceback__):
        if frame.f_code.co_filename == _file(order):
            line = number
    code = linecache.getline(_file(order), line).strip()
    return {"type": type(error).__name__, "message": message[:300], "line": line, "code": code[:300]}
