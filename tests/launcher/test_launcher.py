import re
import shutil
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from course_lib.content import ROOT
from tests.launcher.running import PATIENCE, course, first_slider


@pytest.mark.parametrize(("language", "run_menu"), [("en", "Run"), ("zh", "运行")])
def test_course_opens_lesson_00_with_a_working_slider(page, tmp_path, language, run_menu):
    with course(tmp_path / "我的 课程", "--lang", language) as address, page:
        url = urlsplit(address)
        assert url.hostname in ("localhost", "127.0.0.1")
        assert page.request.get(f"http://{url.netloc}/api/contents").status == 403

        page.goto(address)
        page.locator(".course-next").click(timeout=PATIENCE)
        explorer = first_slider(page)
        before = explorer.get_attribute("data-threshold")
        explorer.locator("input[type=range]").press("Home")
        expect(explorer).not_to_have_attribute("data-threshold", before)
        expect(explorer).to_contain_text(re.compile(r"FP\s*80"))

        menus = page.locator(".lm-MenuBar-itemLabel").all_text_contents()
        assert run_menu in menus and "Nbgrader" not in menus
        assert page.locator(".jp-Dialog, .Toastify__toast, [data-command^='deck:']").count() == 0

        page.locator(".jp-Notebook a[href*='glossary.md']").first.dispatch_event("click")
        expect(page.locator(".jp-MarkdownViewer table").first).to_be_visible(timeout=30_000)


def test_a_wheel_works_from_any_folder(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    installed = tmp_path / "installed"
    shutil.unpack_archive(next(tmp_path.glob("*.whl")), installed, "zip")

    lecture = [sys.executable, "-m", "course_lib", "lecture", "01", "--save-only", "--dir", tmp_path / "mine"]
    (installed / "course_lib/_content/handbook/en/marker.md").touch()
    subprocess.run(lecture, cwd=installed, check=True, capture_output=True)
    for name in (
        "handbook/en/marker.md",
        "exercises/en/01_find_the_girls.ipynb",
        "lectures/en/01_find_the_girls.ipynb",
    ):
        assert (tmp_path / "mine" / name).is_file()
    for name in ("launcher/labextensions/course-presenter/static/entry.js", "site/static/katex/LICENSE"):
        assert (installed / "course_lib" / name).is_file()


def test_starting_imports_nothing_heavy():
    probe = "import sys, course_lib.cli as cli; cli._parser(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", probe], check=True, capture_output=True, text=True).stdout.split()
    assert {"numpy", "matplotlib", "sklearn", "nbformat", "jupyterlab", "polars"}.isdisjoint(loaded)
