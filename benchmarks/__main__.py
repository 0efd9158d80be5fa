"""Every timing in one go, each in a process of its own. `coverage` and `report_coverage` are simulations, run apart."""

import subprocess
import sys

RUNS = (
    *("install", "startup", "explorers", "lessons", "practice", "checks"),
    *("sweep --large", "uncertainty", "report", "export", "site", "exams", "grading"),
)

for run in RUNS:
    name, *flags = run.split()
    print(f"\n## {name}", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *flags], check=True)
