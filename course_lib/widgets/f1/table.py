"""Why F1 is the harmonic mean: move precision and recall, and compare it with the ordinary mean."""

import numpy as np
from contourpy import contour_generator

from ...language import tr
from ...metrics.measures import weighted_harmonic_mean
from ..explorer import Explorer, Stepped
from ..shared.columns import packed_rates, rates, shared_words
from ..shared.slider_stops import Floats

RATES = [hundredths / 100 for hundredths in range(101)]
BETAS = [0.25, 0.5, 1.0, 2.0, 4.0]
LEVELS = [tenths / 10 for tenths in range(1, 10)]


def f_scores(beta: float) -> Floats:
    """Rows are precision and columns recall. Where both are 0 there are only errors, so the score is 0."""
    return np.nan_to_num(weighted_harmonic_mean(*np.meshgrid(RATES, RATES, indexing="ij"), beta))


def _contours(scores: Floats) -> list[list[list[float | None]]]:
    """For each level, its line as recalls and precisions, from the top edge to the right edge."""
    generator = contour_generator(RATES, RATES, scores)
    lines = (np.vstack(generator.lines(level)).astype(float) for level in LEVELS)  # type: ignore[arg-type]
    return [list(map(rates, line[np.argsort(line[:, 0] - line[:, 1])].T)) for line in lines]


class F1Explorer(Explorer):
    kind = "f1"
    state_names = ("precision", "recall", "beta")
    precision = Stepped(RATES, 0.4)
    recall = Stepped(RATES, 1.0)
    beta = Stepped(BETAS, 1.0)

    def __init__(self) -> None:
        grids = [f_scores(beta) for beta in BETAS]
        table = {
            "rates": RATES,
            "betas": BETAS,
            "levels": LEVELS,
            "arithmetic": packed_rates(np.mean(np.meshgrid(RATES, RATES), axis=0)),
            "harmonic": [packed_rates(grid) for grid in grids],
            "contours": [_contours(grid) for grid in grids],
            "words": shared_words()
            | {
                "arithmetic": tr("Arithmetic mean", "算术平均"),
                "harmonic": tr("F1, the harmonic mean", "F1（调和平均）"),
                "weighted": tr("F{beta}, weighted harmonic", "F{beta}（加权调和平均）"),
                "map": tr("Lines of equal F{beta}", "F{beta} 的等值线"),
                "drag": tr("drag the point", "可以拖动圆点"),
                "leaning": [
                    tr("β < 1: precision counts for more.", "β < 1：更看重精确率。"),
                    tr("β = 1: precision and recall count equally.", "β = 1：精确率和召回率同等重要。"),
                    tr("β > 1: recall counts for more.", "β > 1：更看重召回率。"),
                ],
            },
        }
        super().__init__(tr("Two ways to average precision and recall", "精确率和召回率的两种平均"), table)


def explore_f1() -> F1Explorer:
    """Move precision and recall, and compare their ordinary mean with F1, their harmonic mean.

    Read or set `.precision` and `.recall` (steps of 0.01) and `.beta` (0.25, 0.5, 1, 2 or 4).

    >>> explorer = cl.explore_f1()
    >>> explorer.precision, explorer.recall
    (0.4, 1.0)
    """
    return F1Explorer()
