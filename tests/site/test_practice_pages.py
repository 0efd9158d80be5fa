"""The practice pages' contents. test_site.py opens the built pages, and follows their links."""

import json
import re
import shutil

import pytest

from course_lib.content import ROOT
from course_lib.language import LANGUAGES, in_language
from course_lib.learner.deals import askable
from course_lib.site.practice import SavedDraw, practice_pages


@pytest.fixture(scope="module", params=LANGUAGES)
def pages(request):
    with in_language(request.param):
        return {name: html for name, (_title, html) in practice_pages().items()}


def table_in(source):
    return json.loads(json.loads(re.search(r'json">(.*)</script>', source)[1])["table"])


def test_each_lesson_has_all_its_templates_many_times_in_well_under_a_megabyte(pages):
    for lesson in {template.lesson for template in askable(None)}:
        source = pages[f"practice-{lesson}"]
        cards = table_in(source)["cards"]
        assert {card["template"] for card in cards} == {f"{lesson}-{template.name}" for template in askable(lesson)}
        assert len(cards) >= 80 and len(source.encode()) < 600_000


def test_the_overview_lists_every_page_and_skill(pages):
    assert all(f'href="{name}.html"' in pages["practice"] for name in pages if name != "practice")
    skills = {skill["id"] for skill in table_in(pages["practice"])["skills"]}
    assert skills == {card["skill"] for card in table_in(pages["practice-review"])["cards"]}


def test_a_mixed_review_holds_its_lessons(pages):
    assert {card["lesson"] for card in table_in(pages["practice-01-03"])["cards"]} == {"01", "02", "03"}


def test_the_saved_draw_is_used_until_the_bank_changes(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "questions", tmp_path / "questions")
    monkeypatch.setattr("course_lib.site.practice_drawing.drawn_specs", lambda: {"practice": "first"})
    SavedDraw("zh", tmp_path).build()
    monkeypatch.setattr("course_lib.site.practice_drawing.drawn_specs", lambda: {"practice": "second"})
    assert SavedDraw("zh", tmp_path).specs() == {"practice": "first"}
    (tmp_path / "questions" / "15_new.md").touch()
    assert SavedDraw("zh", tmp_path).specs() == {"practice": "second"}
