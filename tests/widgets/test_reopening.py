"""A saved notebook's explorers work with no kernel. This needs the course installed, for its Jupyter extension."""

import json
import os

import nbformat
import pytest
from playwright.sync_api import expect

import course_lib as cl
from course_lib.widgets import embed
from tests.jupyterlab import command, execute, jupyterlab
from tests.widgets.driving import assert_exact, read, scored, type_threshold

Y, SCORES = scored()
PATIENCE = 60_000
CELL = """import course_lib as cl
from tests.widgets.driving import scored
cl.use_language("{0}")
{0} = cl.explore(cl.Sweep(*scored()), panels="matrix")
{0}"""


@pytest.fixture
def folder(tmp_path, monkeypatch, pytestconfig):
    """As on a learner's machine, one server remembers which notebooks the last one trusted."""
    settings = {"NotebookNotary": {"data_dir": str(tmp_path)}}
    (tmp_path / "jupyter_server_config.json").write_text(json.dumps(settings), "utf-8")
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("PYTHONPATH", str(pytestconfig.rootpath))
    (tmp_path / "课程").mkdir()
    return tmp_path / "课程"


def expect_explorers(page, live):
    expect(page.locator(f".cx[data-live={str(live).lower()}]")).to_have_count(2, timeout=PATIENCE)
    expect(page.get_by_text("model not found")).to_have_count(0)
    for root, title in zip(page.locator(".cx").all(), ("Move the threshold", "拖动阈值"), strict=True):
        expect(root).to_contain_text(title)
        type_threshold(root, "50,000")
        expect(root).to_have_attribute("data-threshold", "50000")
        assert_exact(read(root), Y, SCORES)


def write_foreign_notebook(path):
    """Never trusted, with one explorer of this version and one of another."""
    data, metadata = cl.explore_f1()._repr_mimebundle_()
    older = data | {embed.MIME_TYPE: data[embed.MIME_TYPE] | {"version": 1}}
    outputs = [nbformat.v4.new_output("display_data", each, metadata=metadata) for each in (data, older)]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("", outputs=outputs)])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, path)


def test_explorers_work_after_a_reload_and_after_a_restart(browser, folder):
    # Not the `page` fixture: JupyterLab logs errors of its own when its server stops.
    page = browser.new_page(viewport={"width": 1280, "height": 1400})
    with jupyterlab(folder) as lab:
        lab.run(page, CELL.format("en"), CELL.format("zh"))
        expect_explorers(page, live=True)
        command(page, "docmanager:save")
        (saved,) = folder.glob("*.ipynb")

        lab.open(page, saved.name)  # the kernel lives on, so Python hears the explorer again
        expect_explorers(page, live=True)
        type_threshold(page.locator(".cx").first, "1234.5")
        assert execute(page, "print(en.threshold)") == "1234.5"
        page.goto("about:blank")

    write_foreign_notebook(folder / "foreign.ipynb")
    with jupyterlab(folder) as lab:
        lab.open(page, saved.name)
        assert page.evaluate("jupyterapp.shell.currentWidget.content.widgets[0].model.trusted")
        expect_explorers(page, live=False)
        command(page, "notebook:run-all-cells")
        expect_explorers(page, live=True)

        page.goto(f"{lab.url}notebooks/foreign.ipynb?token={lab.token}")  # Notebook 7
        expect(page.locator("[data-explorer=f1]")).to_have_count(1, timeout=PATIENCE)
        expect(page.locator(".jp-RenderedImage img")).to_be_visible()
    page.close()
