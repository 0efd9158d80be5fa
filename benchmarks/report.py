"""`course report` from a cold start, against pandas and scikit-learn computing the same figures. Needs Unix.

The other side is spared the intervals, which scikit-learn does not have. Give numbers of rows to run only those.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from .timing import print_table

SIZES = (100, 1_000_000, 10_000_000)
WRITE = """
import sys, numpy as np, polars as pl
rng, n = np.random.default_rng(0), int(sys.argv[2])
labels = (rng.random(n) < (0.1 if n > 1000 else 0.4)).astype(int)
probabilities = lambda gap: 1 / (1 + np.exp(3 - rng.normal(gap * labels)))
columns = {"label": labels, "score": probabilities(2)}
if sys.argv[3] == "two":
    columns |= {"other": probabilities(1.8), "site": rng.integers(5, size=n)}
pl.DataFrame(columns).write_csv(sys.argv[1])
"""
OURS = "import sys; from course_lib.cli import main; sys.exit(main())"
OURS_FRAME = """
import sys, pandas, course_lib as cl
print(cl.report(pandas.read_csv(sys.argv[1])))
"""
THEIRS_START = """
import sys, numpy as np, pandas
from sklearn import metrics
from sklearn.calibration import calibration_curve
from sklearn.model_selection import train_test_split
table = pandas.read_csv(sys.argv[1])
def areas(rows, score):
    print(metrics.roc_auc_score(rows.label, rows[score]), metrics.average_precision_score(rows.label, rows[score]))
def counts(rows, score, threshold):
    print(metrics.confusion_matrix(rows.label, rows[score] >= threshold))
def calibration(score):
    print(metrics.brier_score_loss(table.label, table[score]))
    print(calibration_curve(table.label, table[score], n_bins=10, strategy="quantile"))
"""
THEIRS_ONE = """
areas(table, "score")
calibration("score")
choosing, checking = train_test_split(table, test_size=0.5, stratify=table.label, random_state=0)
precision, recall, thresholds = metrics.precision_recall_curve(choosing.label, choosing.score)
precision, recall = precision[:-1], recall[:-1]
cost = recall * (1 - precision) / precision.clip(1e-12) + 5 * (1 - recall)
for best in ((precision >= 0.9).argmax(), (recall >= 0.9).sum() - 1, cost.argmin()):
    counts(checking, "score", thresholds[best])
"""
THEIRS_TWO = """
for score in ("score", "other"):
    areas(table, score)
    calibration(score)
    threshold = table[score].quantile(0.9)
    counts(table, score, threshold)
    for _, rows in table.groupby("site"):
        areas(rows, score)
        counts(rows, score, threshold)
"""
TWO_MODELS = ("--score", "score", "--score", "other", "--top", "10%", "--by", "site")


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_bytes: int

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s ({self.cpu_seconds:.2f} s CPU), {self.peak_bytes / 1e6:,.0f} MB"


def _run(*arguments: object) -> Run:
    """Run Python with these arguments."""
    start = time.perf_counter()
    command = [sys.executable, "-c", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"Failed: {command}")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Run(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, peak)


def _best(n: int, *arguments: object) -> Run:
    """The quickest of a few runs, or the only one at the largest size."""
    return min(_run(*arguments) for _ in range(3 if n < SIZES[-1] else 1))


def _row(n: int, job: str, ours: Run, theirs: Run) -> list[object]:
    return [f"{n:,}", job, ours, theirs, f"{theirs.seconds / ours.seconds:.1f}"]


def _rows(folder: Path, sizes: tuple[int, ...]):
    file = folder / "scores.csv"
    for n in sizes:
        _run(WRITE, file, n, "one")
        theirs = _best(n, THEIRS_START + THEIRS_ONE, file)
        yield _row(n, "One model", _best(n, OURS, "report", file), theirs)
        yield _row(n, "The same, with --html", _best(n, OURS, "report", file, "--html", folder / "report.html"), theirs)
        yield _row(n, "The same, from pandas", _best(n, OURS_FRAME, file), theirs)
        _run(WRITE, file, n, "two")
        ours = _best(n, OURS, "report", file, *TWO_MODELS)
        yield _row(n, "Two models, a budget, five groups", ours, _best(n, THEIRS_START + THEIRS_TWO, file))


def main(sizes: tuple[int, ...] = SIZES) -> None:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # both sides run from compiled files, as they do once installed
    with tempfile.TemporaryDirectory() as folder:
        print_table(["Rows", "Job", "Report", "pandas + scikit-learn", "Times as fast"], _rows(Path(folder), sizes))


if __name__ == "__main__":
    main(tuple(map(int, sys.argv[1:])) or SIZES)
