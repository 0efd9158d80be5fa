"""Run a learner's notebook in a fresh Python, and bring back the answers as plain data."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any

from ..errors import InputError
from ..language import tr
from .attempts import Reading, Statement
from .layout import Layout
from .notebook_file import MAX_MEGABYTES, Notebook, read_notebook
from .plan import Plan, Step
from .processes import StoppedError, Worker

__all__ = ["MAX_MEGABYTES", "SECONDS", "Findings", "plan_for", "read_notebook", "run_notebook"]

SECONDS = 20
MAX_STATEMENTS = 5000
SPARE_STOPS = 3  # how many statements may hang or crash, beyond one for each question


@dataclass(frozen=True)
class Findings:
    answers: dict[str, Any]  # by question, as the judge takes them
    layout: Layout
    errors: list[dict[str, Any]]  # of every statement that failed


def plan_for(notebook: Notebook, requests: dict[str, Any]) -> Plan:
    names = {question: request["names"] for question, request in requests.items() if "names" in request}
    layout = Layout(notebook, list(requests), requests.keys() - names.keys())
    reading = Reading(layout, names, {question for question in names if "calls" in requests[question]})
    if len(reading.statements) > MAX_STATEMENTS:
        raise InputError(
            tr(
                f"The notebook has more than {MAX_STATEMENTS} statements.",
                f"笔记本里的语句超过了 {MAX_STATEMENTS} 条。",
            )
        )
    return Plan(reading, requests)


def run_notebook(
    notebook: Notebook,
    requests: dict[str, Any],
    start: Callable[[], AbstractContextManager[Worker]],
    seconds: int = SECONDS,
) -> Findings:
    """`start` gives a new worker. `seconds` limits each statement, and the trials of each function.

    A step that hangs or ends Python is dropped, and the others run again. Where the machine may be to blame, the step
    has to fail twice.
    """
    plan = plan_for(notebook, requests)
    orders = dict(zip(plan.steps, plan.orders(plan.steps), strict=True))
    dropped: dict[Step, dict[str, Any]] = {}
    suspected: set[Step] = set()
    while len(dropped) <= len(requests) + SPARE_STOPS:
        replies: dict[Step, dict[str, Any]] = {}
        with start() as worker:
            worker.begin()
            try:
                for step, order in orders.items():
                    replies[step] = dropped.get(step) or worker.ask(order, seconds)
            except StoppedError as stop:
                if stop.is_certain or step in suspected:
                    dropped[step] = {"error": {"type": stop.kind}}
                suspected.add(step)
                continue
        return findings(plan, requests, replies)
    raise InputError(
        tr("Too many cells ran past the time limit or stopped Python.", "超时或使 Python 退出的单元格太多。")
    )


def findings(plan: Plan, requests: dict[str, Any], replies: dict[Step, dict[str, Any]]) -> Findings:
    layout = plan.reading.layout
    written = {name: {"text": layout.written_answer(name)} for name in requests if "written" in requests[name]}
    errors = [
        {"code": step.code.source} | reply["error"]
        for step, reply in replies.items()
        if isinstance(step, Statement) and isinstance(reply.get("error"), dict)
    ]
    return Findings(plan.answers(replies) | written, layout, errors)
