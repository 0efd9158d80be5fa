from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import polars as pl
import pytest

from course_lib.questions.json_data import plain
from course_lib.questions.matching import letters, matches

NAN = float("nan")


@pytest.mark.parametrize(
    ("expected", "right", "wrong"),
    [
        (
            4 / 7,
            [Fraction(4, 7), np.float32(4 / 7), Decimal("0.571"), 0.57, 0.5714, "4/7", "57.1%", "０.５７", [4 / 7]],
            [0.6, 0.58, 0.574, 57.1, NAN, np.inf, None, "4/0", "high", [0.57, 0.57], 4j, print, 10**400],
        ),
        (0.125, [0.12, 0.13], [0.1, 0.127]),
        (0.00437, [0.0044], [0, 0.004, 0.005]),
        (0.0, [0, -0.0, 1e-17], [0.0004]),
        (20, [20.0, np.int8(20), np.array(20), "20"], [20.004, 21]),
        (NAN, [np.nan], [0, None]),
        (np.inf, [np.inf], [1e308, -np.inf]),
        ([1, 0], [(1, 0), np.array([True, False]), pd.Series([1, 0]), pl.Series([1, 0])], [[0, 1], [1], [1, 0, 0], 1]),
        ([[5, 1], [2, 3]], [np.array([[5.0, 1], [2, 3]]), pd.DataFrame([[5, 1], [2, 3]])], [[5, 1, 2, 3]]),
        ("recall", [" Recall ", np.str_("RECALL")], ["precision", 1]),
        ({"a": 0.5}, [{"a": Fraction(1, 2)}], [{"a": 0.5, "b": 1}, {"a": 1}, [0.5]]),
    ],
)
def test_right_forms_pass_and_others_fail(expected, right, wrong):
    assert [form for form in right if not matches(plain(form), expected)] == []
    assert [form for form in wrong if matches(plain(form), expected)] == []


def test_an_exact_answer_takes_no_rounding():
    assert matches(0.1 + 0.2, 0.3, exact=True)
    assert not matches(0.571, 4 / 7, exact=True)


@pytest.mark.parametrize("form", ["AC", "ca", "A, C", "a and c", "（Ａ）、Ｃ", "A和C", ["c", "A"], {"A", "C"}])
def test_choices_in_any_form(form):
    assert letters(plain(form)) == "AC"


def test_huge_and_circular_values_are_cut_off():
    circular = []
    circular.append(circular)
    assert [plain(value) for value in (circular, np.zeros(10**6), range(10**12))] == ["<too large>"] * 3
