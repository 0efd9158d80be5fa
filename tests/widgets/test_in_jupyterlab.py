import pytest
from playwright.sync_api import expect

from tests.jupyterlab import command, execute, jupyterlab
from tests.widgets.driving import assert_exact, every_explorer, read, scored, slide_through, type_threshold

Y, SCORES = scored()
PATIENCE = 60_000
SETUP = """
import ipywidgets, course_lib as cl
from tests.widgets.driving import every_explorer, scored
sweep = cl.Sweep(*scored())
"""


@pytest.fixture(scope="module")
def lab(tmp_path_factory, pytestconfig):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(pytestconfig.rootpath))
        with jupyterlab(tmp_path_factory.mktemp("lab")) as server:
            yield server


def wait_until_shown(root, threshold):
    expect(root).to_have_attribute("data-threshold", threshold, timeout=PATIENCE)
    assert_exact(read(root), Y, SCORES)


def test_the_threshold_travels_both_ways_exactly(lab, page):
    page.set_viewport_size({"width": 1280, "height": 1800})
    lab.run(
        page,
        SETUP,
        "w = cl.explore(sweep)\nseen = []\nw.observe(lambda change: seen.append(change.new), 'threshold')\nw",
        "box = ipywidgets.FloatText()\nipywidgets.link((w, 'threshold'), (box, 'value'))\nbox",
        "cl.explore(sweep)",
    )
    root, bystander = page.locator(".cx").first, page.locator(".cx").nth(1)
    wait_until_shown(bystander, "0")
    box = page.locator(".widget-text input")

    root.get_by_role("slider").click()
    type_threshold(root, "0")
    root.get_by_role("slider").press("ArrowUp")  # the notebook would take this key to change cell
    wait_until_shown(root, "5000")
    expect(box).to_have_value("5000", timeout=PATIENCE)

    type_threshold(root, "1234.5678")
    wait_until_shown(root, "1234.5678")
    assert execute(page, "print(w.threshold, seen[-2:])") == "1234.5678 [5000.0, 1234.5678]"

    # Python ends up with the last of a burst of steps, and its echoes do not pull the slider back.
    steps = slide_through(root, last=100)
    expect(box).to_have_value(steps[-1]["threshold"], timeout=PATIENCE)
    wait_until_shown(root, steps[-1]["threshold"])

    execute(page, "w.threshold = sweep.scores[7]")
    wait_until_shown(root, str(SCORES[7]))
    box.fill("-0.25")
    box.press("Enter")
    wait_until_shown(root, "-0.25")
    wait_until_shown(bystander, "0")

    page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 1")
    execute(page, "old = w")
    command(page, "notebook:run-cell")
    wait_until_shown(root, "0")
    root.get_by_role("slider").press("End")
    wait_until_shown(root, "Infinity")
    assert execute(page, "print(w.threshold, old.threshold)") == "inf -0.25"
    execute(page, "w.threshold = -float('inf')")
    wait_until_shown(root, "-Infinity")

    command(page, "apputils:change-theme", theme="JupyterLab Dark")
    expect(root).not_to_have_css("background-color", "rgb(255, 255, 255)", timeout=PATIENCE)


def test_every_explorer_draws_and_stays_in_step_with_python(lab, page):
    lab.run(page, SETUP, "all = every_explorer()\nipywidgets.VBox(list(all.values()))")
    expect(page.locator(".cx")).to_have_count(len(every_explorer()), timeout=PATIENCE)
    students, costs, matrix, f1 = (
        page.locator(f"[data-explorer={kind}]").first for kind in ("students", "costs", "matrix", "f1")
    )
    students.locator(".cx-student[data-cell=tp]").first.click()
    matrix.get_by_role("button", name="Actually 7, predicted 3").click()
    f1.get_by_role("slider", name="Precision").press("Home")
    page.get_by_role("button", name="Next", exact=True).first.click()
    asked = "print(all['class'].picked.sum(), all['matrix'].cell, all['f1'].precision, all['walk'].step)"
    assert execute(page, asked) == "49 (7, 3) 0.0 1"

    execute(page, "all['costs'].threshold = 77.7; all['costs'].fn_cost = 6; all['separation'].prevalence = 0.01")
    expect(page.locator("[data-slider=prevalence] b")).to_have_text("1%", timeout=PATIENCE)
    wait_until_shown(costs, "77.7")
    shown = read(costs)
    assert shown["cost"] == f"{int(shown['fp']) + 6 * int(shown['fn']):,}"


def test_keys_stay_in_the_explorer_and_two_models_fit_a_small_screen(lab, page):
    page.set_viewport_size({"width": 1024, "height": 768})
    lab.run(page, SETUP + "w = every_explorer()['both']\nw")
    root = page.locator(".cx[data-live=true]")
    wait_until_shown(root, "0")
    cells = "jupyterapp.shell.currentWidget.model.cells"
    describe = f"[...{cells}].map(cell => [cell.id, cell.type])"
    before = page.evaluate(describe)
    for part in (".cx-title", "[data-panel=roc] .cx-plot", ".cx-button", ".cx-range", ".cx-meter", ".cx-typed"):
        root.locator(part).first.click()
        page.keyboard.type("abddxm")
    assert page.evaluate(describe) == before

    second = root.locator("[data-model=other]")
    type_threshold(second, "777,5")
    expect(second).to_have_attribute("data-threshold", "777.5", timeout=PATIENCE)
    assert execute(page, "print(w.other_threshold)") == "777.5"

    room = page.locator(".jp-Notebook").bounding_box()["height"]
    slider, curve = (root.locator(part).first.bounding_box() for part in (".cx-range", "[data-panel=roc]"))
    assert curve["y"] + curve["height"] - slider["y"] < room

    page.keyboard.press("Escape")  # leaves the explorer, so that the notebook's keys work again
    page.keyboard.press("b")
    page.wait_for_function(f"{cells}.length === {len(before) + 1}")
