"""A lesson's quiz for a room: a slide a question, a show of hands, then the answer."""

import re
import tomllib
from importlib.resources import files
from string import ascii_uppercase

from ...language import current_language, tr


def quiz_screens(source: str) -> list[dict[str, str]]:
    """The screens for a cell such as `cl.quiz("03")`."""
    language = current_language()
    screens = []
    for bank in re.findall(r"quiz\(\W*(\d+)", source):
        text = (files("course_lib.practice") / "quiz_bank" / f"{bank}.toml").read_text(encoding="utf-8")
        for number, question in enumerate(tomllib.loads(text)["question"], 1):
            options = dict(zip(ascii_uppercase, question["option"], strict=False))
            lines = [tr(f"## Question {number}", f"## 第 {number} 题"), _literal(question[language])]
            lines += [f"**{letter}**&emsp;{_literal(option[language])}" for letter, option in options.items()]
            letter, right = next((letter, option) for letter, option in options.items() if option.get("right"))
            screens.append({"type": "slide", "text": "\n\n".join(lines)})
            screens.append({"type": "fragment", "text": f"> **{letter}**&emsp;{_literal(right[f'why_{language}'])}"})
    return screens


def _literal(text: str) -> str:
    """Quiz text is plain, but for `code`."""
    return re.sub(r"(`.*?`)|([*_<$\[])", lambda found: found[1] or f"<span>&#{ord(found[2])};</span>", text)
