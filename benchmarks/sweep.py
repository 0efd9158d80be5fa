"""Sweep against scikit-learn, rapidstats and polars-ds. Pass --large for 10 million scores."""

import sys
from functools import partial
from itertools import product

import numpy as np
import polars as pl
import polars_ds
import rapidstats
from sklearn import metrics

import course_lib as cl

from .timing import best_time, print_table


def our_curves(y, scores):
    sweep = cl.Sweep(y, scores)
    return sweep.thresholds, sweep.precision, sweep.recall, sweep.fpr, sweep.roc_auc, sweep.average_precision


def sklearn_curves(y, scores):
    calls = metrics.precision_recall_curve, metrics.roc_curve, metrics.roc_auc_score, metrics.average_precision_score
    return [call(y, scores) for call in calls]


def our_areas(y, scores):
    sweep = cl.Sweep(y, scores)
    return sweep.roc_auc, sweep.average_precision


def rapidstats_areas(y, scores):
    return rapidstats.metrics.roc_auc(y, scores), rapidstats.metrics.average_precision(y, scores)


def polars_ds_areas(y, scores):
    return pl.DataFrame({"y": y, "scores": scores}).select(polars_ds.query_binary_metrics("y", "scores"))


def row(n: int, prevalence: float, ties: bool) -> list[str]:
    random = np.random.default_rng(n)
    y = random.random(n) < prevalence
    scores = random.normal(size=n) + 1.5 * y
    scores = scores.round(2) if ties else scores
    np.testing.assert_allclose(our_areas(y, scores), rapidstats_areas(y, scores), rtol=1e-6)

    def seconds(work, repeats=1):
        return best_time(partial(work, y, scores), 15 if n < 10**6 else repeats)

    curves, areas = seconds(our_curves, 3), seconds(our_areas, 3)
    return [
        f"{n:,}",
        f"{prevalence:.0%}",
        "yes" if ties else "no",
        f"{curves * 1000:,.1f} ms",
        f"{seconds(sklearn_curves) / curves:.0f}×",
        f"{areas * 1000:,.1f} ms",
        *(f"{seconds(other, 2) / areas:.1f}×" for other in (rapidstats_areas, polars_ds_areas)),
    ]


def main() -> None:
    sizes = (60_000, 10_000_000) if "--large" in sys.argv else (60_000,)
    headers = (
        "Scores",
        "Positives",
        "Ties",
        "Curves and areas",
        "vs scikit-learn",
        "Areas",
        "vs rapidstats",
        "vs polars-ds",
    )
    print_table(headers, (row(*case) for case in product(sizes, (0.1, 0.5), (False, True))))


if __name__ == "__main__":
    main()
