// Two bell curves of scores, with their ROC and PR curves.
import { chart, curveChart, labelled } from "../shared/chart.js";
import { slider } from "../shared/controls.js";
import { CELLS, cornerLabels, meter, sideNames } from "../shared/counts.js";
import { assign, html, write } from "../shared/dom.js";
import { nearest, rate, unpack } from "../shared/numbers.js";

/** @type {Build} */
export function build(root, table, state) {
  const { words, separations, prevalences, thresholds } = table;
  const [precisionAt, recallAt] = [unpack(table.precision), unpack(table.recall)];
  const sliders = [
    slider(state, "separation", words.separation, separations),
    slider(state, "prevalence", words.names.prevalence, prevalences, (share) => `${Math.round(share * 1000) / 10}%`),
    slider(state, "threshold", words.threshold, thresholds),
  ];

  const bells = chart("wide", {
    title: words.scores,
    note: html("span.hint", {}, words.drag),
    x: [thresholds[0], thresholds.at(-1)],
    y: [-1.05, 1.15],
    xTicks: labelled([-4, -2, 0, 2, 4, 6]),
    yTicks: [[0, ""]],
  });
  const areas = CELLS.map((cell) => assign(bells.path(`solid.${cell}`), { "data-cell": cell }));
  bells.frame.append(sideNames(words.classes));
  const corners = cornerLabels(bells, thresholds[0], thresholds.at(-1), 1.05);
  CELLS.forEach((cell, index) => write(corners[index], cell.toUpperCase()));
  const outline = bells.path("outline.tp");
  const [cursor, handle] = [bells.cursor(), bells.dot("handle.tp", 8)];
  let held;
  bells.drag("sideways", (score, height, starting) => {
    if (starting) held = height > 0.6 && Math.abs(score - state.get("separation")) < 0.6 ? "separation" : "threshold";
    const values = held === "separation" ? separations : thresholds;
    state.set({ [held]: values[nearest(values, score)] });
  });

  let columns;
  const curves = ["roc", "pr"].map((name) => {
    const view = curveChart(name, words);
    view.drag("freely", (a, b) =>
      state.set({ threshold: thresholds[view.pick(columns[view.x], columns[view.y], a, b)] }),
    );
    assign(view.notes, { "data-measure": view.area });
    return { view, wash: view.path("wash.model"), line: view.path("line.model"), dot: view.dot("handle.model") };
  });
  const meters = ["precision", "recall", "fpr"].map((measure) => ({
    measure,
    gauge: meter(measure, words.names[measure], words),
  }));
  root.append(
    html("div.sliders", {}, sliders[0].node, table.withPrevalence && sliders[1].node, sliders[2].node),
    bells.node,
    html(
      "div.panels",
      {},
      html(
        "div.measures",
        {},
        meters.map(({ gauge }) => gauge.node),
      ),
      curves.map(({ view }) => view.node),
    ),
  );

  return () => {
    const [s, p, t] = sliders.map((each) => each.draw());
    const [separation, share, threshold] = [separations[s], prevalences[p], thresholds[t]];
    const along = (lookUp, first) => thresholds.map((_, index) => lookUp(first * thresholds.length + index));
    columns = { precision: along(precisionAt, s * prevalences.length + p), recall: along(recallAt, s), fpr: table.fpr };
    root.dataset.threshold = threshold;

    // The positives' bell shrinks beside the negatives'. Its outline keeps the shape in sight.
    const [offsets, heights] = table.bell;
    [
      [0, -1],
      [separation, share / (1 - share)],
    ].forEach(([centre, size], side) => {
      const ys = heights.map((height) => height * size);
      [Math.min, Math.max].forEach((limit, right) => {
        assign(areas[2 * side + right], {
          d: bells.under(
            offsets.map((offset) => limit(centre + offset, threshold)),
            ys,
          ),
        });
      });
    });
    assign(outline, {
      d: bells.line(
        offsets.map((offset) => separation + offset),
        heights,
      ),
    });
    cursor(threshold);
    handle(separation, 1);

    const totals = { roc_auc: table.roc_auc[s], average_precision: table.average_precision[s][p] };
    for (const { view, wash, line, dot } of curves) {
      const [xs, ys] = [columns[view.x], columns[view.y]];
      view.chance(share);
      assign(line, { d: view.line(xs, ys) });
      assign(wash, { d: view.under(xs, ys) });
      dot(xs[t], ys[t]);
      write(view.notes, `${view.areaName} ${rate(totals[view.area], words)}`);
    }
    for (const { measure, gauge } of meters) gauge.draw(columns[measure][t]);
  };
}
