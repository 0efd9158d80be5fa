"""How often each default interval holds the true value, over a grid of made-up populations.

    python -m benchmarks.coverage [--effort 1] [--seed 0] [PART ...]

Every cell is simulated once. With so many cells, the lowest result is mostly bad luck, so the lowest few are
simulated again on new test sets and more of them, and the table shows that second result.
"""

import argparse
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np
from scipy.special import ndtr, ndtri
from scipy.stats import binom

import course_lib as cl
from course_lib.errors import InputError
from course_lib.metrics.area_intervals import area_interval
from course_lib.metrics.comparison import difference_interval
from course_lib.metrics.influence import AREAS
from course_lib.metrics.intervals import Interval, mean_interval
from course_lib.metrics.resampling import THRESHOLD_MEASURES

from .populations import SHAPES, Model, correlated, draw_patients, draw_rows
from .timing import print_table

POSITIVES = (10, 30, 200, 5000)
PREVALENCES = (0.01, 0.1, 0.5)
AUCS = (0.6, 0.8, 0.9, 0.99)
ROUNDS = 400  # fewer than the default, which makes the ends noisier and the coverage a little lower
RETRIED = 2


@dataclass(frozen=True)
class Cell:
    """One population and size. With `patients`, `positives` counts patients, who have 3 rows on average."""

    positives: int
    prevalence: float
    auc: float
    shape: str
    patients: str = ""

    def __str__(self) -> str:
        return f"{self.positives}, {self.prevalence:.0%}, {self.auc}, {self.shape} {self.patients}".strip()

    @property
    def rows(self) -> int:
        return round(self.positives / self.prevalence)


@cache
def models(auc: float, shape: str) -> dict[str, tuple[Model, float]]:
    """Model A and its rivals, each with the correlation between its noise and A's."""
    spread, levels = SHAPES[shape]
    return {
        "a": (Model(auc, spread, levels), 1),
        "as good": (Model(auc, 1 / spread, levels), 0.9 if spread != 1 else 0.5),
        "worse": (Model(float(ndtr(0.7 * ndtri(auc))), spread, levels), 0.9),
    }


@cache
def true_value(auc: float, shape: str, prevalence: float, measure: str, rival: str | None) -> float:
    a = models(auc, shape)["a"][0]
    if rival is None:
        return a.truth(measure, prevalence)
    return a.truth(measure, prevalence) - models(auc, shape)[rival][0].truth(measure, prevalence)


class Trial:
    """One test set from a cell. Scores are moved so that every model's threshold is 0."""

    def __init__(self, cell: Cell, rng: np.random.Generator) -> None:
        self.cell, self.seed = cell, int(rng.integers(2**32))
        if cell.patients:
            drawn = draw_patients(rng, cell.rows, cell.prevalence, one_label=cell.patients == "(one label)")
        else:
            drawn = draw_rows(rng, cell.rows, cell.prevalence)
        self.y, self._noise, self.cluster = drawn
        self._sweeps: dict[str, cl.Sweep] = {}

    def sweep(self, name: str = "a") -> cl.Sweep:
        if name not in self._sweeps:
            model, correlation = models(self.cell.auc, self.cell.shape)[name]
            scores = model.scores(self.y, correlated(self._noise, correlation)) - model.threshold
            self._sweeps[name] = cl.Sweep(self.y, scores)
        return self._sweeps[name]

    def holds(self, interval: Interval, measure: str, rival: str | None = None) -> bool:
        truth = true_value(self.cell.auc, self.cell.shape, self.cell.prevalence, measure, rival)
        return interval.low <= truth <= interval.high


Check = Callable[[Trial], bool]


def area(measure: str) -> Check:
    return lambda t: t.holds(area_interval(t.sweep(), measure, cluster=t.cluster), measure)


def difference(measure: str, rival: str) -> Check:
    return lambda t: t.holds(difference_interval(t.sweep(), t.sweep(rival), measure, cluster=t.cluster), measure, rival)


def bootstrap(measure: str, rival: str | None = None, *, stratified: bool = False) -> Check:
    def check(t: Trial) -> bool:
        interval = cl.bootstrap(
            t.y,
            t.sweep().scores,
            measure,
            threshold=None if measure in AREAS else 0,
            minus=t.sweep(rival).scores if rival else None,
            rounds=ROUNDS,
            seed=t.seed,
            stratified=stratified,
        )
        return t.holds(interval, measure, rival)

    return check


def share(measure: str) -> Check:
    def check(t: Trial) -> bool:
        picked = t.sweep().scores >= 0
        hits, among = {"precision": (t.y, picked), "recall": (picked, t.y), "specificity": (~picked, ~t.y)}[measure]
        return t.holds(mean_interval(hits[among], cluster=None if t.cluster is None else t.cluster[among]), measure)

    return check


def brier(t: Trial) -> bool:
    model = models(t.cell.auc, t.cell.shape)["a"][0]
    probabilities = model.probabilities(t.sweep().scores + model.threshold, t.cell.prevalence)
    return t.holds(mean_interval((probabilities - t.y) ** 2, cluster=t.cluster), "brier")


def delong(t: Trial) -> bool:
    return t.holds(cl.auc_interval(t.y, t.sweep().scores, method="delong"), "roc_auc")


def no_false_alarm(method: str) -> Check:
    def check(t: Trial) -> bool:
        result = cl.compare_auc(t.y, t.sweep().scores, t.sweep("as good").scores, cluster=t.cluster, method=method)
        return result.p_value >= 0.05

    return check


@dataclass(frozen=True)
class Part:
    """Checks that share their test sets. A cell gets `trials` of them, or fewer once it has over `full_rows` rows."""

    checks: dict[str, Check]
    cells: list[Cell]
    trials: int
    full_rows: int

    def trials_for(self, cell: Cell, effort: float) -> int:
        return max(1, round(effort * self.trials * min(1, self.full_rows / cell.rows) ** 0.7))


ONE_MODEL = {"AUC": area("roc_auc"), "Average precision": area("average_precision"), "Brier score": brier}
TWO_MODELS = {
    "`compare_auc`: no false alarm": no_false_alarm("score"),
    "AUC, A − B": difference("roc_auc", "worse"),
    "Average precision, A − B": difference("average_precision", "worse"),
    "Average precision, A − B, equal AUCs": difference("average_precision", "as good"),
}
SHARES = {measure.capitalize(): share(measure) for measure in ("precision", "recall", "specificity")}
TEXTBOOK = {"DeLong's interval": delong, "DeLong's test: no false alarm": no_false_alarm("delong")}
BOOTSTRAP = {
    f"`bootstrap`: {measure}{', A − B' if rival else ''}": bootstrap(measure, rival)
    for rival in (None, "worse")
    for measure in AREAS + THRESHOLD_MEASURES
}
GRID = [Cell(*values) for values in product(POSITIVES, PREVALENCES, AUCS, SHAPES)]
PATIENTS = [
    Cell(*values) for values in product((10, 30, 200), (0.1, 0.5), (0.6, 0.9, 0.99), SHAPES, ("(one label)", "(mixed)"))
]
PARTS = {
    "one": Part(ONE_MODEL, GRID, 300, 2000),
    "two": Part(TWO_MODELS, GRID, 100, 1000),
    "patients": Part(ONE_MODEL | SHARES | TWO_MODELS, PATIENTS, 60, 400),
    "bootstrap": Part(BOOTSTRAP, GRID, 20, 300),
    "textbook": Part(
        TEXTBOOK | {"Stratified bootstrap: precision": bootstrap("precision", stratified=True)}, GRID, 40, 1000
    ),
}


def simulate(checks: dict[str, Check], cell: Cell, trials: int, rng: np.random.Generator) -> dict[str, list[bool]]:
    """For each check, whether each interval held the truth. A refusal leaves no entry."""
    results: dict[str, list[bool]] = {name: [] for name in checks}
    for _ in range(trials):
        trial = Trial(cell, rng)
        for name, check in checks.items():
            try:
                results[name].append(check(trial))
            except InputError:
                continue
    return results


def _rate(held: list[bool]) -> str:
    rate = np.mean(held)
    return f"{100 * rate:.1f} ± {100 * np.sqrt(max(rate * (1 - rate), 1 / len(held)) / len(held)):.1f}"


def _rows(part: Part, effort: float, rng: np.random.Generator) -> Iterator[list[object]]:
    results = {cell: simulate(part.checks, cell, part.trials_for(cell, effort), rng) for cell in part.cells}
    asked = sum(part.trials_for(cell, effort) for cell in part.cells)
    for name, check in part.checks.items():
        held = {cell: results[cell][name] for cell in part.cells}
        by_size: dict[int, list[bool]] = defaultdict(list)
        for cell in part.cells:
            by_size[cell.positives] += held[cell]
        # The cells whose misses are hardest to put down to chance, among those small enough to try many more times.
        small = [cell for cell in part.cells if cell.rows <= 20_000]
        suspects = sorted(small, key=lambda cell: binom.cdf(sum(held[cell]), len(held[cell]), 0.95))[:RETRIED]
        again = {cell: simulate({name: check}, cell, round(400 * effort), rng)[name] for cell in suspects}
        lowest = min(again, key=lambda cell: np.mean(again[cell]))
        refused = 1 - sum(map(len, held.values())) / asked
        rates = [_rate(by_size[size]) if size in by_size else "" for size in POSITIVES]
        yield [name, *rates, _rate(again[lowest]), lowest, f"{refused:.1%}"]


def lowest_share_coverage(total: int, method: str) -> float:
    """Exact, over every true share: the coverage is lowest just outside an end of some interval."""
    intervals = [cl.share_interval(hits / total, total, method=method) for hits in range(total + 1)]
    lows, highs = np.array([[interval.low, interval.high] for interval in intervals]).T
    truths = np.r_[lows[1:] - 1e-12, highs[:-1] + 1e-12]
    fewest, most = np.searchsorted(highs, truths), np.searchsorted(lows, truths, side="right") - 1
    return float((binom.cdf(most, total, truths) - binom.cdf(fewest - 1, total, truths)).min())


def width_ratios(cell: Cell, trials: int, rng: np.random.Generator) -> list[float]:
    """The default AUC interval's width over DeLong's, for each test set."""
    ratios = []
    for _ in range(trials):
        y = np.arange(cell.rows) < cell.positives
        scores = models(cell.auc, cell.shape)["a"][0].scores(y, rng.normal(size=len(y)))
        ours, textbook = cl.auc_interval(y, scores), cl.auc_interval(y, scores, method="delong")
        ratios.append((ours.high - ours.low) / (textbook.high - textbook.low))
    return ratios


def _print_shares_and_widths(rng: np.random.Generator) -> None:
    totals = [*range(1, 201), 500, 1000, 5000]
    lowest = {
        method: min(lowest_share_coverage(total, method) for total in totals) for method in ("corrected", "wilson")
    }
    print_table(["`share_interval`", "Lowest coverage"], ([method, f"{rate:.1%}"] for method, rate in lowest.items()))
    rows = []
    for positives, trials in ((200, 30), (5000, 1)):
        ratios = [width_ratios(cell, trials, rng) for cell in GRID if cell.positives == positives and cell.auc <= 0.9]
        rows.append(
            [positives, f"{np.mean(ratios):.3f}", f"{np.mean(ratios, axis=1).max():.3f}", f"{np.max(ratios):.3f}"]
        )
    print_table(["Positives", "Mean width over DeLong's", "Widest cell", "Widest test set"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=[*PARTS, "shares"], help=f"any of: {', '.join(PARTS)}, shares")
    parser.add_argument("--effort", type=float, default=1, help="multiplies the number of test sets")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    for name in arguments.parts:
        rng = np.random.default_rng(arguments.seed)
        if name == "shares":
            _print_shares_and_widths(rng)
        else:
            headers = [name, *map(str, POSITIVES), "Lowest cell", "Which", "Refused"]
            print_table(headers, _rows(PARTS[name], arguments.effort, rng))


if __name__ == "__main__":
    main()
