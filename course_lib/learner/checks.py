"""The checks that a learner calls in a notebook."""

import inspect
from collections.abc import Callable
from functools import cache
from typing import Any, cast

from ..errors import InputError
from ..language import tr, use_language
from ..questions.judge import Result, judge
from ..runner.answers import Findings, findings, plan_for
from ..runner.collecting import collect
from ..runner.layout import Layout
from ..runner.notebook_file import Notebook
from ..runner.plan import Plan, Step
from ..runner.replay import replaying
from ..worksheets.editions import Edition, worksheet_sheet
from . import notes
from .marks import record_marks, work_behind
from .notes import Note
from .open_notebook import open_notebook, replay_here


class _Checks:
    """Finds answers as `course check` does, and withdraws what it has shown once the work behind it changes."""

    def __init__(self, requests: Callable[[], dict[str, Any]], namespace: dict[str, Any]) -> None:
        from IPython.core.getipython import get_ipython

        self._requests, self._namespace = requests, namespace
        shell = get_ipython()
        self._notebook = open_notebook(shell) if shell and shell.user_ns is namespace else None
        self._shown: list[tuple[Any, str | None, list[Any]]] = []  # the display, its question, and the work behind it
        if self._notebook:
            self._notebook.after_cell.append(self._withdraw_stale)

    def _require(self, name: str) -> None:
        if name not in self._requests():
            listed = ", ".join(self._requests())
            raise InputError(
                tr(f"There is no question {name!r}. Choose from {listed}.", f"没有 {name!r} 这道题。可选：{listed}。")
            )

    def _plan(self) -> Plan:
        return plan_for(self._notebook.current() if self._notebook else Notebook([]), self._requests())

    def _steps(self, plan: Plan, name: str | None) -> list[Step]:
        return plan.steps_for(name) if name else plan.steps

    def _find(self, name: str | None = None) -> Findings:
        """One question's answer, or all of them."""
        plan, requests = self._plan(), self._requests()
        if self._notebook:
            return findings(plan, requests, replay_here(plan, self._steps(plan, name)))
        # A plain script has no cells to replay, only variables.
        wanted = [each for each in requests if name in (each, None) and "names" in requests[each]]
        return Findings({each: collect(self._namespace, requests[each]) for each in wanted}, plan.reading.layout, [])

    def _work(self, plan: Plan, name: str | None) -> list[Any]:
        names = [name] if name else [each for each, request in self._requests().items() if "names" in request]
        return [work_behind(plan, each) for each in names]

    def _show(self, note: Note, name: str | None = None) -> None:
        handle = _display(note, display_id=bool(self._notebook) or None)
        if handle:
            self._shown.append((handle, name, self._work(self._plan(), name)))

    def _withdraw_stale(self) -> None:
        if self._shown:
            plan = self._plan()
            work = {name: self._work(plan, name) for name in {name for _, name, _ in self._shown}}
            for handle, name, before in self._shown:
                if work[name] != before:
                    handle.update(notes.stale_note())
            self._shown = [(handle, name, before) for handle, name, before in self._shown if work[name] == before]


class Worksheet(_Checks):
    def __init__(self, number: str, sheet: Edition, namespace: dict[str, Any]) -> None:
        super().__init__(cache(sheet.requests), namespace)
        self._number, self._sheet = number, sheet

    def check(self, name: str, hints: int = 0) -> None:
        """Mark one question, say what is wrong if anything is, and show as many hints as are asked for."""
        self._require(name)
        question = self._sheet.questions[name]
        if question.written:
            self._compare(name, self._plan().reading.layout)
        else:
            found = self._find(name)
            result = judge(self._sheet.key(name), found.answers[name])
            self._show(notes.check_note(question, result, found.answers[name], found.layout), name)
            self._record([result])
        if hints > 0:
            _display(notes.hints_note(question, hints))

    def summary(self) -> None:
        """Mark every question as it now stands, and say which to go back to."""
        results = self._sheet.judge(self._find().answers)
        self._show(notes.summary_note(self._sheet, results))
        self._record(results)

    def _record(self, results: list[Result]) -> None:
        if self._notebook:
            record_marks(self._notebook.folder, self._number, self._sheet, self._notebook.current(), results)

    def _compare(self, name: str, layout: Layout) -> None:
        """Words reach the kernel only through the saved file. Without one, the learner is taken at their word."""
        if self._notebook and self._notebook.saved() and not layout.written_answer(name):
            advice = tr(
                "Write your answer above and save (Ctrl+S, or ⌘S on a Mac). Then run this cell again, to see the "
                "rubric and a model answer.",
                "请先在上面写下回答并保存（Ctrl+S，Mac 上是 ⌘S），再运行这个单元格，就能看到评分标准和参考答案。",
            )
            _display(Note(tr("✎ No saved answer yet.", "✎ 还没有已保存的回答。"), (advice,)))
            return
        text = notes.model_answer_text(self._sheet.questions[name], self._sheet.model_answer(name))
        _display(notes.Prose(text))


class Handout(_Checks):
    """The checks of a graded assignment, which know the names of the answers and nothing else."""

    def __init__(self, answers: dict[str, str], namespace: dict[str, Any]) -> None:
        super().__init__(lambda: {name: {"names": names.split()} for name, names in answers.items()}, namespace)

    def check(self, name: str) -> None:
        """Show what will be handed in for one question."""
        self._require(name)
        self._show(self._note(name, self._find(name)), name)

    def summary(self) -> None:
        """Say which questions have no answer yet."""
        found = self._find()
        unfinished = [
            str(found.layout.number(name)) for name in self._requests() if self._note(name, found).status != "answered"
        ]
        heading = (
            tr(f"Not finished: {', '.join(unfinished)}.", f"尚未完成：第 {'、'.join(unfinished)} 题。")
            if unfinished
            else tr("Every code question has an answer.", "所有代码题都已作答。")
        )
        self._show(Note(heading, (tr("Save the notebook before you hand it in.", "提交之前请先保存。"),)))

    def _note(self, name: str, found: Findings) -> Note:
        return notes.found_note(self._requests()[name]["names"], found.answers[name], found.layout)


class _Unchecked:
    """Stands in for the checks while a notebook is replayed to be marked."""

    def check(self, *_: Any, **__: Any) -> None:
        pass

    summary = check


def _display(shown: object, **options: Any) -> Any:
    from IPython.display import display

    return display(shown, **options)


def worksheet(number: str | int, language: str | None = None, *, edition: str | None = None) -> Worksheet:
    """The checks for one of the course's worksheets. They read the answers from the calling notebook.

    `language` is "en" or "zh". `edition` names the version of the questions that the notebook was made with.

    >>> ws = cl.worksheet("03", "en")
    >>> ws.check("lopsided_f1")
    ○ Not attempted yet.
    Replace each `...` with your answer, and run that cell.
    """
    if replaying.get():
        return cast(Worksheet, _Unchecked())
    if language:
        use_language(language)
    return Worksheet(str(number).zfill(2), worksheet_sheet(number, edition), inspect.stack(0)[1].frame.f_globals)


def handout(language: str, /, **answers: str) -> Handout:
    """The checks for a graded assignment, which show what will be handed in and give no marks.

    `language` is "en" or "zh". Each keyword is a question, with the names of its answers.

    >>> ws = cl.handout("en", counts="tp fp")
    >>> tp, fp = 3, ...
    >>> ws.check("counts")
    ○ Not attempted yet: `fp`
    `tp = 3`
    """
    if replaying.get():
        return cast(Handout, _Unchecked())
    use_language(language)
    return Handout(answers, inspect.stack(0)[1].frame.f_globals)
