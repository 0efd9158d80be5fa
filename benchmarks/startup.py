"""Time to import, and from the command to a working explorer on a second start, against `jupyter lab` with Run All."""

import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat
from playwright.sync_api import Page, expect, sync_playwright

from benchmarks.timing import best_time, print_table
from course_lib.content import numbered
from course_lib.launcher.folder import top_up
from course_lib.launcher.lab import SERVER_OPTIONS, UNUSED_SERVER_EXTENSIONS
from course_lib.learner.progress import Progress
from tests.conftest import QUIET_CHROMIUM, find_chromium
from tests.launcher.running import PATIENCE, any_port, serving

REPEATS = {"00": 3, "04": 1}  # lesson 04 trains a model before its explorer
LEARNERS_EXTENSIONS = ("@jupyter-widgets", "anywidget", "course-explorers", "jupyterlab_pygments")


def python_time(code: str) -> float:
    return best_time(lambda: subprocess.run([sys.executable, "-c", code], check=True), 3)


def stop_at_explorer(folder: Path, number: str) -> str:
    """Leave the folder as if the learner had stopped at this lesson's explorer. Gives the lesson's path."""
    path = numbered(folder / "notebooks" / "en", number)
    above = "\n".join(cell.source for cell in nbformat.read(path, 4).cells).partition("cl.explore(")[0]
    lesson = path.relative_to(folder).as_posix()
    Progress(folder).record_place(lesson, re.findall(r"^#{2,3} (.+)", above, re.MULTILINE)[-1])
    return lesson


def course_command(folder: Path, _lesson: str) -> list[object]:
    return ["course_lib", "--dir", folder]


def plain_command(folder: Path, lesson: str) -> list[object]:
    """Without the home page, and without the extensions that only the tests install, which would slow it."""
    installed = Path(sys.prefix, "share", "jupyter", "labextensions")
    for name in LEARNERS_EXTENSIONS:
        if not (folder / ".extensions" / name).exists():
            shutil.copytree(installed / name, folder / ".extensions" / name)
    options = {name: value for name, value in SERVER_OPTIONS.items() if name.startswith("LabApp.")}  # no network
    options |= {
        "ServerApp.root_dir": folder,
        "LabApp.default_url": f"/lab/tree/{lesson}",
        "LabApp.labextensions_path": folder / ".extensions",
        "LabApp.workspaces_dir": folder / ".tabs" / Path(lesson).stem,
    }
    off = ("course_lib.launcher.jupyter", *UNUSED_SERVER_EXTENSIONS)
    return [
        "jupyterlab",
        "--allow-root",
        *(f"--{name}={value}" for name, value in options.items()),
        *(f"--ServerApp.jpserver_extensions={name}=False" for name in off),
    ]


def continue_from_home(page: Page):
    page.locator(".course-next").click()
    return page.locator("[data-threshold]").first


def run_all(page: Page):
    page.get_by_text("| Idle").wait_for()
    page.locator(".lm-MenuBar-itemLabel", has_text="Run").click()
    page.locator(".lm-Menu [data-command='runmenu:run-all']").click()
    return page.locator("[data-threshold][data-live=true]").first


def start_times(context, command: list[object], reach_explorer, folder: Path) -> tuple[float, float]:
    """Seconds until there is an address, and until a key has moved the explorer's threshold."""
    with context.new_page() as page:
        start = time.perf_counter()
        with serving(sys.executable, "-m", *command, folder=folder) as address:
            served = time.perf_counter() - start
            page.goto(address)
            explorer = reach_explorer(page)
            before = explorer.get_attribute("data-threshold")
            explorer.locator("input[type=range]").press("Home")
            expect(explorer).not_to_have_attribute("data-threshold", before, timeout=PATIENCE)
            return served, time.perf_counter() - start


def second_start_times(browser, make_command, reach_explorer) -> list[float]:
    """To an address, then to each lesson's explorer. An untimed first start fills the browser's cache."""
    with tempfile.TemporaryDirectory() as name, browser.new_context() as context:
        context.set_default_timeout(PATIENCE)
        folder, port = Path(name), any_port()
        top_up(folder, "en")

        def start(number: str) -> tuple[float, float]:
            command = [*make_command(folder, stop_at_explorer(folder, number)), "--no-browser", "--port", port]
            return start_times(context, command, reach_explorer, folder)

        start("00")
        lessons = [[start(number) for _ in range(repeats)] for number, repeats in REPEATS.items()]
    return [min(served for served, _ in lessons[0]), *(min(moved for _, moved in runs) for runs in lessons)]


def main() -> None:
    ours = [python_time("import course_lib"), python_time("from course_lib import Sweep")]
    theirs = [python_time("import sklearn"), python_time("from sklearn.metrics import roc_curve")]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET_CHROMIUM)
        ours += second_start_times(browser, course_command, continue_from_home)
        theirs += second_start_times(browser, plain_command, run_all)
    names = [
        ("Import the package", "`import sklearn`"),
        ("Import the metrics", "`sklearn.metrics`"),
        ("`course` to a served address", "`jupyter lab`"),
        *((f"`course` to lesson {number}'s explorer", "`jupyter lab`, Run All") for number in REPEATS),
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
