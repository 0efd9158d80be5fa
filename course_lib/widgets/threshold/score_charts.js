// The two panels that lie along the score axis.
import { key, scoreChart } from "../shared/chart.js";
import { CELLS, cornerLabels, sideNames } from "../shared/counts.js";
import { assign, html, write } from "../shared/dom.js";
import { clamp, fill, number } from "../shared/numbers.js";

// Positives stand above the axis and negatives hang below, so the threshold cuts out the four cells.
export function histogram(table, sweep) {
  const { words } = table;
  const { edges, perScore, sides, offAxis } = table.histogram;
  const height = (count, side) => (side ? count : -count) / sides[side].top;
  /** @type {Tick[]} */
  const peaks = sides.map(({ peak, peakLabel }, side) => [height(peak, side), peakLabel]);
  const view = scoreChart(table, { title: words.histogram, y: [-1.4, 1.4], yTicks: [[0, ""], ...peaks] });
  view.node.dataset.panel = "histogram";
  view.drag("sideways", sweep.slideTo);
  view.frame.append(sideNames(table.classes));
  const bars = CELLS.map((cell) => assign(view.path(`solid.${cell}`), { "data-cell": cell }));
  const cursor = view.cursor();
  const corners = cornerLabels(view, table.view[0], table.view[1], 1.4);
  sides.forEach(({ note }, side) => {
    const dy = side ? "0.6em" : "-0.2em";
    if (note)
      view.text(side ? "corner.enlarged" : "corner.enlarged.below", view.valueAt(0.5), side ? 1.4 : -1.4, note, { dy });
  });
  offAxis.forEach((count, right) => {
    const text = fill(words.offAxis, { count: number(count) });
    if (count) view.notes.append(html("span", {}, right ? `${text} →` : `← ${text}`));
  });

  // Where each bar starts and ends. With few scores, each has a thin bar centred on it.
  const places = edges.map(view.across);
  const gaps = places.slice(1, -1).map((place, bar) => place - places[bar]);
  const half = clamp(Math.min(...gaps) * 0.42, 0.0015, 0.007);
  const spans = places.slice(0, -1).map((place, bar) => {
    const ends = perScore ? [place - half, place + half] : [place, places[bar + 1] - 0.001];
    return ends.map(view.valueAt);
  });

  return {
    node: view.node,
    draw(row) {
      sides.forEach(({ counts }, side) => {
        let [left, right] = ["", ""];
        let passed = 0;
        counts.forEach((count, bar) => {
          if (!count) return;
          const [from, to] = spans[bar];
          passed += count;
          // A single score's side is read from the counts, which Python made in the scores' own precision.
          const isPicked = sides[side].before + passed > row[CELLS[2 * side]];
          const cut = perScore ? (isPicked ? from : to) : clamp(row.threshold, from, to);
          if (cut > from) left += view.box(from, cut, 0, height(count, side));
          if (cut < to) right += view.box(cut, to, 0, height(count, side));
        });
        assign(bars[2 * side], { d: left });
        assign(bars[2 * side + 1], { d: right });
      });
      CELLS.forEach((cell, index) => write(corners[index], `${cell.toUpperCase()} ${row[cell]}`));
      cursor(row.threshold);
    },
  };
}

export function tradeoff(table, sweep) {
  const { words } = table;
  const [low, high] = table.view;
  const measures = ["precision", "recall"];
  const note = measures.map((measure) => key(measure, words.names[measure]));
  const view = scoreChart(table, { title: words.tradeoff, note });
  view.node.dataset.panel = "tradeoff";
  view.drag("sideways", sweep.slideTo);
  const inView = (column) => column.filter((_, row) => low <= sweep.thresholds[row] && sweep.thresholds[row] <= high);
  for (const measure of measures) {
    const line = view.line(inView(sweep.thresholds), inView(table.rows[measure]), table.histogram.perScore);
    view.path(`line.${measure}`, line);
  }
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
