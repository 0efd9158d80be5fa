"""Multiple-choice questions, one at a time, with every option explained."""

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from string import ascii_uppercase

from ...language import tr
from ..explorer import Explorer


@dataclass(frozen=True)
class Option:
    text: str
    why: str
    right: bool


@dataclass(frozen=True)
class Question:
    text: str
    options: tuple[Option, ...]


def _markdown(text: str) -> str:
    """Keep `code`, and stop everything else from being read as markup or maths."""
    pieces = re.split(r"(`[^`]+`)", " ".join(text.split()))
    pieces[::2] = [re.sub(r"[\\`*_\[\]<>&$~|]", lambda mark: f"&#{ord(mark[0])};", piece) for piece in pieces[::2]]
    return "".join(pieces)


class Quiz(Explorer):
    kind = "quiz"

    def __init__(self, questions: Sequence[Question]) -> None:
        self.questions = questions
        table = {
            "questions": [asdict(question) for question in questions],
            "words": {
                "question": tr("Question {number}", "第 {number} 题"),
                "right": tr("Right.", "答对了。"),
                "wrong": tr("Not this one.", "不是这一项。"),
                "choose": tr("Choose an answer. Every option has an explanation.", "选一个答案。每个选项都有解析。"),
                "next": tr("Next question", "下一题"),
                "again": tr("Start again", "重新作答"),
                "score": tr("Right first time: {right} of {answered}", "已答 {answered} 题，一次答对 {right} 题"),
            },
        }
        super().__init__(tr("Quiz", "小测验"), table)

    def _static_form(self) -> dict[str, str]:
        blocks = []
        for number, question in enumerate(self.questions, 1):
            lettered = list(zip(ascii_uppercase, question.options, strict=False))
            blocks += [
                f"**{number}.** {_markdown(question.text)}",
                "\n".join(f"- **{letter}.** {_markdown(option.text)}" for letter, option in lettered),
                f"<details><summary>{tr('Answer', '答案与解析')}</summary>",
                "\n".join(f"- **{letter}** {'✓' if o.right else '✗'} {_markdown(o.why)}" for letter, o in lettered),
                "</details>",
            ]
        return {"text/markdown": "\n\n".join(blocks)}
