"""The first install, from empty caches, against pip installing a plain Jupyter with scikit-learn."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from course_lib.content import ROOT

from .timing import print_table

PLAIN = ["jupyterlab", "scikit-learn", "matplotlib", "ipywidgets"]


def measured(commands: list[list[object]], folder: Path) -> tuple[float, float]:
    """Seconds, and the megabytes of the environment."""
    environment = {name: value for name, value in os.environ.items() if name not in ("CI", "PYTHONPATH")}
    environment |= {"PIP_CACHE_DIR": str(folder / "cache"), "UV_CACHE_DIR": str(folder / "cache")}
    started = time.perf_counter()
    for command in commands:
        subprocess.run(list(map(str, command)), cwd=folder, env=environment, check=True, capture_output=True)
    seconds = time.perf_counter() - started
    return seconds, sum(path.lstat().st_size for path in (folder / ".venv").rglob("*") if path.is_file()) / 1e6


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        course = Path(scratch, "course")
        subprocess.run(["git", "clone", "--quiet", ROOT, course], check=True)
        ours, our_size = measured([[sys.executable, "start.py", "--help"]], course)
        python = Path(scratch, ".venv", "Scripts" if os.name == "nt" else "bin", "python")
        steps = [[sys.executable, "-m", "venv", ".venv"], [python, "-m", "pip", "install", *PLAIN]]
        theirs, their_size = measured(steps, Path(scratch))
    print_table(
        ["A new environment, with", "Seconds", "MB", "Times as fast"],
        [
            ["`python start.py`", f"{ours:.1f}", f"{our_size:.0f}", f"{theirs / ours:.1f}"],
            [f"`pip install {' '.join(PLAIN)}`", f"{theirs:.1f}", f"{their_size:.0f}", "1"],
        ],
    )


if __name__ == "__main__":
    main()
