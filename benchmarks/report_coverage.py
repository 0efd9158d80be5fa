"""How often each interval on a report holds the truth, with thresholds and bins chosen from the data as usual.

The truth is the same figure on a population of a million rows. Give a number to change the test sets a case.
"""

import math
import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import polars as pl

import course_lib as cl
from course_lib.metrics.calibration import brier_score

from .timing import print_table

AREAS = ("roc_auc", "average_precision")
RATES = ("precision", "recall", "specificity")
OPTIONS = {"threshold": 0.2, "top": "10%", "precision": 0.7, "recall": 0.9, "specificity": 0.95}


class Case(NamedTuple):
    rows: int
    prevalence: float
    gap: float  # between the classes' mean scores, in standard deviations
    cluster_size: int = 1
    decimals: int = 15  # few make ties
    fixed_classes: bool = False  # as in a study that recruits so many of each

    def __str__(self) -> str:
        clusters = f", {self.cluster_size} a cluster" * (self.cluster_size > 1)
        notes = ", ties" * (self.decimals < 15) + ", fixed classes" * self.fixed_classes
        return f"{self.rows:,} rows{clusters}, {self.prevalence:.0%}, gap {self.gap}{notes}"


CASES = (
    Case(100, 0.5, 1),
    Case(300, 0.2, 3),
    Case(600, 0.5, 2, fixed_classes=True),
    Case(1500, 0.03, 0.4),
    Case(1000, 0.1, 2, decimals=1),
    Case(5000, 0.01, 2),
    Case(400, 0.4, 1.5, cluster_size=5),
    Case(3000, 0.1, 2.5, cluster_size=6),
)


def draw(case: Case, rows: int, rng: np.random.RandomState) -> pl.DataFrame:
    """Two models' probabilities. A cluster's rows share their label, their group and most of their noise."""
    patient = np.arange(rows) // case.cluster_size
    patients = patient[-1] + 1
    lots = np.arange(patients) / patients if case.fixed_classes else rng.random(patients)
    y = (lots < case.prevalence)[patient]
    noise = 0.8 * rng.normal(size=patients)[patient] + 0.6 * rng.normal(size=rows)

    def probabilities(gap: float, noise: Any) -> Any:
        log_odds = gap * (gap * y + noise - gap / 2) + math.log(case.prevalence / (1 - case.prevalence))
        return (1 / (1 + np.exp(-log_odds))).round(case.decimals)

    a = probabilities(case.gap, noise)
    b = probabilities(0.8 * case.gap, 0.8 * noise + 0.6 * rng.normal(size=rows))
    return pl.DataFrame(
        {"label": y, "a": a, "b": b, "patient": patient, "site": rng.randint(2, size=patients)[patient]}
    )


class Truth:
    def __init__(self, case: Case, rows: int) -> None:
        population = draw(case._replace(cluster_size=1), rows, np.random.RandomState(1))
        self.a, self.b = (cl.Sweep(population["label"], population[score]) for score in "ab")
        self.brier = brier_score(self.a)

    def beside(self, found: dict[str, Any]) -> Iterator[tuple[str, Any, float]]:
        """Each kind of interval in a report's JSON, its ends, and the true value."""
        for area in AREAS:
            true = getattr(self.a, area)
            yield area, found[f"{area}_interval"], true
            yield f"{area}, difference", found["difference"][f"{area}_interval"], true - getattr(self.b, area)
            for group in found["groups"]:
                yield f"{area}, group", group[f"{area}_interval"], true
        outcomes = [("in use", found["in_use"]), ("budget", found["budget"])]
        outcomes += [(f"{next(iter(c['target']))} target", c["held_out"]) for c in found["candidates"]]
        outcomes += [("group", group["at_threshold"]) for group in found["groups"]]
        for name, outcome in outcomes:
            if outcome:
                counts = self.a.at(float(outcome["threshold"]))
                yield from ((f"{rate}, {name}", outcome[f"{rate}_interval"], getattr(counts, rate)) for rate in RATES)
        yield "brier", found["calibration"]["brier_interval"], self.brier
        yield "prevalence", found["calibration"]["observed_interval"], self.a.positives / self.a.n
        bins = found["calibration"]["bins"]
        edges = [-math.inf, *(own["lowest_score"] for own in bins[1:]), math.inf]
        for own, (low, high) in zip(bins, pairwise(map(self.a.at, edges)), strict=True):
            positives, negatives = low.tp - high.tp, low.fp - high.fp
            yield "calibration bin", own["observed_interval"], positives / max(positives + negatives, 1)


def coverage(case: Case, test_sets: int, population: int = 1_000_000) -> dict[str, float]:
    truth, rng, held = Truth(case, population), np.random.RandomState(0), defaultdict(list)
    cluster = "patient" if case.cluster_size > 1 else None
    for _ in range(test_sets):
        table = draw(case, case.rows, rng)
        found = cl.report(table, score=["a", "b"], by="site", cluster=cluster, fp_cost=1, fn_cost=5, **OPTIONS)
        for kind, ends, true in truth.beside(found.to_dict()):
            if ends:
                held[kind].append(ends[0] <= true <= ends[1])
    return {kind: float(np.mean(hits)) for kind, hits in held.items()}


def main(test_sets: int = 1000) -> None:
    results = [coverage(case, test_sets) for case in CASES]
    rows = (
        [kind, *(f"{result[kind]:.1%}" if kind in result else "undefined" for result in results)] for kind in results[0]
    )
    print_table(["Interval", *map(str, CASES)], rows)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
