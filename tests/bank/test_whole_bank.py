import re
from collections import Counter
from functools import cache

import pytest

from course_lib.content import ROOT, numbered
from course_lib.errors import InputError
from course_lib.language import LANGUAGES, in_language
from course_lib.questions.bank import course_templates, lessons_in, parse_templates
from course_lib.sources.myst import read_source

LESSONS = [path.name[:2] for path in sorted((ROOT / "notebooks" / "src").glob("*.md"))][1:]
REASONS = r"\b(since|because|so)\b|因为|所以|因此|由于"
ABSOLUTES = r"\b(always|never|only|all|every|must|cannot|nothing)\b|总是|永远|一定|必然|完全|只有|所有|不可能"
HEDGES = r"\b(may|might|can|usually|probably|depends|about)\b|可能|通常|也许|取决|未必|大约"


def found(pattern):
    return lambda text, place: bool(re.search(pattern, text, re.IGNORECASE))


# A guesser takes the options that score highest, or lowest, on one of these.
CLUES = {
    "length": lambda text, place: len(text),
    "position": lambda text, place: place,
    "second place": lambda text, place: place == 1,
    "third place": lambda text, place: place == 2,
    "a reason": found(REASONS),
    "an absolute": found(ABSOLUTES),
    "a hedge": found(HEDGES),
}


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_has_enough_of_each_kind(lesson):
    templates = course_templates(lesson)
    without_code = [template for template in templates if not template.needs_code]
    assert len(without_code) >= 10
    assert len(templates) - len(without_code) >= 1
    assert sum(template.question.figure is not None for template in templates) >= len(templates) / 4
    assert sum(template.question.kind == "values" for template in templates) >= 5
    assert {template.question.difficulty for template in without_code} == {1, 2, 3}
    assert 4 <= sum(template.question.quiz for template in without_code) <= 6
    assert all(template.question.skill for template in templates)
    skills = Counter(template.skill.name for template in without_code)
    assert skills.keys() == {template.skill.name for template in templates}
    assert min(skills.values()) >= 2, "a missed skill must be able to come back as another question"


@pytest.mark.parametrize("lesson", LESSONS)
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_skill_names_the_section_that_teaches_it(lesson, language):
    cells = read_source(numbered(ROOT / "notebooks" / "src", lesson)).cells_in(language)
    prose = "\n".join(re.sub(r"(?s)<!--.*?-->", "", cell.source) for cell in cells if cell.cell_type == "markdown")
    with in_language(language):
        sections = {template.skill.section for template in course_templates(lesson)}
    assert sections <= set(re.findall(r"(?m)^##+ (.+)", prose))


def test_names_are_unique_across_lessons():
    templates = course_templates()
    assert len({template.name for template in templates}) == len(templates)
    assert len({(t.lesson, t.skill.name) for t in templates}) == len({t.skill.name for t in templates})


@cache
def choices(lesson, language):
    with in_language(language):
        return [t.draw(str(seed)) for t in course_templates(lesson) if t.question.shuffled for seed in range(40)]


def gain_over_chance(variants, clue, extreme):
    """The share that such a guesser gets right, less the share that blind guessing would."""
    gain = 0
    for variant in variants:
        scores = {letter: clue(text, place) for place, (letter, text) in enumerate(variant.options.items())}
        guesses = [letter for letter, score in scores.items() if score == extreme(scores.values())]
        (right,) = variant.key.right.values()
        gain += (right in guesses) / len(guesses) - 1 / len(scores)
    return gain / len(variants)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("clue", CLUES)
def test_the_options_give_nothing_away(language, clue):
    variants = [variant for lesson in LESSONS for variant in choices(lesson, language)]
    for extreme in (max, min):
        assert gain_over_chance(variants, CLUES[clue], extreme) < 0.04


@pytest.mark.parametrize("lesson", LESSONS)
@pytest.mark.parametrize("language", LANGUAGES)
def test_no_lesson_leans_on_one_clue(lesson, language):
    for name, clue in CLUES.items():
        for extreme in (max, min):
            assert gain_over_chance(choices(lesson, language), clue, extreme) < 0.12, (name, extreme.__name__)


@pytest.mark.parametrize(
    ("span", "lessons"),
    [(3, "03"), ("3", "03"), ("01-03", "01 02 03"), ("00-02", "01 02"), ("1–2，5", "01 02 05"), ("02, 2", "02")],
)
def test_a_range_of_lessons(span, lessons):
    assert lessons_in(span) == lessons.split()


@pytest.mark.parametrize("span", ["", "00", "06-01", "01-99", "five", "01-"])
def test_a_range_that_names_no_lesson_is_refused(span):
    with pytest.raises(InputError, match="such as"):
        lessons_in(span)


OWN = """
```{code-cell}
:tags: [definition]
values("half", 1, "一半", given=lambda rng: dict(n=2 * rng.randint(1, 9)), answer=lambda n: n // 2)
```
{= n =} 的一半是多少？
+++ {"tags": ["solution"]}
是 {= half =}。
"""


def test_a_teachers_file_needs_one_language_and_no_skills():
    (template,) = parse_templates(OWN, "own.md")
    variant = template.draw("1")
    assert variant.text == f"{variant.key.given['n']} 的一半是多少？"
    assert variant.working == f"是 {variant.key.given['n'] // 2}。"
    assert template.skill.title == "一半"


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('"solution"', '"soluton"', "needs its working"),
        (":tags: [definition]\n", "", "no questions"),
        ("given=", 'skill="halving", given=', r'skill\("halving"'),
        ("given=", 'names="a b", given=', "labels="),
        ("values(", "choice(", "shuffled"),
        ("given=", "difficulty=5, given=", "1, 2 or 3"),
    ],
)
def test_a_slip_in_a_teachers_file_is_named(old, new, complaint):
    with pytest.raises(InputError, match=f"own.md: .*{complaint}"):
        parse_templates(OWN.replace(old, new), "own.md")
