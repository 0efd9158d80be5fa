"""Each lesson's quiz, read from the bank."""

import tomllib

from ..content import QUIZ_BANK
from ..errors import InputError
from ..language import current_language, tr
from ..widgets.quiz import Option, Question, Quiz


def quiz(lesson: str | int) -> Quiz:
    """The quiz of a lesson, such as "03", in the current language."""
    files = {path.stem: path for path in sorted(QUIZ_BANK.glob("*.toml"))}
    path = files.get(str(lesson).zfill(2))
    if path is None:
        listed = ", ".join(files)
        raise InputError(
            tr(f"There is no quiz {lesson!r}. Choose from: {listed}.", f"没有测验 {lesson!r}，可选：{listed}。")
        )
    language = current_language()
    questions = []
    for number, entry in enumerate(tomllib.loads(path.read_text("utf-8-sig"))["question"], 1):
        options = tuple(Option(o[language], o[f"why_{language}"], o.get("right", False)) for o in entry["option"])
        if sum(option.right for option in options) != 1:
            raise InputError(
                tr(
                    f"Question {number} of {path.name} needs right = true on exactly one option.",
                    f"{path.name} 的第 {number} 题应有且只有一个选项写着 right = true。",
                )
            )
        questions.append(Question(entry[language], options))
    return Quiz(questions)
