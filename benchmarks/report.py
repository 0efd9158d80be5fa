"""`course report` from a cold start, against pandas and scikit-learn computing the two areas alone. Needs Unix."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from .timing import print_table

WRITE = """
import sys, numpy as np, polars as pl
rng = np.random.default_rng(0)
labels = (rng.random(int(sys.argv[2])) < 0.1).astype(int)
pl.DataFrame({"label": labels, "score": rng.normal(2 * labels)}).write_csv(sys.argv[1])
"""
OURS = "import sys; from course_lib.cli import main; sys.exit(main())"
THEIRS = """
import sys, pandas
from sklearn.metrics import average_precision_score, roc_auc_score
table = pandas.read_csv(sys.argv[1])
print(roc_auc_score(table.label, table.score), average_precision_score(table.label, table.score))
"""


def _run(*arguments: object) -> str:
    """Run Python with these arguments, and give its time and peak memory."""
    start = time.perf_counter()
    command = [sys.executable, "-c", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"Failed: {command}")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return f"{time.perf_counter() - start:.2f} s, {peak / 1e6:,.0f} MB"


def _rows(folder: Path):
    file = folder / "scores.csv"
    for n in (100, 1_000_000, 10_000_000):
        _run(WRITE, file, n)
        report = OURS, "report", file
        yield f"{n:,}", _run(*report), _run(*report, "--html", folder / "report.html"), _run(THEIRS, file)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        print_table(["Rows", "course report", "With --html", "pandas + scikit-learn, areas only"], _rows(Path(folder)))


if __name__ == "__main__":
    main()
