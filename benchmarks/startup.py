"""Time to import, and from the command to a working slider, against plain `jupyter lab` on the same lesson."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from benchmarks.timing import best_time, print_table
from course_lib.launcher.folder import top_up
from tests.conftest import QUIET_CHROMIUM, find_chromium
from tests.launcher.running import any_port, course, first_slider, serving

LESSON = "/lab/tree/notebooks/en/00_start_here.ipynb"
REPEATS = 3


def python_time(code: str) -> float:
    return best_time(lambda: subprocess.run([sys.executable, "-c", code], check=True), 5)


def plain_jupyterlab(folder: Path):
    """As installed, except that it asks nothing of the network."""
    top_up(folder, "en")
    options = [
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url={LESSON}",
        f"--port={any_port()}",
        "--no-browser",
        "--allow-root",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    return serving(sys.executable, "-m", "jupyterlab", *options, folder=folder)


def launch_times(browser: Browser, launch) -> tuple[float, float]:
    """Seconds until there is an address, and until lesson 00's slider shows, with a new folder and browser profile."""
    with tempfile.TemporaryDirectory() as folder, browser.new_page() as page:
        start = time.perf_counter()
        with launch(Path(folder)) as address:
            served = time.perf_counter() - start
            page.goto(address)
            first_slider(page)
            return served, time.perf_counter() - start


def main() -> None:
    ours = [python_time("import course_lib"), python_time("from course_lib import Sweep")]
    theirs = [python_time("import sklearn"), python_time("from sklearn.metrics import roc_curve")]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET_CHROMIUM)
        for times, launch in ((ours, course), (theirs, plain_jupyterlab)):
            times += map(min, zip(*(launch_times(browser, launch) for _ in range(REPEATS)), strict=True))
    names = [
        ("Import the package", "`import sklearn`"),
        ("Import the metrics", "`sklearn.metrics`"),
        ("`course` to a served address", "`jupyter lab`"),
        ("`course` to a working slider", "`jupyter lab`"),
    ]
    print_table(
        ["Wait", "Ours", "Alternative", "Its time", "Ratio"],
        (
            [wait, f"{our:.2f} s", other, f"{their:.2f} s", f"{their / our:.1f}×"]
            for (wait, other), our, their in zip(names, ours, theirs, strict=True)
        ),
    )


if __name__ == "__main__":
    main()
