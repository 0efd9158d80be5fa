"""The wheel on Windows Python, under Wine, in a Chinese path with a space. `.ci/windows-python` prepares it."""

import csv
import json
import os
import re
import shutil
import subprocess
import zipfile

import pytest
from playwright.sync_api import expect

from course_lib.content import ROOT
from tests.conftest import require
from tests.launcher.running import PATIENCE, any_port, first_slider

WINE = ROOT / "build" / "wine"
PYTHON = ["wine", str(WINE / "python" / "python.exe")]
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "JUPYTER", "MPL"))}
ENVIRONMENT |= {"WINEPREFIX": str(WINE / "prefix"), "WINEDEBUG": "-all", "LC_ALL": "C.UTF-8"}
ENVIRONMENT["WINEDLLOVERRIDES"] = "ucrtbase=n,b"  # NumPy needs the runtime that came with Python
WORKSHEET = "03_precision_recall_f1.ipynb"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    require(shutil.which("wine") and (WINE / "python").exists(), "needs Wine: run .ci/windows-python")
    folder = tmp_path_factory.mktemp("wine") / "我的 课程"
    folder.mkdir()
    windows(folder, "-m", "course_lib", "init", "学习", "--lang", "zh")
    yield folder
    subprocess.run(["wineserver", "--kill"], env=ENVIRONMENT, check=False)


def windows(folder, *arguments):
    # Wine's Python cannot start unless all three streams are pipes.
    run = subprocess.run([*PYTHON, *arguments], cwd=folder, env=ENVIRONMENT, input=b"", capture_output=True)
    printed = (run.stdout + run.stderr).decode("utf-8")
    assert run.returncode == 0, printed
    return printed


def course(folder, *arguments):
    printed = windows(folder, "-m", "course_lib", *arguments)
    assert not re.search(r"Warning|Traceback|\\u2713", printed), printed
    return printed


def test_it_is_windows(home):
    assert windows(home, "-c", "import sys; print(sys.platform)").strip() == "win32"


def test_check_marks_a_worksheet(home):
    printed = course(home, "check", f"学习/solutions/zh/{WORKSHEET}")
    assert "21/21" in printed
    assert "✓" in printed


def test_report_reads_a_gbk_file(home):
    rows = "标签,分数\n" + "".join(f"{label},{score}\n" for label, score in zip("10100", "98765", strict=True))
    (home / "分数 表.csv").write_text(rows, encoding="gbk")
    printed = course(home, "report", "分数 表.csv", "--json", "--html", "报告.html")
    assert json.JSONDecoder().raw_decode(printed)[0]["roc_auc"] == pytest.approx(5 / 6)
    assert (home / "报告.html").is_file()


def test_release_and_grade(home):
    (home / "名单.csv").write_text("学号,姓名\n2023001,张三\n2023002,李四\n", encoding="gbk")
    course(home, "release", "01-06", "--roster", "名单.csv", "--out", "作业 一", "--lang", "zh")
    course(home, "grade", "作业 一", "作业 一/for_students", "--out", "成绩", "--no-isolation")
    with (home / "成绩" / "grades.csv").open(encoding="utf-8-sig") as file:
        rows = [(row["name"], row["status"], row["score"]) for row in csv.DictReader(file)]
    assert rows == [("张三", "graded", "0"), ("李四", "graded", "0")]


@pytest.mark.parametrize(
    ("arguments", "written"),
    [
        ("exam 01-03 --versions 2 --out 试卷", "试卷/B-key.docx"),
        ("lecture 03 --export 课件.pptx", "课件.pptx"),
        ("lecture 03 --export 课件.pdf", "课件.pdf"),
        ("lecture 03 --save-only --dir 学习", f"学习/lectures/zh/{WORKSHEET}"),
        ("site 网站", "网站/zh/03_precision_recall_f1.html"),
    ],
)
def test_a_teachers_command_writes_its_file(home, arguments, written):
    course(home, *arguments.split(), "--lang", "zh")
    assert (home / written).stat().st_size > 5000
    assert zipfile.is_zipfile(home / written) == written.endswith("x")


def test_the_notebooks_count_as_built(home):
    assert "up to date" in course(home, "build", "--check")


def test_lessons_give_the_same_results(home):
    lessons = [f"学习/notebooks/zh/{path.name}" for path in sorted(home.glob("学习/notebooks/zh/*.ipynb"))]
    shutil.copy(ROOT / "conftest.py", home)
    chosen = [lesson for lesson in lessons if re.search(r"/(01|04|11)_", lesson)]
    assert " passed" in windows(home, "-m", "pytest", "--nbval", "--nbval-current-env", "-q", *chosen)


def test_a_slider_moves_in_jupyterlab(home, page):
    command = [*PYTHON, "-m", "course_lib", "--dir", "学习", "--no-browser", "--port", str(any_port())]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=home, env=ENVIRONMENT, encoding="utf-8", **pipes) as server:
        try:
            addresses = (re.search(r"(http://\S+?)/lab\S*(token=\w+)", line) for line in server.stdout)
            root, token = next(filter(None, addresses)).groups()
            page.goto(f"{root}/lab/tree/notebooks/zh/00_start_here.ipynb?{token}")
            first_slider(page)
            explorer = page.locator(".cx[data-live=true]").first
            explorer.wait_for(timeout=PATIENCE)
            before = explorer.get_attribute("data-threshold")
            explorer.locator("input[type=range]").first.press("ArrowRight")
            expect(explorer).not_to_have_attribute("data-threshold", before)
            page.goto("about:blank")
        finally:
            subprocess.run(["wineserver", "--kill"], env=ENVIRONMENT, check=False)
