"""Every benchmark in one go, each in a process of its own."""

import subprocess
import sys

RUNS = ("explorers", "lessons", "sweep --large", "checks", "uncertainty", "report", "startup", "site", "grading")

for run in RUNS:
    name, *flags = run.split()
    print(f"\n## {name}", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *flags], check=True)
