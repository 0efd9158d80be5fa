import numpy as np
import pytest

from course_lib.language import in_language
from course_lib.questions.definitions import OPTION_ORDER, choice, function, option, values
from course_lib.questions.judge import judge
from course_lib.questions.keys import NOT_THIS_TIME, draw_key, make_key
from course_lib.questions.outcomes import outcome


def verdict(expected, actual, code=""):
    return judge(make_key(values("x", 1, "X", answer=expected), {}), {"values": {"x": actual}, "code": code})


def tried(question, attempt, seed="1"):
    key = draw_key(question, seed)
    return judge(key, {"calls": [outcome(attempt, arguments) for arguments in key.inputs]})


@pytest.mark.parametrize(
    ("expected", "actual", "code", "misconception"),
    [
        (0.32, 2 * 0.8 * 0.2 / 0.8 + 0.2, "x = 2*p*r/p+r", "missing_brackets"),
        (0.4, 31.0, "x = 20 / 20 + 30", "missing_brackets"),
        (0.4, 2.5, "x = 50 / 20", "outside_0_to_1"),
        (0.4, -0.6, "", "outside_0_to_1"),
        ([0.4, 0.5], [2.5, 0.5], "", "outside_0_to_1"),
        (2 / 3, 0.66, "", "cut_off"),
        (0.04567, 0.045, "", "cut_off"),
        (0.4, 40, "", "percentage"),
        (0.4, 0.9, "x = tp / p + tn / n", None),
        (0.4, 0.9, "x = tp / (tp + fp) + 0.1", None),
        (2.5, 7, "", None),
    ],
)
def test_a_common_slip_is_named(expected, actual, code, misconception):
    result = verdict(expected, actual, code)
    assert (result.score, result.misconception) == (0, misconception)


@pytest.mark.parametrize("actual", ["Model B", "model b.", "模型B", "选项 Ｂ", "the classifier B"])
def test_a_label_before_the_letter_costs_nothing(actual):
    assert verdict("B", actual).score == 1
    assert verdict("A", actual).score == 0
    assert judge(make_key(choice("x", 1, "X", answer="B"), {}), {"values": {"x": actual}}).score == 1


@pytest.mark.parametrize(
    ("expected", "actual", "told"),
    [
        ("B", "not B", "one letter or word"),
        ([1, 2, 3], [1, 2], "should have 3 items, but it has 2"),
        ([[1, 2], [3, 4]], [[1, 2], [3]], "`x[1]` should have 2 items"),
        ([0.5, 0.25], 0.5, "should be 2 values"),
        (0.5, [0.5, 0.25], "should be one number"),
    ],
)
def test_a_wrong_shape_is_described(expected, actual, told):
    result = verdict(expected, actual)
    assert result.score == 0
    assert told in result.message


def two_counts(rng):
    return int(rng.randint(1, 30)), int(rng.randint(1, 200))


SHARE = function("share", 3, "Share", answer=lambda a, b: a / (a + b), cases=two_counts)


@pytest.mark.parametrize(("decimals", "score"), [(1, 0), (2, 3), (3, 3)])
def test_a_rounding_function_gets_the_same_mark_on_every_trial(decimals, score):
    assert {tried(SHARE, lambda a, b: round(a / (a + b), decimals), str(n)).score for n in range(100)} == {score}


def test_zero_is_no_rounding_of_tiny_results():
    tiny = function("tiny", 1, "Tiny", answer=lambda a, b: a / 1e5, cases=two_counts)
    assert tried(tiny, lambda a, b: 0.0).score == 0


def test_a_function_that_returns_one_of_two_values_is_told_so():
    both = function("both", 1, "Both", answer=lambda a, b: (a / (a + b), b / (a + b)), cases=two_counts)
    assert "should be 2 values" in tried(both, lambda a, b: a / (a + b)).message


def test_only_a_function_that_never_returns_is_told_to():
    sometimes = function("some", 1, "Some", answer=lambda a, b: a if a > 10 else None, cases=two_counts)
    assert tried(sometimes, lambda a, b: a if a > 10 else None).score == 1
    assert tried(sometimes, lambda a, b: a if a > 20 else None).misconception is None
    assert tried(sometimes, lambda a, b: None).misconception == "missing_return"


def test_a_function_varies_with_its_given_values():
    question = function(
        "count",
        1,
        "Count",
        given=lambda rng: {"label": int(rng.randint(5))},
        answer=lambda labels, *, label: np.sum(labels == label),
        cases=lambda rng, *, label: ([label, *rng.randint(5, size=9)],),
        edges=lambda label: [([label + 1],)],
    )
    label = draw_key(question, "1").given["label"]
    assert question.parameters == ["labels"]
    assert tried(question, lambda labels: np.sum(labels == label)).score == 1
    assert tried(question, lambda labels: np.sum(labels == label + 1)).score == 0


def test_shuffled_options_keep_their_meaning():
    options = {"up": option("Up", "升"), "down": option("Down", "降", why=("It rises.", "它会升。"))}
    question = choice("way", 1, "Way", answer="up", options=options)
    keys = [draw_key(question, str(seed)) for seed in range(20)]
    assert {key.right["way"] for key in keys} == {"A", "B"}
    for key in keys:
        letter = dict(zip(key.given[OPTION_ORDER], "AB", strict=True))
        assert judge(key, {"values": {"way": letter["up"]}}).score == 1
        with in_language("zh"):
            assert judge(key, {"values": {"way": letter["down"]}}).message == "它会升。"


def test_a_mistake_may_sit_out_a_draw():
    mistakes = {"doubled": (lambda n: 2 * n if n else NOT_THIS_TIME, "You doubled it.")}
    question = values("x", 1, "X", answer=lambda n: n, mistakes=mistakes)
    assert make_key(question, {"n": 0}).wrong == {}
    assert judge(make_key(question, {"n": 2}), {"values": {"x": 4}}).message == "You doubled it."
