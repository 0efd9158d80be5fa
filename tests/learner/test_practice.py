"""Quizzes, practice and the self-test, from Python and on a page with no Python behind it."""

import json
import re
import subprocess
import sys
from dataclasses import asdict, replace
from random import Random
from types import SimpleNamespace

import pytest
from markdown_it import MarkdownIt
from playwright.sync_api import expect

import course_lib as cl
from course_lib.language import LANGUAGES, in_language
from course_lib.learner import quizzes
from course_lib.learner.cards import skill_id
from course_lib.learner.deals import Deal, askable, draw
from course_lib.learner.progress import Progress, now
from course_lib.learner.schedule import Standing
from course_lib.widgets import embed
from course_lib.widgets.practice.table import Practice
from tests.learner.answering import answer, answer_and_go_on, shown_card

HOUR = 3_600_000


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch):
    (tmp_path / ".course").mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("COURSE_BUILD", raising=False)
    seeds = iter(range(99))
    monkeypatch.setattr(quizzes, "secrets", SimpleNamespace(token_hex=lambda _: str(next(seeds))))
    return tmp_path


def table_of(widget):
    return json.loads(widget.spec()["table"])


@pytest.fixture
def opened(page, course):
    def open_page(widget):
        widget.save_html(course / "page.html")
        page.goto((course / "page.html").as_uri())
        return page.locator(".cx"), table_of(widget)

    return open_page


def only(name):
    templates = [template for template in askable("01-03") if template.name == name]
    return Practice("Practice", Deal("", draw(templates, 3, "0"), templates).table())


def test_each_call_has_new_numbers_but_a_build_never_varies(course, monkeypatch):
    assert cl.quiz("03").spec() != cl.quiz("03").spec()
    monkeypatch.setenv("COURSE_BUILD", "1")
    first = [cl.quiz("03").spec(), cl.practice().spec()]
    monkeypatch.delenv("COURSE_BUILD")
    Progress(course).record_answer("02-accuracy", False, 1)
    monkeypatch.setenv("COURSE_BUILD", "1")
    assert [cl.quiz(3).spec(), cl.practice().spec()] == first
    assert cl.practice().saved["skills"] == {}


def test_a_quiz_asks_the_templates_marked_for_it():
    table = table_of(cl.quiz("02"))
    asked = [{table["cards"][card]["template"] for card in place} for place in table["plan"]]
    assert asked == [{f"02-{template.name}"} for template in askable("02") if template.question.quiz]


def test_a_review_holds_only_what_was_met_and_a_long_range_holds_what_was_missed(course):
    assert {card["lesson"] for card in table_of(cl.practice())["cards"]} == {"01"}
    for skill in ("03-f1", "02-accuracy", "02-a_skill_since_removed"):
        Progress(course).record_answer(skill, False, now())
    assert {card["skill"] for card in table_of(cl.practice())["cards"]} == {"03-f1", "02-accuracy"}
    everything = f"01-{askable(None)[-1].lesson}"
    assert {"03-f1", "02-accuracy"} < {card["skill"] for card in table_of(cl.practice(everything))["cards"]}


def test_python_saves_answers_once_and_a_notebook_holds_no_progress(course):
    widget = cl.practice("03")
    for message in (1, 2):
        widget.unsaved = {"message": message, "answers": [{"skill": "03-f1", "right": True, "time": 7}]}
    assert Progress(course).skills() == {"03-f1": Standing("learning", 7, 7, 1, 1)}
    assert widget.saved["message"] == 2 and widget.spec()["state"] == {"unsaved": {}, "saved": {}}
    (course / ".course/progress/skills/03-f1.json").write_text("{")
    widget.unsaved = {"message": 3, "answers": [{"skill": "03-f1", "right": True, "time": 8}]}
    assert widget.saved["problem"].count("03-f1.json") == 1


@pytest.mark.parametrize("lessons", ["00", "99", "three", "03-01", ""])
def test_a_lesson_without_questions_is_refused(lessons):
    for call in (cl.quiz, cl.practice):
        with pytest.raises(ValueError, match="Give a lesson from 01"):
            call(lessons)


def test_a_quiz_does_not_load_matplotlib():
    code = "import sys, course_lib as cl; cl.quiz('01')._repr_mimebundle_(); assert 'matplotlib' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_static_form_keeps_its_language_and_folds_the_answers_away(page):
    with in_language("zh"):
        quiz = cl.quiz("03")
    page.set_content(MarkdownIt().render(quiz._repr_mimebundle_()[0]["text/markdown"]))
    assert "第 1 题" in page.inner_text("body") and "精确率：" not in page.inner_text("body")
    page.locator("summary").first.click()
    assert "精确率：" in page.inner_text("body")


def test_a_mistake_is_named_then_the_working_is_shown_and_another_offered(opened, page):
    root, table = opened(only("f1_of_two_rates"))
    card = shown_card(root, table)
    page.keyboard.type("0.5.1\n")
    expect(root).to_contain_text("“0.5.1” is not a number")
    mistake = card["patterns"][0]
    page.keyboard.type(f"{mistake['within'][0][1][0][0]}\n")
    expect(root.locator(".cx-why")).to_contain_text(re.sub("<.*?>", "", table["diagnoses"][mistake["why"]]))
    expect(root.locator(".cx-solution")).to_have_count(0)
    answer(root, table)
    expect(root.locator(".cx-solution math").first).to_be_visible()
    expect(root.locator("[data-measure=score]")).to_have_text("Right first time: 0 of 1")
    root.get_by_role("button", name="Another like this").click()
    assert shown_card(root, table)["text"] != card["text"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_quiz_survives_a_reload_and_starts_again_with_new_numbers(opened, page, language):
    with in_language(language):
        root, table = opened(cl.quiz("03"))
    first = answer_and_go_on(root, table, right=False)
    answer(root, table)
    before = root.inner_text()
    page.reload()
    expect(root).to_have_text(before, use_inner_text=True)
    root.locator(".cx-question").click()
    page.keyboard.press("Enter")
    for _ in range(table["length"] - 2):
        answer_and_go_on(root, table)
    expect(root.locator(".cx-result li").first).to_have_attribute("data-skill", first["skill"])
    expect(root.locator(".cx-pip[data-right=true]")).to_have_count(table["length"] - 1)
    expect(root.locator(".cx-why a")).to_have_attribute("href", "practice-03.html")
    page.keyboard.press("Enter")
    again = shown_card(root, table)
    assert again["template"] == first["template"] and again != first


def test_a_missed_skill_comes_back_soon_and_the_next_day_comes_first(opened, page):
    root, table = opened(cl.practice("01-03"))
    missed = answer_and_go_on(root, table, right=False)["skill"]
    later = [answer_and_go_on(root, table)["skill"] for _ in range(2)]
    assert missed not in later and len(set(later)) == 2
    assert answer_and_go_on(root, table, right=False)["skill"] == missed
    page.clock.set_system_time((now() + 24 * HOUR) / 1000)
    root, table = opened(cl.practice("01-03"))
    assert shown_card(root, table)["skill"] == missed


def test_a_missed_skill_still_comes_back_once_its_cards_are_used_up(opened):
    templates = askable("03")
    drawn = draw([templates[0]], 1, "0") + draw(
        [each for each in templates if each.skill != templates[0].skill], 30, "0"
    )
    root, table = opened(Practice("", Deal("", drawn, templates).table()))
    missed = answer_and_go_on(root, table, right=False)
    for _ in range(table["length"] - 1):
        answer_and_go_on(root, table)
    root.page.keyboard.press("Enter")
    assert shown_card(root, table) == missed
    expect(root).to_contain_text("You have seen this one before.")


def test_the_browser_and_python_follow_the_same_schedule(opened, page):
    rng, skills = Random(0), sorted({skill_id(template) for template in askable("01-03")})
    root, table = opened(Practice("", Deal("", [], askable("01-03")).table()))
    time, answers, expected = 1, [], dict.fromkeys(skills, Standing())
    for _ in range(150):
        time += rng.choice([1, HOUR, 12 * HOUR])
        answers.append({"skill": rng.choice(skills), "right": rng.random() < 0.8, "time": time})
        expected[answers[-1]["skill"]] = expected[answers[-1]["skill"]].after(answers[-1]["right"], time)
    page.clock.set_system_time(time / 1000)
    shown = []
    for stored in (
        {"answers": answers, "skills": {}},
        {"answers": [], "skills": {k: asdict(v) for k, v in expected.items()}},
    ):
        page.evaluate("(text) => localStorage.setItem('course-progress', text)", json.dumps(stored | {"format": 1}))
        page.reload()
        shown.append(root.inner_text())
    assert shown[0] == shown[1] and all(level in shown[0] for level in ("Needs work", "Known", "Secure", " days"))


def test_the_self_test_covers_every_lesson_without_repeating_a_skill():
    table = table_of(cl.self_test())
    skills = [{table["cards"][card]["skill"] for card in place} for place in table["plan"]]
    assert len(set.union(*skills)) == sum(map(len, skills))
    assert sorted(min(place)[:2] for place in skills) == sorted(2 * list({t.lesson for t in askable(None)}))


@pytest.mark.parametrize("stored", ["{", '{"format": 2}', '{"format": 1, "skills": {}, "answers": 3}'])
def test_damaged_or_newer_browser_storage_is_left_alone(opened, page, stored):
    root, table = opened(cl.quiz("01"))
    page.evaluate("(text) => localStorage.setItem('course-progress', text)", stored)
    page.reload()
    answer(root, table)
    expect(root).to_contain_text("This browser cannot keep your answers")
    assert page.evaluate("localStorage.getItem('course-progress')") == stored


def test_a_table_from_someone_else_runs_nothing_and_loads_nothing(opened):
    table = table_of(only("one_count_grows"))
    for card in table["cards"]:
        card["text"] = '<p onclick="x()">Hello<img src="missing.png" onerror="x()"><script>x()</script></p>'
    table["skills"][0]["page"] = "javascript:x()"
    root, _ = opened(Practice("", table))
    assert root.locator(".cx-question").inner_html() == "<p>Hellox()</p>"
    root.locator("summary").click()
    expect(root.locator(".cx-skill")).to_have_count(1)
    expect(root.locator("a")).to_have_count(0)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_template_fits_a_phone_with_its_formulas_set(page, language):
    page.set_viewport_size({"width": 390, "height": 800})
    with in_language(language):
        deals = [Deal("", draw([template], 1, "0"), [template]) for template in askable(None)]
        specs = [Practice("Practice", replace(deal, plan=[[0]]).table()).spec() for deal in deals]
    fragments = "".join(map(embed.html_fragment, specs))
    page.set_content(f"<style>{embed.page_style()}</style>{fragments}<script>{embed.page_script()}</script>")
    page.evaluate("document.querySelectorAll('.cx-footing button:first-child').forEach((each) => each.click())")
    expect(page.locator(".cx-solution")).to_have_count(len(deals))
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    expect(page.locator(".cx-figure:visible")).to_have_count(sum(bool(deal.drawn[0][1].figure) for deal in deals))
    cut_off = "(all) => all.filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.textContent)"
    assert page.locator(".cx-display").evaluate_all(cut_off) == []
    for deal, text in zip(deals, page.locator(".cx-card").all_inner_texts(), strict=True):
        assert not re.search(r"\$|\\[a-z]{2}|\*\*", text), deal.listed[0].name
