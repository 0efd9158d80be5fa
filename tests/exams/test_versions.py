from collections import Counter
from itertools import combinations
from statistics import mean

import pytest

from course_lib.exams.versions import draw_exam
from course_lib.language import in_language
from course_lib.questions.bank import course_templates, lessons_in
from course_lib.questions.judge import judge
from course_lib.questions.selection import Selection

SPAN = "01-03"


def drawn(count=None, versions=1, seed="a"):
    return draw_exam(Selection(tuple(lessons_in(SPAN)), count=count), versions, seed)


@pytest.mark.parametrize("count", [None, 3, 7, 20])
@pytest.mark.parametrize("seed", "abc")
def test_skills_are_covered_evenly(count, seed):
    skills = {template.skill for template in course_templates(SPAN) if not template.needs_code}
    templates = [item.template for item in drawn(count, seed=seed).items]
    asked = Counter(template.skill for template in templates)
    assert len(set(templates)) == (count or len(skills))
    assert max(asked.values()) - min(asked[skill] for skill in skills) <= 1
    assert {template.lesson for template in templates} == set(lessons_in(SPAN))
    assert any(template.question.figure for template in templates)


def test_another_versions_answers_earn_almost_nothing():
    exam = drawn(25, versions=4)
    for mine, theirs in combinations("ABCD", 2):
        results = [judge(item.on_paper[mine].key, {"values": item.on_paper[theirs].key.right}) for item in exam.items]
        assert sum(result.score for result in results) <= (0.03 if mine + theirs == "AB" else 0.2) * exam.marks


def test_a_seed_gives_the_same_answers_in_both_languages_and_with_more_versions():
    english = drawn(versions=2)
    with in_language("zh"):
        chinese = drawn(versions=3)
    for one, other in zip(english.items, chinese.items, strict=True):
        assert one.on_paper["B"].key.right == other.on_paper["B"].key.right
        assert one.on_paper["B"].text != other.on_paper["B"].text


def test_online_variants_are_many_and_different():
    exam = drawn()
    assert mean(len(item.online) for item in exam.items) > 9
    for item in exam.items:
        assert len({str(variant.key.given) for variant in item.online}) == len(item.online) >= 5


def test_rounding_as_the_paper_says_earns_full_marks():
    for template in course_templates():
        if template.question.kind == "values":
            for seed in "abcde":
                key = template.draw(seed).key
                rounded = {name: float(f"{x:.3g}" if abs(x) < 0.1 else f"{x:.3f}") for name, x in key.right.items()}
                assert judge(key, {"values": rounded}).status == "right", template.name
