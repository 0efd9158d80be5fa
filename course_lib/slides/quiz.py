"""A lesson's quiz for a room: a slide a question, a show of hands, then the answer."""

import re
from string import ascii_uppercase

from ..language import tr
from ..learner.quizzes import quiz
from ..widgets.quiz import _markdown as as_markdown


def quiz_screens(source: str) -> list[dict[str, str]]:
    """The screens for a cell such as `cl.quiz("03")`."""
    questions = [each for lesson in re.findall(r"quiz\(\W*(\d+)", source) for each in quiz(lesson).questions]
    screens = []
    for number, question in enumerate(questions, 1):
        options = dict(zip(ascii_uppercase, question.options, strict=False))
        lines = [tr(f"## Question {number}", f"## 第 {number} 题"), as_markdown(question.text)]
        lines += [f"**{letter}**&emsp;{as_markdown(option.text)}" for letter, option in options.items()]
        right = next(letter for letter, option in options.items() if option.right)
        screens.append({"type": "slide", "text": "\n\n".join(lines)})
        screens.append({"type": "fragment", "text": f"> **{right}**&emsp;{as_markdown(options[right].why)}"})
    return screens
