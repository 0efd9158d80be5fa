"""The script's verdict on a typed answer is the judge's."""

import json
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from course_lib import widgets
from course_lib.learner.deals import Deal, askable, draw
from course_lib.questions.judge import diagnosis, judge
from course_lib.questions.matching import accepted_ranges, as_number
from course_lib.sources.rendering import rendered
from course_lib.widgets import javascript

FULL_WIDTH = str.maketrans("0123456789.%/-", "０１２３４５６７８９。％／－")


@pytest.fixture
def script(page):
    entry = 'import { readAnswer, verdict } from "./practice/verdict.js";\nwindow.lookUp = { readAnswer, verdict };'
    page.evaluate(javascript.plain_script(entry, Path(widgets.__file__).parent))
    return page


def typed(value, rng):
    """One of the ways in which people write, round and mistype a number."""
    decimals = rng.randint(0, 4)
    edge = rng.choice(accepted_ranges(value))
    text = rng.choice(
        [
            str(value),
            str(value),
            f"{value:,}",
            f"{value:.{decimals}f}",
            f"{value:.{decimals}f}".replace(".", ","),
            f"{100 * value:.{decimals}f}",
            f"{100 * value:.{decimals}f}%",
            f"{value:.8f}"[: rng.randint(3, 5)],
            f"{round(value * 840)} / 840",
            str(edge.centre + rng.choice([-1.01, -0.99, 0.99, 1.01]) * edge.radius),
            rng.choice(["0", "1", "-0.2", "1.5", "2/3", "57%", "0,6"]),
        ]
    )
    return text.translate(FULL_WIDTH) if rng.random() < 0.2 else text


def answers(key, rng):
    if key.question.options:
        return [[letter] for letter in key.question.options]
    sources = [key.right, *key.wrong.values()]
    found = []
    for _ in range(60):
        source, style = rng.choice(sources), rng.random()
        values = [(source if rng.random() < 0.8 else rng.choice(sources))[name] for name in key.question.names]
        values = [value if abs(value) < 1e15 else 0 for value in values]
        found.append([typed(value, Random(style) if style < 0.5 else rng) for value in values])
    return found


def test_the_script_agrees_with_the_judge_on_every_template(script):
    rng, kinds = Random(0), Counter()
    drawn = [each for template in askable(None) for each in draw([template], 3, "verdicts")]
    table = Deal("", drawn, []).table()
    tries = [answers(variant.key, rng) for _, variant in drawn]
    script.evaluate("(text) => { window.job = JSON.parse(text); }", json.dumps([table["cards"], tries]))
    looked_up = script.evaluate(
        "JSON.stringify(job[0].map((card, i) => job[1][i].map((t) => lookUp.verdict(card, t))))"
    )
    for (template, variant), own, verdicts in zip(drawn, tries, json.loads(looked_up), strict=True):
        question = template.question
        for answer, verdict in zip(own, verdicts, strict=True):
            values = dict(zip(question.names, answer, strict=True))
            values |= {name: values[name].rstrip("%％") for name, label in variant.labels.items() if "%" in label}
            result = judge(variant.key, {"values": values})
            said = None if verdict["why"] is None else table["diagnoses"][verdict["why"]]
            expected = result.misconception and rendered(diagnosis(question, result.misconception)).strip()
            share = round(question.points * sum(verdict["marks"]) / len(answer), 2)
            assert (verdict["right"], share, said) == (result.status == "right", result.score, expected), (
                template.name,
                answer,
            )
            kinds[result.misconception or result.status, len(answer) > 1] += 1
    for kind in ("right", "wrong", "percentage", "rounded_too_far", "cut_off", "outside_0_to_1"):
        assert kinds[kind, False] and kinds[kind, True], kind


def test_both_read_numbers_as_people_type_them(script):
    numbers = {"2/3": 2 / 3, "57%": 0.57, "57 %": 0.57, "0,6": 0.6, "0,625": 0.625, "3,200": 3200, "０。５": 0.5}
    numbers |= {" .5 ": 0.5, "−0.2": -0.2, "1e-3": 0.001, "1,200/2,400": 0.5}
    numbers |= dict.fromkeys(["", "1/0", "1/", "1/2/3", "0.5.1", "1 2", "1,2,3", "about 3", "%"])
    for text, number in numbers.items():
        expected = number and pytest.approx(number)
        assert as_number(text) == expected, text
        assert script.evaluate("(text) => lookUp.readAnswer(text) || null", text) == expected, text
