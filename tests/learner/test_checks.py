"""The checks as a learner meets them, with code written as a learner would write it."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from course_lib.content import ROOT, numbered
from course_lib.learner.notes import Note
from course_lib.questions.sheets import Sheet

SHEET = Sheet.read(numbered(ROOT / "solutions" / "src", "03"))
RATES = """
def precision_and_recall(y_true, y_pred):
    tp = sum(1 for t, p in zip(y_true, y_pred) if t == 1 and p == 1)
    picked, positives = list(y_pred).count(1), list(y_true).count(1)
"""


@pytest.fixture
def say(tmp_path, capsys):
    """Run code as a notebook cell, and give back what it shows."""
    namespace = {"__name__": "__main__"}

    def run(code):
        cell = tmp_path / f"cell{len(list(tmp_path.iterdir()))}.py"
        cell.write_text(code, encoding="utf-8")
        exec(compile(code, cell, "exec"), namespace)
        return capsys.readouterr().out

    run("import numpy as np\nimport course_lib as cl\nws = cl.worksheet('03', 'en')")
    return run


@pytest.mark.parametrize(
    ("ending", "expected"),
    [
        ("return [np.float64(tp) / picked, np.float64(tp) / positives]", ["✓ Right (3/3)"]),
        ("return np.round(np.array([tp, tp]) / [picked, positives], 2)", ["✓ Right (3/3)"]),
        ("return tp / positives, tp / picked", ["(0/3)", "Precision and recall are swapped"]),
        ("return tp / picked, tp / positives", ["(1.5/3)", "A denominator can be 0", "line 5", "expected: [nan, 0.0]"]),
        ("return tp / max(picked, 1), tp / max(positives, 1)", ["(1.5/3)", "0 for a 0/0"]),
        ("return 100 * tp / picked, 100 * tp / positives", ["(0/3)", "percentage"]),
        ("print(tp / max(picked, 1))", ["(0/3)", "needs a `return`"]),
        ("return 1.0, 0.5", ["(0/3)", "same result for every input"]),
        ("return tp / len(y_true), 0", ["(0/3)", "precision_and_recall(y_true=np.array([", "expected:", "yours:"]),
        ("return tp / pikced", ["NameError at line 5, `return tp / pikced`"]),
        ("return np.concatenate([])", ["ValueError at line 5, `return np.concatenate([])`"]),
        ("raise SystemExit", ["SystemExit"]),
        ("raise NotImplementedError", ["Not attempted"]),
        ("c = cl.Confusion.from_labels(y_true, y_pred); return c.precision, c.recall", ["(0/3)", "for you to write"]),
        ("import sklearn.metrics as m; return m.precision_score(y_true, y_pred), 1", ["(0/3)", "for you to write"]),
    ],
)
def test_feedback_on_a_function(say, ending, expected):
    shown = say(f"{RATES}    {ending}\nws.check('precision_and_recall')")
    assert shown[0] in "✓◐✗○"
    assert [text for text in expected if text not in shown] == []


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("round(2 * p * r / (p + r), 2)", "✓"),
        ("(p + r) / 2", "arithmetic"),
        ("round(200 * p * r / (p + r))", "percentage"),
        ("round(2 * p * r / (p + r), 1)", "rounded too far"),
        ("(p, r)", "should be one number"),
        ("0", "Not right yet"),
        ("...", "Not attempted"),
    ],
)
def test_feedback_on_a_value_never_gives_it_away(say, answer, expected):
    key = SHEET.key("lopsided_f1")
    shown = say("p, r = {p}, {r}\n".format(**key.given) + f"lopsided_f1 = {answer}\nws.check('lopsided_f1')")
    assert expected in shown
    assert f"{key.right['lopsided_f1']:.2f}" not in shown


def test_each_variable_earns_its_share(say):
    shown = say("yes_recall, yes_f1 = 1, 0.1\nws.check('say_yes')")
    assert "(1/3)" in shown and "Not right yet: `yes_f1`" in shown and "Still to do: `yes_precision`" in shown


def test_a_choice_takes_either_case_and_explains_a_non_option(say):
    letter = SHEET.key("screening_test").right["screening_test"]
    assert "✓" in say(f"screening_test = '{letter.lower()}'\nws.check('screening_test')")
    assert "(0/2)" in say("screening_test = 'ABCD'\nws.check('screening_test')")
    assert "options are A, B, C, D" in say("screening_test = 2\nws.check('screening_test')")


def test_hints_come_one_at_a_time(say):
    shown = [say(f"ws.check('accuracy_from', hints={count})").partition("Hints")[2] for count in range(5)]
    assert [len(re.findall(r"\n\d\. ", text)) for text in shown] == [0, 1, 2, 3, 3]
    assert "hints=3" in shown[2] and "No more hints" in shown[3]


def test_the_summary_says_what_to_revisit(say):
    say(f"lopsided_f1 = {SHEET.key('lopsided_f1').right['lopsided_f1']}")
    shown = say("def f1_from_counts(tp, fp, fn): return tp / (tp + fp + fn)\nws.summary()")
    assert f"1/{SHEET.max_score}" in shown and "Revisit question 6. In the form with counts" in shown
    assert "Not attempted yet: 1, 3, 4, 5, 7, 8." in shown


def test_feedback_in_chinese(say):
    shown = say(f"ws = cl.worksheet(3, 'zh'){RATES}    return tp / positives, tp / picked\nws.summary()")
    assert "精确率和召回率弄反了" in shown


def test_a_copy_from_another_version_is_told_so(say):
    with pytest.raises(ValueError, match="another version"):
        say("cl.worksheet('03', edition='000000')")
    assert say(f"cl.worksheet('03', edition='{SHEET.edition}')") == ""


def test_a_mistyped_name_lists_the_questions(say):
    with pytest.raises(ValueError, match="photo_search"):
        say("ws.check('q1')")


def test_a_handout_confirms_answers_and_judges_nothing(say):
    say("ws = cl.handout('en', counts='tp fp', rate='rate')\ntp, fp = 3, ...")
    assert "Not attempted yet: `fp`" in say("ws.check('counts')")
    assert "Not finished: 1, 2." in say("ws.summary()")
    assert "`fp = 4`" in say("fp = 4\nws.check('counts')")
    assert "Every code question" in say("def rate(): return 0\nws.summary()")


def test_a_learners_text_stays_text():
    page = Note("<b>", ("`<img src=x>`",), "<script>")._repr_html_()
    assert "<img" not in page and "<script>" not in page and "<code>&lt;img" in page


def test_a_request_holds_names_and_inputs_only():
    requests = json.loads(json.dumps(SHEET.requests("trial")))
    assert {part for request in requests.values() for part in request} == {"names", "calls", "from_scratch", "written"}
    assert requests["lopsided_f1"] == {"names": ["lopsided_f1"]}


WORDS = st.sampled_from(
    ["value", "error", "type", "message", "line", "code", "lopsided_f1", "screening_test", "\ud800"]
)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=8,
)


@given(JSON)
def test_the_judge_survives_any_json(junk):
    for answer in (
        junk,
        {"values": junk, "calls": junk, "error": junk, "text": junk},
        {"values": {"lopsided_f1": junk, "screening_test": junk}, "calls": [{"value": junk}] * 16},
        {"calls": [{"error": junk}] * 16},
    ):
        for result in SHEET.judge(dict.fromkeys(SHEET.questions, answer)):
            assert result.status != "right"
            (result.message + result.example).encode()
