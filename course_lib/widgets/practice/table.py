"""The widget. learner/quizzes.py makes its table, and keeps the progress."""

from collections.abc import Callable
from typing import Any

import traitlets

from ...language import in_language, tr
from ..explorer import Explorer

# Takes the answers that the browser still holds, and gives back how the skills stand.
Recorder = Callable[[list[dict[str, Any]]], dict[str, Any]]


class Practice(Explorer):
    kind = "practice"
    state_names = ("unsaved", "saved")
    unsaved = traitlets.Dict().tag(sync=True)
    saved = traitlets.Dict().tag(sync=True)

    def __init__(self, title: str, table: dict[str, Any], markdown: str = "", record: Recorder = lambda _: {}) -> None:
        """`markdown` is shown where scripts do not run. A page of the site needs neither it nor `record`."""
        self._markdown, self._record = markdown, record
        super().__init__(title, table | {"words": _words()}, saved=record([]))

    def spec(self) -> dict[str, Any]:
        """Without the learner's progress, since notebooks get shared."""
        return self._spec | {"state": {name: {} for name in self.state_names}}

    @traitlets.observe("unsaved")
    def _save(self, _change: object) -> None:
        with in_language(self._language):
            self.saved = self._record(self.unsaved["answers"]) | {"message": self.unsaved["message"]}

    def _static_form(self) -> dict[str, str]:
        return {"text/markdown": self._markdown}


def _words() -> dict[str, str]:
    return {
        "question": tr("Question {number}", "第 {number} 题"),
        "position": tr("Question {number} of {count}", "第 {number} 题，共 {count} 题"),
        "extra": tr("Question {number} again, with new numbers", "第 {number} 题，换一组数再练"),
        "chooseHint": tr("Choose an option, or type its letter.", "点击选项，或者直接按对应的字母键。"),
        "countHint": tr("Answer in whole numbers.", "请填整数。"),
        "numberHint": tr(
            "A fraction such as 4/7 will do. Give a decimal to three significant digits.",
            "可以直接填分数，如 4/7；填小数时请保留三位有效数字。",
        ),
        "unreadable": tr(
            "“{typed}” is not a number. Type one such as 12, 0.571, 57.1% or 4/7.",
            "“{typed}”不是一个数。请照 12、0.571、57.1% 或 4/7 这样填写。",
        ),
        "empty": tr("Fill in this box first.", "请先填写这个空。"),
        "check": tr("Check", "检查"),
        "right": tr("Right.", "答对了。"),
        "wrong": tr("Not right yet.", "还不对。"),
        "retry": tr("Try again, or look at the working.", "再试一次，或者看看解题过程。"),
        "reveal": tr("Show the working", "看解题过程"),
        "working": tr("Working", "解题过程"),
        "taught": tr("Taught in ", "相关内容："),
        "another": tr("Another like this", "再来一道同类题"),
        "next": tr("Next question", "下一题"),
        "finish": tr("See the result", "查看结果"),
        "result": tr("Result", "结果"),
        "score": tr("Right first time: {right} of {answered}", "已答 {answered} 题，一次答对 {right} 题"),
        "again": tr("Again, with new numbers", "换一组题再来"),
        "more": tr("Practise this lesson until it sticks", "继续练习本课，直到记牢"),
        "moreInNotebook": tr(
            'To practise until it sticks, run cl.practice("{lesson}") in a new cell.',
            '想练到记牢为止，请在新单元格里运行 cl.practice("{lesson}")。',
        ),
        "standing": tr("How your skills stand", "各项技能的掌握情况"),
        "tally": tr("{right} of {asked} right", "{asked} 题中答对 {right} 题"),
        "due": tr("due now", "现在该练"),
        "dueTomorrow": tr("review within a day", "一天内复习"),
        "dueLater": tr("review in {days} days", "{days} 天后复习"),
        "nothingDue": tr(
            "None of these skills is due now. You can stop here, or practise anyway.",
            "这些技能暂时都不用复习。可以到此为止，也可以继续练。",
        ),
        "nothingMet": tr(
            "There is nothing to review yet, so this starts with the first lesson.",
            "还没有可复习的内容，先从第一课练起。",
        ),
        "usedUp": tr("You have seen this one before.", "这道题你已经做过了。"),
        "usedUpInNotebook": tr(
            "You have seen this one before. Run the cell again for new numbers.",
            "这道题你已经做过了。重新运行这个单元格，就能换一批新题。",
        ),
        "waiting": tr(
            "Your answers are kept in this browser. They join your progress when you next run a quiz or practice cell.",
            "作答记录暂存在浏览器里，下次运行小测验或练习的单元格时会计入学习进度。",
        ),
        "notKept": tr(
            "This browser cannot keep your answers: its storage is off, full, damaged or from a newer version.",
            "浏览器无法保存你的作答：它的存储被禁用、已满、已损坏，或者来自更新版本的课程。",
        ),
    }
