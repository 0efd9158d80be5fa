"""The wheel that the site carries, and notebooks that install it."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from importlib import metadata
from pathlib import Path
from urllib.parse import unquote

import nbformat
import pytest
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement
from playwright.sync_api import expect

from course_lib.cli import main
from course_lib.content import ROOT, numbered
from course_lib.errors import InputError
from course_lib.runner.layout import Layout
from course_lib.runner.notebook_file import read_notebook
from course_lib.site import wheel
from course_lib.site.downloads import checked_address
from tests.grading.classes import read_grades
from tests.jupyterlab import command, execute, private_environment, wait_for_kernel, wait_for_server


def test_an_address_is_tidied_or_refused():
    for typed in ("https://a.org/课 程", "https://a.org/%E8%AF%BE%20%E7%A8%8B/", " https://a.org/课 程/index.html"):
        assert checked_address(typed) == "https://a.org/%E8%AF%BE%20%E7%A8%8B/"
    assert checked_address("http://a.org:81/$(x);{y}") == "http://a.org:81/%24%28x%29%3B%7By%7D/"
    for typed in ("", "a.org/course", "file:///site", "https://", "https://a.org/?page=1", "https://me:secret@a.org/"):
        with pytest.raises(InputError, match="not the address of a folder"):
            checked_address(typed)


def test_the_wheel_holds_what_a_built_one_does():
    built = {file.distribution_path.replace(os.sep, "/") for file in WheelBuilder(str(ROOT)).recurse_included_files()}
    assert {name for name in wheel.sources() if name.startswith("course_lib/")} == {
        name for name in built if "/." not in name
    }


def test_a_teachers_own_files_stay_out_of_the_wheel(tmp_path, monkeypatch):
    private = ["examples/my_homework.md", "solutions/src/exam.md", "questions/final.md", "exercises/hw1/01_张三.ipynb"]
    for name in [*private, "notebooks/en/class.csv", "solutions/src/01_ours.md"]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    monkeypatch.setattr("course_lib.content.ROOT", tmp_path)
    assert [path.name for path in wheel.sources().values() if path.is_relative_to(tmp_path)] == ["01_ours.md"]


def test_only_an_extra_of_the_wheel_brings_jupyterlab(site):
    described = metadata.PathDistribution(
        next(
            each
            for each in zipfile.Path(site / "install" / wheel.file_name()).iterdir()
            if each.name.endswith(".dist-info")
        )
    )

    def needed(requirements, extra=""):
        return {
            each.name.lower()
            for each in map(Requirement, requirements or ())
            if not each.marker or each.marker.evaluate({"extra": extra})
        }

    found, waiting = set(), needed(described.requires)
    while waiting:
        found |= waiting
        waiting = set().union(*(needed(metadata.requires(name)) for name in waiting)) - found
    assert "scikit-learn" in found and not found & {"jupyterlab", "notebook", "jupyter-server", "jupyter_server"}
    assert "jupyterlab" in needed(described.requires, wheel.JUPYTER_EXTRA)


def test_jupyterlab_is_found_in_any_extra_and_moving_it_twice_changes_nothing():
    required = ("numpy>=2", "ipython>=8", "jupyterlab>=4; extra == 'lab'")
    before = "Name: x\n" + "".join(f"Requires-Dist: {each}\n" for each in required) + "\nText"
    after = wheel.leaving_jupyter_alone(before)
    assert re.findall("(.*); extra == 'jupyter'", after) == [
        "Requires-Dist: ipython>=8",
        "Requires-Dist: jupyterlab>=4",
    ]
    assert "ipython>=8\n" not in after and "numpy>=2\n" in after and after.endswith("'\n\nText")
    assert wheel.leaving_jupyter_alone(after) == after


def test_every_link_in_a_download_leads_to_a_page_of_the_site(hosted):
    folder, address = hosted
    links = set()
    for path in folder.rglob("*.ipynb"):
        cells = json.loads(path.read_bytes())["cells"]
        assert f"{address}install/requirements.txt" in cells[0]["source"]
        prose = "\n".join(cell["source"] for cell in cells if cell["cell_type"] == "markdown")
        links |= set(re.findall(r"\]\(([^)]+)\)", prose))
    assert len(links) > 40
    for link in (link for link in links if not link.startswith("https://")):
        name, _, anchor = unquote(link.removeprefix(address)).partition("#")
        assert link.startswith(address) and name.endswith(".html")
        assert f'id="{anchor or "main-text"}"' in (folder / name).read_text("utf-8")


def test_a_downloaded_worksheet_is_marked_like_any_other(hosted, tmp_path, capsys):
    blank = hosted[0] / "exercises/zh/01_find_the_girls.ipynb"
    notebook = nbformat.read(blank, 4)
    nbformat.validate(notebook)
    assert Layout(read_notebook(blank), []).unplaced() == []
    solution = {cell.id: cell for cell in nbformat.read(numbered(ROOT / "solutions/zh", "01"), 4).cells}
    for cell in notebook.cells:
        if cell.id.endswith("_answer") and cell.cell_type == "code":
            cell.source = solution[cell.id].source
    path = tmp_path / "class" / "张三.ipynb"
    path.parent.mkdir()
    nbformat.write(notebook, path)

    assert main(["check", str(path), "--json"]) == 0
    marks = json.loads(capsys.readouterr().out)
    assert marks["score"] == marks["max_score"] > 0
    assert main(["grade", "01", str(path.parent), "--out", str(tmp_path / "grades"), "--no-isolation"]) == 0
    [row] = read_grades(tmp_path / "grades").values()
    assert sum(float(row[question["name"]]) for question in marks["questions"]) == marks["max_score"]


def environment_without_the_course(folder):
    """A virtual environment with links to this one's packages, so that pip has only the course to fetch."""
    venv.create(folder, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", vars={"base": folder}))
    shared = [(Path(sysconfig.get_path("purelib")), packages)]
    shared += [
        (Path(sys.prefix, name), folder / name)
        for name in ("share/jupyter/labextensions", "etc/jupyter/jupyter_server_config.d")
    ]
    for source, target in shared:
        target.mkdir(parents=True, exist_ok=True)
        for path in source.iterdir():
            if not re.search("course|evaluating|__pycache__", path.name):
                (shutil.copytree if path.is_dir() and target != packages else os.symlink)(path, target / path.name)
    shutil.copytree(Path(sys.prefix, "share/jupyter/lab/schemas"), folder / "share/jupyter/lab/schemas")
    shutil.copytree(Path(sys.prefix, "share/jupyter/lab/themes"), folder / "share/jupyter/lab/themes")
    return folder / "bin" / "python"


def test_a_lesson_installs_the_course_in_a_bare_notebook_7(hosted, tmp_path, browser):
    python = environment_without_the_course(tmp_path / "env")
    work = tmp_path / "work"
    work.mkdir()
    shutil.copy(hosted[0] / "notebooks/en/00_start_here.ipynb", work / "lesson.ipynb")
    environment = private_environment(tmp_path) | {"PYTHONPATH": "", "PIP_NO_INDEX": "1", "PIP_NO_COMPILE": "0"}
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", "--log-level=ERROR"]
    arguments = [python, "-m", "notebook", *options, "--JupyterNotebookApp.expose_app_in_browser=True"]
    with subprocess.Popen(arguments, cwd=work, env=environment) as server, browser.new_page() as page:
        try:
            host = wait_for_server(server, environment)
            page.goto(f"{host.url}notebooks/lesson.ipynb?token={host.token}")
            wait_for_kernel(page)
            assert execute(page, "import importlib.util as u; print(u.find_spec('course_lib'))") == "None"
            command(page, "notebook:run-all-cells")
            expect(page.locator(".jp-OutputArea").first).to_contain_text("reload the page")
            assert execute(page, "print(cl.__file__)").startswith(str(tmp_path / "env"))
            command(page, "docmanager:save")
            page.reload()
            wait_for_kernel(page)
            command(page, "notebook:run-all-cells")
            expect(page.locator(".jp-OutputArea").first).to_have_text("")
            page.locator(".jp-CodeCell").nth(2).scroll_into_view_if_needed()
            expect(page.locator("[data-threshold][data-live=true]")).to_be_visible(timeout=60_000)
        finally:
            server.terminate()

    # Installed from a wheel and with no index, the course can pack itself again.
    code = "import sys; from course_lib.site import wheel; sys.stdout.buffer.write(wheel.packed())"
    again = subprocess.run([python, "-c", code], cwd=work, env=environment, check=True, capture_output=True).stdout
    (work / "again.whl").write_bytes(again)
    first, second = (zipfile.ZipFile(path) for path in (hosted[0] / "install" / wheel.file_name(), work / "again.whl"))
    contents = [
        {each.filename: each.CRC for each in packed.infolist() if "RECORD" not in each.filename}
        for packed in (first, second)
    ]
    assert contents[0] == contents[1]
