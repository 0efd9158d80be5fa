"""A quick slice of benchmarks/report_coverage.py."""

import numpy as np
import pytest

import course_lib as cl
from benchmarks.report_coverage import Case, coverage


@pytest.mark.parametrize("case", [Case(300, 0.3, 2), Case(400, 0.4, 1.5, cluster_size=5)], ids=str)
def test_every_interval_on_the_page_holds_the_truth(case):
    held = coverage(case, test_sets=300, population=200_000)
    assert len(held) == 30
    assert {kind: share for kind, share in held.items() if share < 0.93} == {}


def test_test_sets_of_one_size_do_not_all_hold_out_the_same_ranks():
    y, rng = np.arange(200) < 100, np.random.RandomState(0)
    reports = (cl.report(cl.Sweep(y, rng.normal(size=200) + 20 * y), recall=1) for _ in range(200))
    # The lowest positive is held out, and so missed, in half of all random splits.
    assert 0.4 < np.mean([report.candidates[0].held_out.fn > 0 for report in reports]) < 0.6
