"""Moodle XML: a category for each question, from which a quiz takes one variant at random."""

import re
from base64 import b64encode
from html import escape
from xml.etree.ElementTree import Element

from ..language import tr
from ..questions.bank import Variant
from ..questions.matching import Range
from .answers import accepted, decimal, diagnosed_ranges, marks_in_words, wrong_options
from .markup import as_file, as_html, inline_html, node, picture, question_html
from .versions import Exam, Item


def moodle_xml(exam: Exam) -> bytes:
    quiz = node("quiz")
    for item in exam.items:
        name = f"{item.number:02} {item.template.question.title}"
        path = ["$course$", "top", f"{exam.title} {exam.code}", f"{name} ({marks_in_words(item.marks)})"]
        category = "/".join(part.replace("/", "//") for part in path)
        quiz.append(node("question", node("category", node("text", category)), type="category"))
        quiz.extend(_question(f"{name} #{number}", item, variant) for number, variant in enumerate(item.online, 1))
    return as_file(quiz)


def _question(name: str, item: Item, variant: Variant) -> Element:
    text = question_html(variant, lambda figure: "@@PLUGINFILE@@/figure.png")
    if variant.options:
        kind, answers = "multichoice", _options(variant)
    elif len(variant.labels) == 1:
        kind, answers = "numerical", _numbers(variant, *variant.labels)
        text += "".join(as_html(label) for label in variant.labels.values() if item.template.question.labels)
    else:
        kind, answers = "cloze", []
        for number, label in variant.labels.items():
            text += f"<p>{inline_html(label)}{tr(': ', '：')}{_gap(variant, number)}</p>"
    asked = _html("questiontext", text)
    if variant.figure:
        encoded = b64encode(picture(variant.figure)).decode()
        asked.append(node("file", encoded, name="figure.png", path="/", encoding="base64"))
    return node(
        "question",
        node("name", node("text", name)),
        asked,
        _html("generalfeedback", as_html(variant.working)),
        node("defaultgrade", decimal(item.marks)),
        *answers,
        type=kind,
    )


def _html(tag: str, html: str, **attributes: str) -> Element:
    return node(tag, node("text", html), format="html", **attributes)


def _options(variant: Variant) -> list[Element]:
    wrong = wrong_options(variant)
    # They are shuffled already, and the working may name them by letter.
    parts = [node("single", "true"), node("shuffleanswers", "false"), node("answernumbering", "ABCD")]
    for letter, option in variant.options.items():
        answer = _html("answer", inline_html(option), fraction="0" if letter in wrong else "100")
        answer.append(_html("feedback", as_html(wrong.get(letter, ""))))
        parts.append(answer)
    return parts


def _ranges(variant: Variant, name: str) -> list[tuple[int, Range, str]]:
    """Each with its percentage of the marks and its feedback. Moodle takes the first that holds the answer."""
    right = [(100, each, "") for each in accepted(variant, name)]
    return right + [(0, each, inline_html(text)) for each, text in diagnosed_ranges(variant, name).items()]


def _numbers(variant: Variant, name: str) -> list[Element]:
    return [
        node(
            "answer",
            node("text", decimal(centre)),
            node("tolerance", decimal(radius)),
            _html("feedback", feedback),
            fraction=str(percentage),
        )
        for percentage, (centre, radius), feedback in _ranges(variant, name)
    ]


def _gap(variant: Variant, name: str) -> str:
    """A box for one of several numbers. Moodle undoes one level of character references in its feedback."""
    answers = []
    for percentage, (centre, radius), feedback in _ranges(variant, name):
        feedback = re.sub(r"[~}\\]", lambda sign: f"&#{ord(sign[0])};", escape(feedback))
        answers.append(f"%{percentage}%{decimal(centre)}:{decimal(radius)}" + (feedback and f"#{feedback}"))
    return "{1:NUMERICAL:" + "~".join(answers) + "}"
