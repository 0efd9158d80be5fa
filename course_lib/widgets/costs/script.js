// Total cost against the threshold, at a chosen pair of prices.
import { key, percent, scoreChart } from "../shared/chart.js";
import { button, range } from "../shared/controls.js";
import { axisNames, costWorking, matrixPanel } from "../shared/counts.js";
import { assign, html, write } from "../shared/dom.js";
import { indices, number } from "../shared/numbers.js";
import { sweepRows } from "../shared/sweep_rows.js";
import { thresholdControls } from "../shared/threshold_controls.js";

/** @type {Build} */
export function build(root, table, state, heading) {
  const { words, prices } = table;
  const sweep = sweepRows(table, state);
  const controls = thresholdControls(root, words, sweep.slider, sweep.choose);
  const [low, high] = table.view;
  let priced = null;

  const view = scoreChart(table, {
    title: words.curve,
    note: [key("fp", words.fromFp), key("fn", words.fromFn)],
  });
  const [fromFn, fromFp, total] = [view.path("pale.fn"), view.path("pale.fp"), view.path("line.ink")];
  const [cursor, valley, dot] = [view.cursor(), view.dot("valley", 10), view.dot("handle.ink")];
  const beyond = view.text("corner", low, 1, "", { y: 0, dy: "1em", "data-measure": "beyond" });
  const reach = [low, ...sweep.thresholds.filter((threshold) => low < threshold && threshold < high), high];
  view.drag("sideways", sweep.slideTo);

  const ratio = range(words.ratio, indices(prices.length), (index) =>
    state.set({ fp_cost: prices[index].fp, fn_cost: prices[index].fn }),
  );
  const [ratioShown, cost, lowest] = [
    html("b"),
    html("b", { "data-measure": "cost" }),
    html("b", { "data-measure": "lowest" }),
  ];
  const [working, where] = [html("div.working"), html("div.working")];
  const jump = button(words.cheapest, () => sweep.choose(Number(prices[priced].cheapest)));
  const matrix = matrixPanel(words, axisNames(words, table.classes));
  heading.append(jump, controls.box);
  root.append(
    html("div.axis", {}, view.node, controls.track),
    html(
      "div.panels",
      {},
      html(
        "div.side",
        {},
        html("label.slider", { "data-slider": "ratio" }, html("span", {}, words.ratio), ratioShown, ratio.node),
        html("div.meter", {}, html("span", {}, words.totalCost), cost, working),
        html("div.meter", {}, key("valley", words.lowest), lowest, where),
      ),
      matrix.node,
    ),
  );

  function drawCurve() {
    const price = prices[priced];
    const costs = table.rows.costs.map((row) => row[priced]);
    const along = (column) => reach.map((threshold) => column[sweep.thresholds.indexOf(threshold)]);
    view.rescale(price.ticks);
    assign(fromFn, { d: view.under(reach, along(costs), true) });
    assign(fromFp, { d: view.under(reach, along(price.fromFp), true) });
    assign(total, { d: view.line(reach, along(costs), true) });
    const best = sweep.thresholds.indexOf(Number(price.cheapest));
    valley(sweep.thresholds[best], costs[best]);
    write(lowest, number(costs[best]));
    write(where, `${words.threshold} ${number(sweep.thresholds[best])}`);
    write(ratioShown, `${number(price.fp)} : ${number(price.fn)}`);
    ratio.draw(priced, ratioShown.textContent);
  }

  return () => {
    // The two prices arrive one after the other, so for a moment they may name no row.
    const wanted = prices.findIndex((price) => price.fp === state.get("fp_cost") && price.fn === state.get("fn_cost"));
    if (priced === null || (wanted >= 0 && wanted !== priced)) {
      priced = Math.max(wanted, 0);
      drawCurve();
    }
    const [row, price] = [sweep.current(), prices[priced]];
    controls.draw(row);
    matrix.draw(row);
    cursor(row.threshold);
    // The axis stops well above the valley. A cost beyond it is written at the edge, and not drawn there.
    const isOffAxis = row.costs[priced] > price.ticks.at(-1);
    dot(row.threshold, isOffAxis ? null : row.costs[priced]);
    const across = view.across(row.threshold);
    write(beyond, isOffAxis ? `↑ ${number(row.costs[priced])}` : "");
    assign(beyond, {
      x: percent(across),
      dx: across < 0.5 ? 6 : -6,
      class: `cx-corner cx-${across < 0.5 ? "start" : "end"}`,
    });
    write(cost, number(row.costs[priced]));
    write(working, costWorking(row, price.fp, price.fn));
    assign(jump, { "aria-pressed": row.threshold === Number(price.cheapest) });
  };
}
