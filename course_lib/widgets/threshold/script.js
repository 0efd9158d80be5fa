// One threshold moves every panel.
import { curveChart, key, scoreChart } from "../shared/chart.js";
import { button } from "../shared/controls.js";
import { axisNames, CELLS, cornerLabels, matrixPanel, measuresPanel, sideNames } from "../shared/counts.js";
import { digitCanvas } from "../shared/digits.js";
import { assign, html, write } from "../shared/dom.js";
import { clamp, fill, indices, number, rate } from "../shared/numbers.js";
import { sweepRows } from "../shared/sweep_rows.js";
import { thresholdControls } from "../shared/threshold_controls.js";

/** @type {Build} */
export function build(root, table, state, heading) {
  const { words, models } = table;
  const sweep = sweepRows(table, state);
  const has = (panel) => table.panels.includes(panel);
  const controls = thresholdControls(root, words, sweep.slider, sweep.choose);
  const [low, high] = table.view;

  function draggedChart(panel, options) {
    const view = scoreChart(table, { title: words[panel], ...options });
    view.node.dataset.panel = panel;
    view.drag("sideways", sweep.slideTo);
    return view;
  }

  // Positives stand above the axis and negatives hang below, so the threshold cuts out the four cells.
  function histogram() {
    const { edges, perScore, positives, negatives, offAxis } = table.histogram;
    const tallest = [negatives, positives].map((counts) => Math.max(1, ...counts));
    const ownScales = Math.max(...tallest) > Math.max(10, 3 * Math.min(...tallest));
    const view = draggedChart("histogram", {
      y: [-1.3, 1.3],
      yTicks: [[0, ""]],
      note: ownScales ? words.ownScales : "",
    });
    view.frame.append(sideNames(table.classes));
    const bars = Object.fromEntries(
      CELLS.map((cell) => [cell, assign(view.path(`solid.${cell}`), { "data-cell": cell })]),
    );
    const cursor = view.cursor();
    const corners = cornerLabels(view, low, high, 1.3);
    offAxis.forEach((count, right) => {
      const text = fill(words.offAxis, { count: number(count) });
      if (count) view.notes.append(html("span", {}, right ? `${text} →` : `← ${text}`));
    });
    const unit = high / 1000 - low / 1000;
    const half = clamp(
      Math.min(...edges.slice(1, -1).map((edge, index) => edge - edges[index])) * 0.42,
      1.5 * unit,
      7 * unit,
    );
    return {
      node: view.node,
      draw(row) {
        [negatives, positives].forEach((counts, side) => {
          const scale = (side ? 1 : -1) / (ownScales ? tallest[side] : Math.max(...tallest));
          let [left, right] = ["", ""];
          counts.forEach((count, bar) => {
            if (!count) return;
            const [from, to] = perScore ? [edges[bar] - half, edges[bar] + half] : [edges[bar], edges[bar + 1] - unit];
            const cut = perScore ? (edges[bar] >= row.threshold ? from : to) : clamp(row.threshold, from, to);
            if (cut > from) left += view.box(from, cut, 0, count * scale);
            if (cut < to) right += view.box(cut, to, 0, count * scale);
          });
          assign(bars[CELLS[2 * side]], { d: left });
          assign(bars[CELLS[2 * side + 1]], { d: right });
        });
        CELLS.forEach((cell, index) => write(corners[index], `${cell.toUpperCase()} ${row[cell]}`));
        cursor(row.threshold);
      },
    };
  }

  function tradeoff() {
    const measures = ["precision", "recall"];
    const view = draggedChart("tradeoff", { note: measures.map((measure) => key(measure, words.names[measure])) });
    const inView = indices(sweep.thresholds.length).filter(
      (index) => low <= sweep.thresholds[index] && sweep.thresholds[index] <= high,
    );
    const along = (column) => inView.map((index) => column[index]);
    for (const measure of measures)
      view.path(
        `line.${measure}`,
        view.line(along(sweep.thresholds), along(table.rows[measure]), table.histogram.perScore),
      );
    const cursor = view.cursor();
    const dots = measures.map((measure) => view.dot(`handle.${measure}`, 5));
    return {
      node: view.node,
      draw(row) {
        cursor(row.threshold);
        measures.forEach((measure, index) => dots[index](row.threshold, row[measure]));
      },
    };
  }

  function matrix() {
    const strips = table.digitsPerCell ? CELLS.map(() => digitCanvas(table.digitsPerCell, 1)) : [];
    const panel = matrixPanel(words, {
      ...axisNames(words, table.classes),
      note: strips.length ? words.nearest : "",
      more: (cell) => strips[CELLS.indexOf(cell)]?.node,
    });
    return {
      node: panel.node,
      draw(row) {
        panel.draw(row);
        strips.forEach((strip, cell) => strip.draw(row.rows.digits, 4 * row.index + cell, cell % 2 === 0));
      },
    };
  }

  function curve(name) {
    const view = curveChart(name, words);
    view.chance(models[0].prevalence);
    if (table.withAreas) view.path("wash.model", view.under(models[0][view.x], models[0][view.y], view.steps));
    const legend = models.map((model, index) => {
      const look = index ? "other" : "model";
      view.path(`line.${look}`, view.line(model[view.x], model[view.y], view.steps));
      const area = `${view.areaName} ${rate(model[view.area], words)}`;
      return models.length > 1 ? key(look, `${model.name} ${area}`) : area;
    });
    if (models.length > 1) view.node.append(html("div.legend", {}, legend));
    else if (table.withAreas) view.notes.append(...legend);
    const dot = view.dot("handle.model");
    view.drag("freely", (a, b) =>
      sweep.choose(sweep.thresholds[view.pick(table.rows[view.x], table.rows[view.y], a, b)]),
    );
    return { node: view.node, draw: (row) => dot(row[view.x], row[view.y]) };
  }

  const upper = [has("histogram") && histogram(), has("tradeoff") && tradeoff()].filter(Boolean);
  const lower = [
    (has("matrix") || table.digitsPerCell > 0) && matrix(),
    has("metrics") && measuresPanel(root, ["precision", "recall", "f1", ...(has("roc") ? ["fpr"] : [])], words),
    ...["pr", "roc"].filter(has).map(curve),
  ].filter(Boolean);
  const jumps = table.jumps.map(([label, threshold]) => button(label, () => sweep.choose(threshold)));
  heading.append(html("span.buttons", {}, jumps), controls.box);
  root.append(
    html(
      "div.axis",
      { "data-charts": upper.length },
      upper.map((panel) => panel.node),
      controls.track,
    ),
    html(
      "div.panels",
      { "data-panels": lower.length },
      lower.map((panel) => panel.node),
    ),
  );
  return () => {
    const row = sweep.current();
    controls.draw(row);
    for (const panel of [...upper, ...lower]) panel.draw(row);
    jumps.forEach((jump, index) => assign(jump, { "aria-pressed": table.jumps[index][1] === row.threshold }));
  };
}
