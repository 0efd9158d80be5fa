"""The bootstrap against a scikit-learn loop and rapidstats, and how the intervals without resampling grow."""

from functools import partial

import numpy as np
import rapidstats
from sklearn.metrics import average_precision_score, roc_auc_score

import course_lib as cl

from .timing import best_time, print_table

ROUNDS = 1000


def _loop(metric, y_true, scores):
    rng = np.random.default_rng(0)
    draws = (rng.integers(len(y_true), size=len(y_true)) for _ in range(ROUNDS))
    return np.quantile([metric(y_true[rows], scores[rows]) for rows in draws], [0.025, 0.975])


def _bootstrap_rows():
    data = cl.datasets.mnist5()
    for measure, metric in (("roc_auc", roc_auc_score), ("average_precision", average_precision_score)):
        ours = best_time(partial(cl.bootstrap, data.y_true, data.scores, measure, rounds=ROUNDS))
        rapid = getattr(rapidstats.Bootstrap(iterations=ROUNDS, seed=0), measure)
        others = {
            "scikit-learn loop": partial(_loop, metric, data.y_true, data.scores),
            "rapidstats": partial(rapid, data.y_true, data.scores),
        }
        for name, work in others.items():
            theirs = best_time(work, repeats=1)
            yield measure, f"{ours:.2f} s", name, f"{theirs:.2f} s", f"{theirs / ours:.1f}×"


def _formula_rows():
    rng = np.random.default_rng(0)
    for n in (10_000, 100_000, 1_000_000, 10_000_000):
        y_true = rng.random(n) < 0.1
        a, b = rng.normal(size=(2, n)) + y_true
        works = (
            partial(cl.auc_interval, y_true, a),
            partial(cl.average_precision_interval, y_true, a),
            partial(cl.compare_auc, y_true, a, b),
        )
        yield f"{n:,}", *(f"{best_time(work, repeats=2):.3f} s" for work in works)


def main() -> None:
    print_table([f"{ROUNDS:,} rounds on MNIST-5", "Ours", "Alternative", "Its time", "Speed-up"], _bootstrap_rows())
    print_table(["Rows", "auc_interval", "average_precision_interval", "compare_auc"], _formula_rows())


if __name__ == "__main__":
    main()
