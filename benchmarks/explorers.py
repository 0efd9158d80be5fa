"""From a slider's input to the updated picture, in real JupyterLab: the explorers against `interact` and matplotlib.

An explorer's step starts at the top of a frame and ends once the browser has run the script, laid out and painted.
A step of `interact` ends when its new image has loaded. Neither includes the wait for the screen's next refresh.
"""

import tempfile

import numpy as np
from playwright.sync_api import Page, sync_playwright

from benchmarks.timing import print_table
from tests.conftest import QUIET_CHROMIUM, find_chromium
from tests.jupyterlab import command, execute, jupyterlab

SETUP = """
import ipywidgets, matplotlib.pyplot as plt, numpy as np
from sklearn.metrics import ConfusionMatrixDisplay, confusion_matrix, precision_recall_curve, roc_curve
import course_lib as cl

data, five = cl.datasets.mnist(), cl.datasets.mnist5()
y, scores = five.y_true, five.scores
sweep = cl.Sweep(y, scores)
odds = np.exp(scores / 200_000)
random = np.random.default_rng(0)
many = random.random(10_000_000) < 0.1
huge = cl.Sweep(many, random.normal(size=len(many)) + 2 * many)

# The baseline is given everything that can be computed beforehand.
precisions, recalls, _ = precision_recall_curve(y, scores)
fprs, tprs, _ = roc_curve(y, scores)
histograms = [np.histogram(scores[mask], 60, (-700_000, 700_000)) for mask in (y, ~y)]

def redraw(threshold):
    matrix = confusion_matrix(y, scores >= threshold)
    (tn, fp), (fn, tp) = matrix
    _, (bars, cells, pr, roc) = plt.subplots(1, 4, figsize=(12, 3))
    for histogram in histograms:
        bars.stairs(*histogram)
    bars.axvline(threshold)
    ConfusionMatrixDisplay(matrix).plot(ax=cells, colorbar=False)
    pr.plot(recalls, precisions, "-", tp / (tp + fn), tp / (tp + fp), "o")
    roc.plot(fprs, tprs, "-", fp / (fp + tn), tp / (tp + fn), "o")
    plt.show()
"""
BASELINE = "ipywidgets.interact(redraw, threshold=(-700_000, 700_000, 5000))"
EXPLORERS = {
    "Threshold, MNIST-5": "cl.explore(sweep)",
    "Threshold, MNIST-5 with digits": "cl.explore(sweep, images=data.X_train)",
    "Threshold, 10 million scores": "cl.explore(huge)",
    "The class": "cl.explore_class(('precision', 'recall', 'f1', 'accuracy'))",
    "F1": "cl.explore_f1()",
    "Walk the curve": "cl.walk_curve(y[:100], scores[:100], 'roc', pairs=True)",
    "Separation": "cl.explore_separation()",
    "Costs, MNIST-5": "cl.explore_costs(sweep)",
    "Calibration, 8 weights": "cl.explore_calibration(y, {w: w * odds / (1 + w * odds) for w in range(1, 9)})",
    "Groups, ten digits": "cl.explore_groups(y, scores, data.y_train)",
}
STEP_EXPLORER = """async (slider) => {
    const times = [];
    for (let step = 0; step < 200; step++) {
        await new Promise(requestAnimationFrame);
        const start = performance.now();
        slider.value = Math.abs(((step + 1) % (2 * slider.max)) - slider.max);
        slider.dispatchEvent(new Event("input", { bubbles: true }));
        // A message posted during a frame arrives after that frame is painted.
        const { port1, port2 } = new MessageChannel();
        await new Promise((resolve) => { port1.onmessage = resolve; port2.postMessage(0); });
        times.push(performance.now() - start);
    }
    return times;
}"""
STEP_BASELINE = """async (output) => {
    const times = [];
    for (let step = 1; step <= 25; step++) {
        const before = output.querySelector("img").src;
        const start = performance.now();
        await new Promise((resolve) => {
            output.addEventListener("load", ({ target }) => target.src !== before && resolve(), { capture: true });
            output.querySelector(".noUi-target").noUiSlider.set(5000 * step);
        });
        times.push(performance.now() - start);
        await new Promise((resolve) => setTimeout(resolve, 100));
    }
    return times;
}"""


def show(page: Page, expression: str) -> None:
    """Make the notebook's one cell display an expression."""
    page.evaluate("code => jupyterapp.shell.currentWidget.model.cells.get(0).sharedModel.setSource(code)", expression)
    command(page, "notebook:run-all-cells")


def main() -> None:
    received: list[int] = []
    times, sent = {}, {}
    with tempfile.TemporaryDirectory() as folder, jupyterlab(folder) as lab, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET_CHROMIUM)
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: received.append(len(frame))))
        lab.run(page, "")
        execute(page, SETUP)
        for name, expression in {"interact and matplotlib, MNIST-5": BASELINE, **EXPLORERS}.items():
            received.clear()
            show(page, expression)
            page.wait_for_selector(".widget-interact img" if expression == BASELINE else ".cx[data-live=true]")
            sent[name] = sum(received)
            if expression == BASELINE:
                times[name] = page.locator(".widget-interact").evaluate(STEP_BASELINE)
            else:
                times[name] = page.locator(".cx input[type=range]").first.evaluate(STEP_EXPLORER)
            execute(page, "pass")  # the kernel has caught up
    slow = {name: np.percentile(steps, 95) for name, steps in times.items()}
    baseline = next(iter(slow.values()))
    print_table(
        ["One slider step", "Median", "95th percentile", "Times faster (95th)", "Sent when displayed"],
        [
            [
                name,
                f"{np.median(times[name]):.1f} ms",
                f"{p95:.1f} ms",
                f"{baseline / p95:.0f}",
                f"{sent[name] / 1000:.0f} KB",
            ]
            for name, p95 in slow.items()
        ],
    )


if __name__ == "__main__":
    main()
