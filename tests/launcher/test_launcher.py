import re
import shutil
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from course_lib.content import ROOT
from course_lib.launcher.folder import top_up
from tests.jupyterlab import jupyterlab
from tests.launcher.running import PATIENCE, course, first_slider


@pytest.mark.parametrize(("language", "run_menu"), [("en", "Run"), ("zh", "运行")])
def test_the_home_page_leads_to_lesson_00_with_a_working_slider(page, tmp_path, language, run_menu):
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


@pytest.mark.parametrize("is_course", [True, False])
def test_plain_jupyterlab_has_the_home_page_only_in_a_course_folder(page, tmp_path, is_course):
    if is_course:
        top_up(tmp_path, "zh")
    with jupyterlab(tmp_path) as lab, page:
        assert page.request.post(f"{lab.url}course-home/overview", data={"answers": []}).status in (403, 404)
        page.goto(f"{lab.url}lab?token={lab.token}")
        if is_course:
            expect(page.locator(".course-next")).to_contain_text("开始：第 00 课", timeout=PATIENCE)
            assert "运行" in page.locator(".lm-MenuBar-itemLabel").all_text_contents()
        else:
            page.locator(".jp-Launcher").wait_for(timeout=PATIENCE)
            assert not page.locator("#course-home").count() and not list(tmp_path.iterdir())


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
    assert next(installed.glob("*.data/data/share/jupyter/labextensions/course-home/static/entry.js"))
    assert next(installed.glob("*.data/data/etc/jupyter/jupyter_server_config.d/course-home.json"))
    for name in ("launcher/labextensions/course-presenter/static/entry.js", "site/static/katex/LICENSE"):
        assert (installed / "course_lib" / name).is_file()


def test_starting_imports_nothing_heavy():
    probe = "import sys, course_lib.cli as cli; cli._parser(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", probe], check=True, capture_output=True, text=True).stdout.split()
    assert {"numpy", "matplotlib", "sklearn", "nbformat", "jupyterlab", "polars"}.isdisjoint(loaded)
