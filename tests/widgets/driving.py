"""Data for the explorers, and ways to move them and read them."""

import numpy as np
from sklearn import metrics

import course_lib as cl
from course_lib.language import tr

TEN_LABELS = [1, 1, 0, 1, 1, 0, 0, 1, 0, 0]
TEN_SCORES = [0.95, 0.9, 0.8, 0.7, 0.6, 0.6, 0.4, 0.3, 0.2, 0.1]
READ = """root => ({
    threshold: root.dataset.threshold,
    ...Object.fromEntries([...root.querySelectorAll("[data-count], [data-measure]")]
        .map(node => [node.dataset.count ?? node.dataset.measure, node.textContent])),
})"""


def scored(n=3000, seed=0):
    """Labels, and scores on the scale of the 5-detector's."""
    random = np.random.RandomState(seed)
    y = random.rand(n) < 0.1
    return y, random.normal(np.where(y, 200_000, -400_000), 250_000)


def crowded(n=20_000):
    """Labels, and probabilities of which most are below 0.002."""
    random = np.random.RandomState(0)
    probabilities = 1 / (1 + np.exp(-random.normal(-7, 2, n)))
    return random.rand(n) < probabilities, probabilities


def weighted(n=3000):
    """Labels, and for each class weight the probabilities that a perfect model would give."""
    random = np.random.RandomState(0)
    odds = np.exp(random.normal(-2.5, 1.3, n))
    return random.rand(n) < odds / (1 + odds), {w: w * odds / (1 + w * odds) for w in (0.5, 1, 2, 4, 7.876, 16)}


def every_explorer():
    y, scores = scored()
    sweep, other = cl.Sweep(y, scores), cl.Sweep(y, scores + scored(seed=1)[1])
    data = cl.datasets.mnist()
    images, digits = data.X_test[:3000], data.y_test[:3000]
    return {
        "threshold": cl.explore(sweep, images=images),
        "two models": cl.explore(sweep, other=other, panels=("tradeoff", "pr", "roc")),
        "both": cl.explore(sweep, other=other, names=("SGD", "RF"), view=(-700_000, 700_000)),
        "trade-off": cl.explore(sweep, images=images, panels=("histogram", "tradeoff", "metrics"), classes=("0", "1")),
        "class": cl.explore_class(("precision", "recall", "f1", "accuracy")),
        "f1": cl.explore_f1(),
        "walk": cl.walk_curve(TEN_LABELS, TEN_SCORES),
        "pairs": cl.walk_curve(TEN_LABELS, TEN_SCORES, "roc", pairs=True),
        "separation": cl.explore_separation(),
        "costs": cl.explore_costs(sweep, classes=(tr("benign", "良性"), tr("malignant", "恶性"))),
        "matrix": cl.explore_matrix(digits, np.where(y, 3, digits), images),
        "no images": cl.explore_matrix(digits % 3, np.where(y, 1, digits % 3)),
        "crowded": cl.explore(cl.Sweep(*crowded()), marks={"168": 0.168}, costs=(1, 5)),
        "calibration": cl.explore_calibration(*weighted()),
        "groups": cl.explore_groups(y, scores, np.array(["18–29", "30–59", "60+"])[digits % 7 // 3]),
    }


def read(root):
    return root.evaluate(READ)


def slide_through(root, slider="input[type=range]", last=None):
    """What is shown at every position of a slider, up to the last."""
    return root.evaluate(
        f"""(root, [selector, last]) => {{
            const slider = root.querySelector(selector);
            return Array.from({{ length: (last ?? +slider.max) + 1 }}, (_, position) => {{
                slider.value = position;
                slider.dispatchEvent(new Event("input"));
                return ({READ})(root);
            }});
        }}""",
        [slider, last],
    )


def type_threshold(root, text):
    box = root.locator(".cx-typed").first
    box.click()
    box.press("ControlOrMeta+a")
    root.page.keyboard.type(text)
    root.page.keyboard.press("Enter")


def spot(chart, across, up):
    """The page coordinates of a point given as shares of a chart's width and height."""
    chart.scroll_into_view_if_needed()
    box = chart.locator(".cx-plot").bounding_box()
    return box["x"] + across * box["width"], box["y"] + (1 - up) * box["height"]


def drag(chart, start, end):
    mouse = chart.page.mouse
    mouse.move(*spot(chart, *start))
    mouse.down()
    mouse.move(*spot(chart, *end), steps=3)
    mouse.up()


def written(rate):
    """Three decimals, except that a rate near 0 or 1 never reads as exactly that."""
    if 0 < rate < 0.01:
        return np.format_float_positional(rate, 2, unique=False, fractional=False, trim="-")
    return ">0.999" if 0.9995 <= rate < 1 else f"{rate:.3f}".replace("nan", "undefined")


def assert_agrees(shown, y_true, y_pred):
    """Every count and measure on show is scikit-learn's."""
    tn, fp, fn, tp = metrics.confusion_matrix(y_true, y_pred, labels=[0, 1]).ravel()
    assert [int(shown[cell]) for cell in ("tn", "fp", "fn", "tp")] == [tn, fp, fn, tp]
    oracles = {
        "precision": lambda: metrics.precision_score(y_true, y_pred, zero_division=np.nan),
        "recall": lambda: metrics.recall_score(y_true, y_pred, zero_division=np.nan),
        "f1": lambda: metrics.f1_score(y_true, y_pred, zero_division=np.nan),
        "accuracy": lambda: metrics.accuracy_score(y_true, y_pred),
        "fpr": lambda: metrics.recall_score(np.logical_not(y_true), y_pred, zero_division=np.nan),
    }
    for measure in oracles.keys() & shown.keys():
        assert shown[measure] == written(oracles[measure]()), measure


def assert_exact(shown, y_true, scores):
    assert_agrees(shown, y_true, np.asarray(scores) >= float(shown["threshold"]))
