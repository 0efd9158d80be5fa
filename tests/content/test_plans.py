"""The figures that a teacher relies on in the lesson plans and the card game."""

import re

import pytest

import course_lib as cl
from course_lib.content import ROOT
from course_lib.language import LANGUAGES

pytestmark = pytest.mark.parametrize("language", LANGUAGES)


def rows(path, first_cell):
    lines = path.read_text(encoding="utf-8").splitlines()
    table = [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines if line.startswith("|")]
    return [row for row in table if re.fullmatch(first_cell, row[0])]


def guide(language):
    return ROOT / "handbook" / language / "teaching.md"


def deal(language, a, b):
    labels, scores = [], []
    for (_, girls, boys), copies in zip(rows(guide(language), "[AB]"), (a, b), strict=True):
        for label, cards in ((1, girls.split(",")), (0, boys.split(","))):
            labels += [label] * len(cards) * copies
            scores += [float(card) for card in cards] * copies
    return cl.Sweep(labels, scores)


def test_every_lesson_has_a_linked_plan_of_45_minutes(language):
    for lesson in (ROOT / "notebooks" / "src").glob("*.md"):
        assert f"(plans/{lesson.name})" in guide(language).read_text(encoding="utf-8")
        timings = rows(guide(language).parent / "plans" / lesson.name, r"\d+")
        assert sum(int(row[0]) for row in timings) == 45, lesson.name


def test_the_taster_takes_90_minutes(language):
    assert sum(int(row[0]) for row in rows(guide(language), r"\d+") if len(row) == 3) == 90


def test_the_cards_give_the_stated_counts_in_every_room(language):
    rooms = [row for row in rows(guide(language), r"\d+") if len(row) == 8]
    assert rooms
    for cards, a, b, girls, boys, *stated in rooms:
        sweep = deal(language, int(a), int(b))
        assert (sweep.n, sweep.positives, sweep.negatives) == (int(cards), int(girls), int(boys))
        assert [f"{c.tp}, {c.fp}, {c.fn}, {c.tn}" for c in map(sweep.at, (0.5, 0.7, 0.9))] == stated
        assert (sweep.at(0.5).precision, sweep.at(0.5).recall, sweep.at(0.5).fpr) == (0.4, 1, 0.375)


def test_twenty_cards_give_the_stated_trade_off_and_area(language):
    sweep, steps = deal(language, 1, 1), rows(guide(language), r"0\.\d+")
    assert steps
    for threshold, precision, recall, _ in steps:
        c = sweep.at(float(threshold))
        assert (precision, recall) == (f"{c.tp}/{c.tp + c.fp}", f"{c.tp}/{sweep.positives}")
    assert sweep.roc_auc == 58 / 64
