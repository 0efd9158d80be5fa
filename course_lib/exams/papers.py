"""One version's paper, and its key."""

import math

from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.shared import Mm, Pt

from ..language import tr
from ..questions.bank import Variant
from .answers import (
    accepted,
    decimal,
    labelled,
    marks_in_words,
    right_answer,
    rounding_rule,
    wrong_numbers,
    wrong_options,
)
from .versions import Exam, Item
from .word import WordFile

_ROOM = {1: 18, 2: 28, 3: 38}  # mm to work in, by difficulty
_MOST_COLUMNS = 9


def paper(exam: Exam, letter: str) -> bytes:
    file = WordFile(exam.title, f"{_version(letter)} · {exam.code}")
    _subtitle(file, exam, _version(letter))
    fields = tr("Name|Student ID|Class", "姓名|学号|班级").split("|")
    file.paragraph("　".join(_blank(field, 18) for field in fields)).paragraph_format.space_after = Pt(10)
    _score_table(file, exam)
    advice = tr(
        "Write each answer on its line, and your working in the space above it. Where there are options, choose one. ",
        "请把答案写在横线上，计算过程写在横线上方的空白处。选择题均为单选。",
    )
    file.paragraph(advice + rounding_rule())
    file.allow_break()
    for item in exam.items:
        variant = item.on_paper[letter]
        _question(file, item, variant)
        room = _ROOM[item.template.question.difficulty]
        _answer_lines(file, variant, room - _ROOM[1] if variant.options else room)
        file.allow_break()
    return file.content()


def key(exam: Exam, letter: str) -> bytes:
    heading = _version(letter) + tr(": key, for markers only", "参考答案与评分标准（请勿外传）")
    file = WordFile(exam.title, f"{heading} · {exam.code}")
    _subtitle(file, exam, heading)
    file.markdown(
        tr(
            "Accept a fraction, a percentage with its sign, or more decimals. The numbers of a question share its "
            "marks equally.",
            "写成分数、带百分号的百分数或保留更多位小数，均可得分。一题有多个空时，各空平分该题的分值。",
        )
    )
    for item in exam.items:
        line = file.hanging(f"{item.number}.")
        line.paragraph_format.keep_with_next = False
        file.markdown(f"**{_answer(item.on_paper[letter])}** {_in_brackets(marks_in_words(item.marks))}", line)
    for item in exam.items:
        variant, template = item.on_paper[letter], item.template
        level = template.question.difficulty
        _question(file, item, variant, template.skill.title + tr(f"; difficulty {level} of 3", f"；难度 {level}/3"))
        _solution(file, item, variant)
        file.allow_break()
    return file.content()


def _version(letter: str) -> str:
    return tr(f"Version {letter}", f"{letter} 卷")


def _in_brackets(text: str) -> str:
    return tr(f"({text})", f"（{text}）")


def _blank(label: str, length: int) -> str:
    return label + tr(": ", "：") + "_" * length


def _subtitle(file: WordFile, exam: Exam, name: str) -> None:
    count, marks = len(exam.items), marks_in_words(exam.marks)
    paragraph = file.paragraph()
    paragraph.add_run(name).bold = True
    paragraph.add_run(tr(f" · {count} question{'s' * (count > 1)} · {marks}", f"　共 {count} 题，满分 {marks}"))
    paragraph.alignment, paragraph.paragraph_format.space_after = WD_ALIGN_PARAGRAPH.CENTER, Pt(16)


def _score_table(file: WordFile, exam: Exam) -> None:
    columns = [(str(item.number), f"{item.marks:.4g}", "") for item in exam.items]
    columns.append((tr("Total", "总分"), f"{exam.marks:.4g}", ""))
    headings = tr("No.|Marks|Score", "题号|分值|得分").split("|")
    width = math.ceil(len(columns) / math.ceil(len(columns) / _MOST_COLUMNS))
    columns += [("", "", "")] * (-len(columns) % width)
    for start in range(0, len(columns), width):
        rows = [f"|{'|'.join(row)}|" for row in zip(headings, *columns[start : start + width], strict=True)]
        file.markdown("\n".join([rows[0], "|-" * (width + 1) + "|", *rows[1:]]))


def _question(file: WordFile, item: Item, variant: Variant, note: str = "") -> None:
    """A paper has no titles, since they can hint at the answer."""
    name = tr(f"Question {item.number} ", f"第 {item.number} 题") + _in_brackets(marks_in_words(item.marks))
    heading = file.paragraph(name, "Heading 1")
    if note:
        heading.add_run(f"　{note}").bold = False
    file.markdown(variant.text)
    if variant.figure:
        file.figure(variant.figure)
    for letter, option in variant.options.items():
        file.markdown(option, file.hanging(f"{letter}."))


def _answer_lines(file: WordFile, variant: Variant, room: int) -> None:
    for place, label in enumerate(variant.labels.values() or [tr("Answer", "答案")]):
        line = file.paragraph()
        line.alignment = WD_ALIGN_PARAGRAPH.RIGHT
        line.paragraph_format.space_before = Mm(3 if place else room)
        file.markdown(label, line)
        line.add_run(_blank("", 16))


def _answer(variant: Variant) -> str:
    if variant.options:
        return "".join(variant.key.right.values())
    return labelled(variant, {name: right_answer(variant, name) for name in variant.labels})


def _solution(file: WordFile, item: Item, variant: Variant) -> None:
    notes = []
    rounded = [decimal(each.centre) for name in variant.labels for each in accepted(variant, name)[:-1]]
    if coarser := [each for each in rounded if each not in {right_answer(variant, name) for name in variant.labels}]:
        notes.append(tr("also accept " + ", ".join(coarser), f"写成 {'、'.join(coarser)} 也可"))
    if len(variant.labels) > 1:
        share = marks_in_words(item.marks / len(variant.labels))
        notes.append(tr(f"{share} each", f"每空 {share}"))
    remark = _in_brackets(tr("; ", "；").join(notes)) if notes else ""
    file.markdown(f"**{tr('Answer: ', '答案：')}{_answer(variant)}** {remark}")
    opening = file.paragraph()
    opening.add_run(tr("Working: ", "解析：")).bold = True
    file.markdown(variant.working, opening)

    if variant.options:
        letters: dict[str, list[str]] = {}
        for letter, diagnosis in wrong_options(variant).items():
            letters.setdefault(diagnosis, []).append(letter)
        wrong = [(tr(", ", "、").join(alike), diagnosis) for diagnosis, alike in letters.items()]
    else:
        wrong = [(labelled(variant, each.values), each.diagnosis) for each in wrong_numbers(variant)]
    if wrong:
        file.allow_break()
        file.paragraph().add_run(tr("Likely wrong answers", "常见错误")).bold = True
    for answer, diagnosis in wrong:
        line = file.hanging("•")
        file.markdown(f"**{answer}**", line)
        line.add_run(tr(": ", "："))
        file.markdown(diagnosis, line)
