"""Read each file by its platform's rules, and compare the marks with the judge's."""

import html
import re
from io import BytesIO
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

import pytest

from course_lib.exams.markup import as_html, inline_html
from course_lib.exams.moodle import moodle_xml
from course_lib.exams.qti import qti_zip
from course_lib.questions.judge import diagnosis, judge


def attempts(variant, name):
    """The right number and each mistake's, rounded in every way and slightly off."""
    numbers = [variant.key.right[name], *(wrong[name] for wrong in variant.key.wrong.values())]
    numbers = [number for number in numbers if isinstance(number, int | float)]
    steps = [(decimals, off) for decimals in range(6) for off in (-1, 0, 1)]
    return {round(number + off / 10**decimals, decimals) for number in numbers for decimals, off in steps}


def verdict(variant, name, answer):
    return judge(variant.key, {"values": variant.key.right | {name: answer}})


def moodle_boxes(question):
    """For each box, its (percentage, centre, tolerance, feedback)."""
    if question.get("type") == "numerical":
        fields = ("text", "tolerance", "feedback/text")
        return [[(each.get("fraction"), *map(each.findtext, fields)) for each in question.findall("answer")]]
    gaps = re.findall(r"\{1:NUMERICAL:(.*?)\}", question.findtext("questiontext/text"), re.DOTALL)
    answer = re.compile(r"%(\d+)%(-?[\d.]+):([\d.]+)#?(.*)", re.DOTALL)
    boxes = [[answer.fullmatch(each).groups() for each in gap.split("~")] for gap in gaps]
    return [[(*numbers, html.unescape(feedback)) for *numbers, feedback in box] for box in boxes]


def moodle_verdict(box, answer):
    fitting = (row for row in box if abs(answer - float(row[1])) <= float(row[2]))
    percentage, _, _, feedback = next(fitting, ("0", "", "", ""))
    return percentage == "100", feedback


def test_moodle_marks_and_diagnoses_as_the_judge_does(whole_bank):
    questions = iter(fromstring(moodle_xml(whole_bank)))
    for item in whole_bank.items:
        category = next(questions).findtext("category/text")
        assert len(re.split("(?<!/)/(?!/)", category)) == 4
        for variant, question in zip(item.online, questions, strict=False):
            assert float(question.findtext("defaultgrade")) == item.marks
            assert len(question.findall("questiontext/file")) == bool(variant.figure)
            assert question.findtext("generalfeedback/text") == as_html(variant.working)
            if variant.options:
                for letter, option in zip(variant.options, question.findall("answer"), strict=True):
                    result = verdict(variant, item.template.name, letter)
                    assert option.get("fraction") == ("100" if result.score else "0")
                    assert option.findtext("feedback/text") == as_html(result.message)
                continue
            for name, box in zip(variant.labels, moodle_boxes(question), strict=True):
                for answer in attempts(variant, name):
                    result, (is_right, feedback) = verdict(variant, name, answer), moodle_verdict(box, answer)
                    assert is_right == (result.status == "right"), (item.template.name, answer)
                    if len(variant.labels) == 1 and result.misconception in variant.key.wrong:
                        assert feedback == inline_html(diagnosis(variant.key.question, result.misconception))


def test_signs_in_a_diagnosis_do_not_end_its_box(whole_bank):
    item = next(item for item in whole_bank.items if item.template.name == "own_rates")
    question = next(q for q in fromstring(moodle_xml(whole_bank)) if "查准/查全 #1" in q.findtext("name/text", ""))
    _, feedback = moodle_verdict(moodle_boxes(question)[0], item.online[0].key.right["r"])
    assert feedback.startswith("反了：a &lt; b &amp; {c} ~ #1，<")


def test_canvas_marks_as_the_judge_does(whole_bank):
    package = ZipFile(BytesIO(qti_zip(whole_bank)))
    manifest = fromstring(package.read("imsmanifest.xml"))
    listed = [file.get("href") for file in manifest.findall(".//{*}file")]
    assert sorted([*listed, "imsmanifest.xml"]) == sorted(package.namelist())
    quiz = fromstring(package.read(listed[0]))
    groups = quiz.findall(".//{*}section/{*}section")
    assert sum(float(group.findtext(".//{*}points_per_item")) for group in groups) == pytest.approx(whole_bank.marks)
    idents = [item.get("ident") for item in quiz.findall(".//{*}item")]
    assert len(set(idents)) == len(idents)

    parts = [(item, name) for item in whole_bank.items for name in item.template.question.names]
    for (item, name), group in zip(parts, groups, strict=True):
        assert group.findtext(".//{*}selection_number") == "1"
        for variant, question in zip(item.online, group.findall("{*}item"), strict=True):
            pictures = re.findall(r'FILEBASE%24/(.*?)"', question.findtext(".//{*}mattext"))
            assert len(pictures) == bool(variant.figure) and set(pictures) <= set(listed)
            feedback = {
                each.get("ident"): each.findtext(".//{*}mattext") for each in question.findall("{*}itemfeedback")
            }
            assert {each.get("linkrefid") for each in question.findall(".//{*}displayfeedback")} == set(feedback)
            if variant.options:
                right = question.findtext(".//{*}respcondition[{*}setvar]//{*}varequal")
                for letter, label in zip(variant.options, question.findall(".//{*}response_label"), strict=True):
                    result = verdict(variant, name, letter)
                    assert (label.get("ident") == right) == bool(result.score)
                    assert feedback.get(f"{label.get('ident')}_fb", "") == as_html(result.message)
                continue
            # Canvas takes every range for a right answer, whatever its score.
            ranges = [[float(end.text) for end in each] for each in question.findall(".//{*}conditionvar[{*}vargte]")]
            typed = round(variant.key.right[name], 4)
            assert any(low <= typed <= high for low, high in ranges)
            for answer in attempts(variant, name) - {typed}:
                is_right = verdict(variant, name, answer).status == "right"
                assert any(low <= answer <= high for low, high in ranges) == is_right, (item.template.name, answer)
            if len(variant.labels) == 1:
                for mistake in variant.key.wrong:
                    assert inline_html(diagnosis(variant.key.question, mistake)) in feedback["general_incorrect_fb"]
