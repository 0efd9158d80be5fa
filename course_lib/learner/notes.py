"""What the checks say, in a notebook and in the terminal."""

import html
import re
from dataclasses import dataclass
from typing import Any

from .. import palette
from ..language import tr
from ..questions.definitions import Question
from ..questions.json_data import shown
from ..questions.judge import Result
from ..questions.sheets import Sheet
from ..runner.layout import Layout

_SIGNS = {"right": "✓", "partly": "◐", "wrong": "✗", "error": "✗", "blank": "○", "written": "✎"}
_COLOURS = {"right": palette.RECALL, "partly": palette.CELLS["fp"], "wrong": palette.PRECISION}
_COLOURS["error"] = _COLOURS["wrong"]
# Only the browser knows of an edit that is neither run nor saved. JupyterLab calls such a cell dirty.
_AFTER_EDITED_CELL = ".jp-CodeCell.jp-mod-dirty + .jp-CodeCell .course-note"
_WHILE_EDITED = (
    f"<style>{_AFTER_EDITED_CELL} {{border-color:{palette.MUTED} !important}} {_AFTER_EDITED_CELL} > * {{display:none}}"
    f'{_AFTER_EDITED_CELL}::before {{content:"○ TEXT"}}</style>'
)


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
        edited = tr("Edited since. Run both cells again.", "答案已修改，请重新运行这两个单元格。")
        note = f'<div class="tex2jax_ignore mathjax_ignore course-note" style="{style}">{"".join(parts)}</div>'
        return note + _WHILE_EDITED.replace("TEXT", edited)


@dataclass(frozen=True, repr=False)
class Prose:
    """The course's own Markdown."""

    text: str

    def __repr__(self) -> str:
        return self.text

    _repr_markdown_ = __repr__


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
            advice = tr("mark it yourself by its rubric", "请对照评分标准自评")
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


def hints_note(question: Question, count: int) -> Note:
    lines = [f"{number}. {tr(*hint)}" for number, hint in enumerate(question.hints[:count], start=1)]
    if count < len(question.hints):
        ending = tr(f"For another, set `hints={count + 1}`.", f"想再看一条，请改成 `hints={count + 1}`。")
    else:
        ending = tr("No more hints.", "没有更多提示了。")
    return Note(tr("Hints", "提示"), (*lines, ending))


def stale_note() -> Note:
    return Note(tr("○ The work has changed since. Run this cell again.", "○ 作答已有改动，请重新运行这个单元格。"))


def check_note(question: Question, result: Result, answer: dict[str, Any], layout: Layout) -> Note:
    verdict = {
        "right": tr("Right", "正确"),
        "partly": tr("Partly right", "部分正确"),
        "wrong": tr("Not yet", "再想想"),
        "error": tr("Your code failed", "代码出错"),
    }.get(result.status)
    sign = _SIGNS[result.status]
    if verdict:
        failure = "" if result.status == "right" else _failed_cell(answer, layout)
        lines = (result.message, failure, _two_answers(answer))
        return Note(f"{sign} {verdict} ({_marks(result)})", lines, result.example, result.status)
    if question.kind == "function":
        advice = tr(
            "Replace `raise NotImplementedError` with your code, and run that cell.",
            "请把 `raise NotImplementedError` 换成你的代码，再运行那个单元格。",
        )
    else:
        advice = tr(
            "Replace each `...` with your answer, and run that cell.", "请把 `...` 换成答案，再运行那个单元格。"
        )
    return Note(f"{sign} {result.message}", (advice,))


def _first_line(code: str) -> str:
    return code.strip().partition("\n")[0].replace("`", "'")[:80]


def _failed_cell(answer: dict[str, Any], layout: Layout) -> str:
    if "cell" not in answer.get("error", {}):
        return ""
    cell = layout.cells[answer["error"]["cell"]]
    number, start = f"[{cell.count}] " if cell.count else "", _first_line(cell.source)
    return tr(
        f"Mend the cell {number}that starts `{start}`.",
        f"请修改以 `{start}` 开头的单元格{' ' * bool(number)}{number.strip()}。",
    )


def _two_answers(answer: dict[str, Any]) -> str:
    """Said whenever the two differ, so that it gives no hint of which is right."""
    rival = answer.get("rival")
    if not rival or all(rival.get(part) == answer.get(part) for part in ("values", "calls")):
        return ""
    counted, other = answer["code"].splitlines(), rival["code"].splitlines()
    first = _first_line(next((line for line in counted if line not in other), counted[0]))
    second = _first_line(next((line for line in other if line not in counted), other[0]))
    return tr(
        f"The code with `{first}` counts, not that with `{second}`. If you meant the other, put it in the answer cell "
        "and delete the rest.",
        f"算数的是含 `{first}` 的代码，而不是含 `{second}` 的。"
        "如果你想交的是后者，请把它写进答题单元格，并删去其余的。",
    )


def found_note(names: list[str], answer: dict[str, Any], layout: Layout) -> Note:
    """What the grader will find for one question of a hand-out. It says nothing of what is right."""
    values = answer.get("values", {})
    lines = [
        f"`{name}(...)`" if value == "<function>" else f"`{name} = {shown(value)[:200]}`"
        for name, value in values.items()
    ]
    missing = ", ".join(f"`{name}`" for name in names if name not in values)
    if not missing:
        heading = tr("● Answered. It is marked after you hand it in.", "● 已作答，提交后评分。")
        return Note(heading, (*lines, _two_answers(answer)), status="answered")
    if error := answer.get("error"):
        cause = tr(": ", "：").join(filter(None, (error["type"], error.get("message"))))
        heading = tr("✗ Your code failed, so there is no ", "✗ 代码出错，没有得到 ") + missing
        return Note(heading, (*lines, cause, _failed_cell(answer, layout)), status="error")
    return Note(tr("○ Not attempted yet: ", "○ 尚未作答：") + missing, tuple(lines))


def unplaced_lines(layout: Layout) -> list[str]:
    return [
        tr("Text under no written question: ", "不属于任何文字题的文字：") + f"`{_first_line(text)}`"
        for text in layout.unplaced()
    ]


def model_answer_text(question: Question, model_answer: str) -> str:
    """Markdown, for a learner who has written their own answer."""
    return "\n".join(
        [
            tr("**Mark your own answer**", "**给自己的回答打分**"),
            "",
            tr("| Rubric | Points |", "| 评分标准 | 分值 |"),
            "|---|---|",
            *(f"| {tr(english, chinese)} | {points:g} |" for points, english, chinese in question.rubric),
            "",
            tr("**A model answer**", "**参考答案**"),
            "",
            model_answer,
        ]
    )
