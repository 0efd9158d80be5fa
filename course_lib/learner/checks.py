"""The checks that a learner calls in a notebook."""

import dis
import html
import re
import sys
from dataclasses import dataclass
from typing import Any

from .. import content, palette
from ..errors import InputError
from ..language import tr, use_language
from ..questions.definitions import Question
from ..questions.json_data import shown
from ..questions.judge import Result, judge
from ..questions.sheets import Sheet
from ..runner.collecting import collect

_SIGNS = {"right": "✓", "partly": "◐", "wrong": "✗", "error": "✗", "blank": "○", "written": "✎"}
_COLOURS = {"right": palette.RECALL, "partly": palette.CELLS["fp"], "wrong": palette.PRECISION}
_COLOURS["error"] = _COLOURS["wrong"]


@dataclass(frozen=True, repr=False)
class Note:
    """Feedback as plain text and as HTML. Backticks mark code."""

    heading: str
    lines: tuple[str, ...] = ()
    example: str = ""
    status: str = "blank"

    def __repr__(self) -> str:
        return "\n".join(filter(None, (self.heading, *self.lines, self.example)))

    def _repr_html_(self) -> str:
        def marked_up(text: str) -> str:
            return re.sub(r"`([^`]+)`", r"<code>\1</code>", html.escape(text))

        parts = [f"<b>{marked_up(self.heading)}</b>", *(f"<div>{marked_up(line)}</div>" for line in self.lines if line)]
        if self.example:
            parts.append(f'<pre style="margin:.4em 0 0;white-space:pre-wrap">{html.escape(self.example)}</pre>')
        colour = _COLOURS.get(self.status, palette.MUTED)
        style = f"border-left:4px solid {colour};padding:.3em .8em;line-height:1.6"
        return f'<div class="tex2jax_ignore mathjax_ignore" style="{style}">{"".join(parts)}</div>'

    def show(self) -> None:
        from IPython.display import display

        display(self)


def _marks(result: Result) -> str:
    return f"{result.score:g}/{result.points:g}"


def total(results: list[Result]) -> float:
    return round(sum(result.score or 0 for result in results), 2)


def summary_note(sheet: Sheet, results: list[Result]) -> Note:
    """The total, then a line for each question, then what to go back to."""
    lines, revisit, untried = [], [], []
    for number, result in enumerate(results, start=1):
        label = f"{_SIGNS[result.status]} {number}. {sheet.questions[result.name].title}"
        if result.status == "written":
            advice = tr("mark it yourself by the solution's rubric", "请对照参考解答中的评分标准自评")
            lines.append(label + tr(f": {advice}", f"：{advice}"))
            continue
        lines.append(label + tr(": ", "：") + _marks(result))
        if result.status == "blank":
            untried.append(str(number))
        elif result.status != "right":
            revisit.append(tr(f"Revisit question {number}. ", f"回头再看第 {number} 题。") + result.message)
    if untried:
        revisit.append(tr(f"Not attempted yet: {', '.join(untried)}.", f"尚未作答：第 {'、'.join(untried)} 题。"))
    score = total(results)
    heading = tr("Checked questions: ", "自动评分题得分：") + f"{score:g}/{sheet.max_score:g}"
    status = "right" if not revisit else "partly" if score else "blank"
    return Note(heading, (*lines, *revisit), status=status)


def _hints_note(question: Question, count: int) -> Note:
    lines = [f"{number}. {tr(*hint)}" for number, hint in enumerate(question.hints[:count], start=1)]
    if count < len(question.hints):
        ending = tr(f"For another, set `hints={count + 1}`.", f"想再看一条，请改成 `hints={count + 1}`。")
    else:
        ending = tr("No more hints.", "没有更多提示了。")
    return Note(tr("Hints", "提示"), (*lines, ending))


def _no_such_question(name: str, names: Any) -> InputError:
    listed = ", ".join(names)
    return InputError(
        tr(f"There is no question {name!r}. Choose from {listed}.", f"没有 {name!r} 这道题。可选：{listed}。")
    )


class Worksheet:
    def __init__(self, sheet: Sheet, namespace: dict[str, Any]) -> None:
        self._sheet, self._namespace = sheet, namespace
        self._results: dict[str, Result] = {}

    def check(self, name: str, hints: int = 0) -> None:
        """Mark one question, say what is wrong if anything is, and show as many hints as are asked for."""
        result = self._results[name] = self._judge(name)
        verdict = {
            "right": tr("Right", "正确"),
            "partly": tr("Partly right", "部分正确"),
            "wrong": tr("Not yet", "再想想"),
            "error": tr("Your code failed", "代码出错"),
        }.get(result.status)
        sign = _SIGNS[result.status]
        if verdict:
            Note(f"{sign} {verdict} ({_marks(result)})", (result.message,), result.example, result.status).show()
        elif self._sheet.questions[name].kind == "function":
            advice = tr(
                "Replace `raise NotImplementedError` with your code, and run that cell.",
                "请把 `raise NotImplementedError` 换成你的代码，再运行那个单元格。",
            )
            Note(f"{sign} {result.message}", (advice,)).show()
        else:
            advice = tr(
                "Replace each `...` with your answer, and run that cell.", "请把 `...` 换成答案，再运行那个单元格。"
            )
            Note(f"{sign} {result.message}", (advice,)).show()
        if hints > 0:
            _hints_note(self._sheet.questions[name], hints).show()

    def summary(self) -> None:
        """Sum up. A question counts as it was last checked, since later work may reuse its variable names."""
        results = [self._results.get(name) for name in self._sheet.questions]
        latest = [
            result if result and result.status != "blank" else self._judge(name)
            for name, result in zip(self._sheet.questions, results, strict=True)
        ]
        summary_note(self._sheet, latest).show()

    def _judge(self, name: str) -> Result:
        if name not in self._sheet.questions:
            raise _no_such_question(name, self._sheet.questions)
        request = self._sheet.request(name)
        return judge(self._sheet.key(name), {} if "written" in request else collect(self._namespace, request))


class Handout:
    """The checks of a graded assignment, which know the names of the answers and nothing else."""

    def __init__(self, answers: dict[str, str], namespace: dict[str, Any]) -> None:
        self._answers, self._namespace = answers, namespace

    def check(self, name: str) -> None:
        """Show what will be handed in for one question."""
        if name not in self._answers:
            raise _no_such_question(name, self._answers)
        found = self._found(name)
        missing = [f"`{variable}`" for variable in self._answers[name].split() if variable not in found]
        if missing:
            Note(tr("○ Not attempted yet: ", "○ 尚未作答：") + ", ".join(missing)).show()
            return
        lines = [
            f"`{variable}(...)`" if value == "<function>" else f"`{variable} = {shown(value)[:200]}`"
            for variable, value in found.items()
        ]
        Note(tr("● Answered. It is marked after you hand it in.", "● 已作答，提交后评分。"), tuple(lines)).show()

    def summary(self) -> None:
        numbered = enumerate(self._answers.items(), start=1)
        unfinished = [str(n) for n, (name, names) in numbered if len(self._found(name)) < len(names.split())]
        heading = (
            tr(f"Not finished: {', '.join(unfinished)}.", f"尚未完成：第 {'、'.join(unfinished)} 题。")
            if unfinished
            else tr("Every code question has an answer.", "所有代码题都已作答。")
        )
        Note(heading, (tr("Save the notebook before you hand it in.", "提交之前请先保存。"),)).show()

    def _found(self, name: str) -> dict[str, Any]:
        def is_stub(variable: str) -> bool:
            code = getattr(self._namespace[variable], "__code__", None)
            return code is not None and any(step.argval == "NotImplementedError" for step in dis.get_instructions(code))

        found = collect(self._namespace, {"names": self._answers[name].split()}).get("values", {})
        return {variable: value for variable, value in found.items() if not is_stub(variable)}


def worksheet(number: str | int, language: str | None = None, *, edition: str | None = None) -> Worksheet:
    """The checks for one of the course's worksheets. They read the answers from the calling notebook."""
    if language:
        use_language(language)
    sheet = Sheet.read(content.numbered(content.ROOT / "solutions" / "src", str(number)))
    if edition not in (None, sheet.edition):
        Note(outdated_copy(), status="wrong").show()
    return Worksheet(sheet, sys._getframe(1).f_globals)


def handout(language: str, /, **answers: str) -> Handout:
    """The checks for a graded assignment. Each keyword is a question, with the names of its answers."""
    use_language(language)
    return Handout(answers, sys._getframe(1).f_globals)


def outdated_copy() -> str:
    return tr(
        "This copy is from another version of the course, so the checks expect other numbers than it shows. "
        "Rename this file to keep your work, then run `course` again to get the current one.",
        "这份练习来自另一个版本的课程，题目中的数字与现在的检查对不上。"
        "请先给这个文件改名以保留作答，再运行 `course` 获取新版。",
    )
