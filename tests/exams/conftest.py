import pytest

from course_lib.exams.versions import draw_exam
from course_lib.language import LANGUAGES, in_language
from course_lib.questions.bank import course_templates
from course_lib.questions.drawing import Figure
from course_lib.questions.selection import Selection
from tests.exams.own_questions import OWN


@pytest.fixture
def own(tmp_path):
    (tmp_path / "我的 题库.md").write_text(OWN, encoding="utf-8")
    return tmp_path / "我的 题库.md"


@pytest.fixture(params=LANGUAGES)
def whole_bank(request, own, monkeypatch):
    """An exam that asks every template, with two variants online and one small picture for all figures."""
    monkeypatch.setattr("course_lib.exams.versions.ONLINE_VARIANTS", 2)
    small = Figure('<svg xmlns="http://www.w3.org/2000/svg" width="38" height="20"/>', "").png()
    for module in ("word", "moodle", "qti"):
        monkeypatch.setattr(f"course_lib.exams.{module}.picture", lambda figure: small)
    templates = [template for template in course_templates() if not template.needs_code]
    lessons = tuple(sorted({template.lesson for template in templates}))
    with in_language(request.param):
        yield draw_exam(Selection(lessons, (own,), len(templates)), 1, "whole bank")
