"""A picture of each explorer, for places where scripts do not run. Loaded only when one is displayed."""

import io
from functools import singledispatch

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .. import palette, plots
from ..language import tr
from ..metrics import Confusion
from ..metrics.measures import measure_name, show_value
from ..plots.style import styled
from .costs.table import CostExplorer
from .explorer import Explorer
from .f1.table import F1Explorer, f_scores
from .matrix.table import MatrixExplorer
from .separation.table import THRESHOLDS, SeparationExplorer, bell, expected_counts
from .shared.columns import CELLS
from .students.table import ClassExplorer
from .threshold.table import ThresholdExplorer
from .walk.table import CurveWalk

_WIDTH = 9.6  # inches
_HEIGHT = 3.9
_CHARTS: tuple[str, ...] = ("histogram", "pr", "roc", "tradeoff")


def png(explorer: Explorer) -> bytes:
    file = io.BytesIO()
    _save(explorer, file)
    return file.getvalue()


@styled
def _save(explorer: Explorer, file: io.BytesIO) -> Axes:
    figure = Figure(figsize=(_WIDTH, _HEIGHT), dpi=130)
    _draw(explorer, figure)
    figure.text(0.01, 0.98, explorer.title, size=12, va="top")
    note = tr("A still picture: run the cell to move it.", "这是静态图，运行单元格后即可操作。")
    figure.text(0.99, 0.98, note, size=9, color=palette.MUTED, ha="right", va="top")
    figure.savefig(file, format="png", dpi="figure", metadata={"Software": None})
    return figure.axes[0]


def _row(figure: Figure, count: int) -> list[Axes]:
    # Fixed margins: a layout engine would draw the figure twice.
    figure.subplots_adjust(left=0.1, right=0.98, top=0.77, bottom=0.16, wspace=0.34)
    return list(figure.subplots(1, count, squeeze=False)[0])


def _summary(figure: Figure, threshold: float, counts: object, measures: tuple[str, ...]) -> None:
    parts = [f"{tr('Threshold', '阈值')} {threshold:,.10g}"]
    parts += [f"{measure_name(measure)} {show_value(measure, getattr(counts, measure))}" for measure in measures]
    figure.text(0.01, 0.9, "     ".join(parts), size=10, color=palette.MUTED, va="top")


@singledispatch
def _draw(explorer: Explorer, figure: Figure) -> None:
    raise NotImplementedError


@_draw.register
def _threshold(explorer: ThresholdExplorer, figure: Figure) -> None:
    sweep, threshold, view = explorer.sweep, explorer.threshold, explorer.stops.view
    # Curves say most in a still picture, and the histogram carries the four counts too.
    panels = [panel for panel in _CHARTS if panel in explorer.panels][:3]
    if not panels or (len(panels) == 1 and "matrix" in explorer.panels):
        panels.append("matrix")
    for panel, ax in zip(panels, _row(figure, len(panels)), strict=True):
        if panel == "histogram":
            plots.histogram(sweep, threshold, view=view, classes=explorer.classes, ax=ax).locator_params("x", nbins=3)
        elif panel == "tradeoff":
            plots.tradeoff(sweep, threshold, view=view, ax=ax).locator_params("x", nbins=3)
        elif panel == "matrix":
            plots.confusion(sweep.at(threshold), classes=explorer.classes, ax=ax)
        else:
            for name, model in explorer.models:
                label = name if len(explorer.models) > 1 else "" if explorer.with_areas else None
                curve = plots.pr_curve if panel == "pr" else plots.roc_curve
                curve(model, threshold if model is sweep else None, label=label, ax=ax).locator_params(nbins=3)
        if ax.get_legend():
            ax.legend(loc="upper center", bbox_to_anchor=(0.5, -0.2), fontsize=9, ncols=1 + (panel == "tradeoff"))
    figure.set_figheight(_HEIGHT + 0.6)
    figure.subplots_adjust(top=0.79, bottom=0.27)
    measures = ("precision", "recall", "f1") if "metrics" in explorer.panels else ()
    _summary(figure, threshold, sweep.at(threshold), measures)
    if explorer.digits:
        figure.set_figheight(_HEIGHT + 1.5)
        figure.subplots_adjust(top=0.81, bottom=0.38)
        groups = explorer.digits.groups([threshold], 4)
        cells = [cell.upper() for cell, group in zip(CELLS, groups, strict=True) for _sample in group]
        nearest = explorer.digits.images[np.concatenate(groups)]
        plots.digits(nearest, cells, columns=16, ax=figure.add_axes((0.1, 0.02, 0.88, 0.16)))


@_draw.register
def _students(explorer: ClassExplorer, figure: Figure) -> None:
    figure.set_figheight(5.0)
    plots.students(explorer.students.y_true, explorer.picked, ax=figure.add_axes((0.09, 0.02, 0.89, 0.72)))
    counts = Confusion.from_labels(explorer.students.y_true, explorer.picked)
    _summary(figure, explorer.threshold, counts, explorer.metrics)


@_draw.register
def _f1(explorer: F1Explorer, figure: Figure) -> None:
    contours, bars = _row(figure, 2)
    precision, recall = explorer.precision, explorer.recall
    plots.mean_contours("harmonic", ax=contours).plot(recall, precision, "o", color=palette.INK, ms=9, clip_on=False)
    values = {
        measure_name("precision"): precision,
        measure_name("recall"): recall,
        tr("Arithmetic mean", "算术平均"): np.mean([precision, recall]),
        f"F{explorer.beta:g}": f_scores(explorer.beta)[round(precision * 100), round(recall * 100)],
    }
    colours = palette.PRECISION, palette.RECALL, palette.MUTED, palette.MODELS[0]
    bars.bar_label(bars.barh(list(values), list(values.values()), 0.6, color=colours), fmt="%.3f", padding=4)
    bars.set(xlim=(0, 1.15), ylim=(3.5, -0.5), xticks=[0, 0.5, 1])


@_draw.register
def _walk(explorer: CurveWalk, figure: Figure) -> None:
    sweep = explorer.sweep
    figure.set_figheight(5.0)
    if sweep.n <= 20:
        plots.ranking(sweep.y_true, sweep.scores, ax=figure.add_axes((0.08, 0.7, 0.88, 0.23)))
    else:
        plots.histogram(sweep, ax=figure.add_axes((0.12, 0.78, 0.84, 0.14)))
    pairs = explorer.pairs and sweep.n <= 20
    curve = plots.pr_curve if explorer.curve == "pr" else plots.roc_curve
    ax = figure.add_axes((0.1, 0.11, 0.36 if pairs else 0.8, 0.56))
    curve(sweep, label="" if explorer.pairs else None, shade=explorer.pairs, ax=ax)
    if pairs:
        plots.pair_grid(sweep.y_true, sweep.scores, ax=figure.add_axes((0.56, 0.11, 0.36, 0.56)))


@_draw.register
def _separation(explorer: SeparationExplorer, figure: Figure) -> None:
    bells, roc, pr = _row(figure, 3)
    scores, share = np.array(THRESHOLDS), explorer.prevalence
    bells.fill_between(scores, bell(scores) * (1 - share), color=palette.CELLS["tn"], alpha=0.5, lw=0)
    bells.fill_between(scores, bell(scores - explorer.separation) * share, color=palette.CELLS["tp"], alpha=0.6, lw=0)
    bells.axvline(explorer.threshold, color=palette.INK, lw=1.2, ls=":")
    bells.legend([tr("negatives", "反例"), tr("positives", "正例")], ncols=2, loc=(0, 1.02))
    bells.set(xlabel=tr("Score", "分数"), yticks=[], ylim=(0, None))
    curve, point = (expected_counts(explorer.separation, share, at) for at in (scores, explorer.threshold))
    for ax, x, y, chance in ((roc, "fpr", "recall", (0, 1)), (pr, "recall", "precision", (share, share))):
        ax.plot(getattr(curve, x), getattr(curve, y))
        ax.plot(getattr(point, x), getattr(point, y), "o", color=palette.MODELS[0], mfc="white", mew=2, ms=9)
        ax.plot((0, 1), chance, ":", color=palette.MUTED, lw=1.4)
        ax.set(xlabel=measure_name(x), ylabel=measure_name(y), xticks=[0, 0.5, 1], yticks=[0, 0.5, 1], ylim=(0, 1.03))


@_draw.register
def _costs(explorer: CostExplorer, figure: Figure) -> None:
    sweep, prices = explorer.sweep, {"fp_cost": explorer.fp_cost, "fn_cost": explorer.fn_cost}
    (ax,) = _row(figure, 1)
    thresholds = explorer.stops.every[np.isfinite(explorer.stops.every)]
    counts = sweep.counts_at(thresholds)
    ax.stackplot(
        thresholds,
        counts.cost(explorer.fp_cost, 0),
        counts.cost(0, explorer.fn_cost),
        labels=[f"FP × {explorer.fp_cost:g}", f"FN × {explorer.fn_cost:g}"],
        colors=[palette.CELLS["fp"], palette.CELLS["fn"]],
        step="pre",
        alpha=0.6,
    )
    cheapest = sweep.cheapest_threshold(**prices)
    lowest = sweep.at(cheapest).cost(**prices)
    label = tr(f"cheapest: {lowest:,g}", f"最低总代价：{lowest:,g}")
    ax.plot(np.clip(cheapest, *explorer.stops.view), lowest, "o", color=palette.INK, label=label, clip_on=False)
    ax.set(xlim=explorer.stops.view, xlabel=tr("Threshold", "阈值"), ylabel=tr("Total cost", "总代价"))
    ax.legend(ncols=3, loc=(0, 1.03))


@_draw.register
def _matrix(explorer: MatrixExplorer, figure: Figure) -> None:
    figure.set_figheight(4.9)
    ax = figure.add_axes((0.07, 0.11, 0.48, 0.78))
    counts, names, size = explorer.counts, list(map(str, explorer.classes)), len(explorer.classes)
    errors = np.ma.masked_array(counts, np.eye(size, dtype=bool))
    ax.imshow(errors, cmap="Oranges", vmin=0, vmax=1.6 * (errors.filled(0).max() or 1), aspect="auto")
    for (row, column), count in np.ndenumerate(counts):
        colour = palette.CELLS["tp"] if row == column else palette.INK
        ax.text(column, row, str(count), size=8, color=colour, ha="center", va="center")
    ax.set_xticks(range(size), names)
    ax.set_yticks(range(size), names)
    ax.set(xlabel=tr("Predicted", "预测"), ylabel=tr("Actual", "实际"))
    row, column = explorer.cell
    title = tr(f"Actually {names[row]}, predicted {names[column]}", f"实际是 {names[row]}，预测为 {names[column]}")
    examples = explorer.images[explorer.examples[row * size + column]]
    plots.digits(examples, columns=6, title=title, ax=figure.add_axes((0.6, 0.11, 0.38, 0.72)))
