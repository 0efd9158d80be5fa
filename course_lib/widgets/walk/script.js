// A curve that grows one threshold at a time.
import { chart, curveChart } from "../shared/chart.js";
import { arrowKeys, button, range } from "../shared/controls.js";
import { axisNames, CELLS, matrixPanel, measuresPanel } from "../shared/counts.js";
import { assign, html, show, write } from "../shared/dom.js";
import { clamp, fill, indices, number, rate } from "../shared/numbers.js";
import { rowOf } from "../shared/sweep_rows.js";

/** @type {Build} */
export function build(root, table, state, heading) {
  const { words, rows, scores, isPositive, pairs } = table;
  const last = rows.threshold.length - 1;
  const short = (score) => number(Math.abs(score) >= 1000 ? Math.round(score) : Number(score.toPrecision(4)));

  let timer = null;
  function pause() {
    clearInterval(timer);
    timer = null;
    write(play, words.play);
  }
  function go(step) {
    pause();
    state.set({ step: clamp(step, 0, last) });
  }
  const play = button(
    words.play,
    () => {
      if (timer) return pause();
      const advance = () => {
        state.set({ step: (state.get("step") + 1) % (last + 1) });
        if (state.get("step") === last || !root.isConnected) pause();
      };
      timer = setInterval(advance, clamp(12000 / last, 100, 1100));
      write(play, words.pause);
      advance();
    },
    "button.main",
  );
  const [back, next] = [-1, 1].map((move) =>
    button(move < 0 ? words.back : words.next, () => go(state.get("step") + move)),
  );
  const control = range(words.step, indices(last + 1), go);
  const threshold = html("b");
  heading.append(html("span.threshold", {}, words.threshold, threshold), html("span.buttons", {}, back, next, play));

  const samples = scores.map((score, index) => {
    const mark = html(isPositive[index] ? "i.round" : "i", {}, isPositive[index] ? "+" : "−");
    const node = button([mark, html("span", {}, short(score))], () => go(rows.threshold.indexOf(score)), "sample");
    return assign(node, { "aria-label": `${words.classes[+isPositive[index]]}, ${score}` });
  });
  arrowKeys(samples, () => 1);
  const stories = table.stories.map((story) => html("span", {}, story));

  const view = curveChart(table.curve, words);
  const [xs, ys] = [rows[view.x], rows[view.y]];
  view.chance(rows.precision[last]);
  const [wash, line] = [view.path("wash.model"), view.path("line.model")];
  const visited = xs.map(() => view.dot("solid.model", last > 30 ? 0 : 3));
  const dot = view.dot("handle.model");
  view.drag("freely", (a, b) => go(view.pick(xs, ys, a, b)));
  const area = assign(view.notes, { "data-measure": view.area });
  area.append(`${view.areaName} ${rate(table.area, words)}`);

  // Laid out like the ROC chart, so that the pairs ranked rightly are the area under the curve.
  function pairGrid() {
    const [across, up] = [pairs.negatives.length, pairs.positives.length];
    const few = across <= 10 && up <= 12;
    const ticks = (values) => (few ? values.map((score, index) => [index + 0.5, short(score)]) : []);
    const [xLabel, yLabel] = words.pairAxes;
    const grid = chart("square.pairs", {
      title: words.pairs,
      x: [0, across],
      y: [0, up],
      xTicks: ticks(pairs.negatives),
      yTicks: ticks(pairs.positives),
      xLabel,
      yLabel,
    });
    const cells = indices(across).flatMap((x) =>
      indices(up).map((y) => ({ x, y, outcome: 1 - pairs.outcomes[y][x], d: grid.box(x, x + 1, y, y + 1) })),
    );
    const MARKS = ["1", "½", "0"];
    grid.path("lattice", cells.map((cell) => cell.d).join(""));
    const fills = ["won", "tied", "lost"].map((look) => grid.path(`pair.${look}`));
    const marks = few
      ? cells.map(({ x, y, outcome }) => grid.text("mark", x + 0.5, y + 0.5, MARKS[outcome], { dy: "0.35em" }))
      : [];
    const edge = grid.path("line.model");
    const tallies = MARKS.map(() => html("b"));
    const [sum, auc] = [html("span"), html("b", { "data-pairs": "share" }, ` = ${rate(table.roc_auc, words)}`)];
    const summary = html(
      "div.tallies",
      {},
      tallies.map((tally, index) => html("div", {}, `${words.outcomes[index]} (${MARKS[index]})`, tally)),
      html("p", {}, sum, auc),
    );
    return {
      node: grid.node,
      summary,
      draw(step) {
        const settled = cells.slice(0, rows.fp[step] * up);
        fills.forEach((path, outcome) =>
          assign(path, { d: settled.map((cell) => (cell.outcome === outcome ? cell.d : "")).join("") }),
        );
        marks.forEach((mark, index) => show(mark, index < settled.length));
        assign(edge, { d: grid.line(rows.fp.slice(0, step + 1), rows.tp) });
        const [wins, ties] = pairs.tallies[step];
        tallies.forEach((tally, index) => write(tally, String(pairs.tallies[step][index])));
        write(sum, fill(words.share, { wins, ties, pairs: cells.length }));
        show(auc, step === last);
      },
    };
  }

  const grid = pairs && pairGrid();
  const matrix = matrixPanel(words, axisNames(words, words.classes));
  const measures = measuresPanel(root, [view.y, view.x], words);
  if (grid) measures.node.append(grid.summary);
  root.append(
    html("div.note.hint", {}, words.ranked),
    html("div.samples", { "data-many": scores.length > 24 }, samples),
    control.node,
    html("div.story.stack", { "aria-live": "polite" }, stories),
    html("div.panels", {}, !grid && matrix.node, measures.node, view.node, grid?.node),
  );

  return () => {
    const step = state.get("step");
    const row = rowOf(rows, step);
    const cut = Number(row.threshold);
    Object.assign(root.dataset, { threshold: cut, step });
    write(threshold, number(cut));
    control.draw(step, `${step}, ${words.threshold} ${number(cut)}`);
    samples.forEach((sample, index) => {
      const picked = scores[index] >= cut;
      assign(sample, {
        "aria-pressed": picked,
        "data-cell": CELLS[2 * isPositive[index] + Number(picked)],
        "data-entering": scores[index] === cut,
      });
    });
    stories.forEach((story, index) => show(story, index === step));
    assign(back, { "aria-disabled": step === 0 });
    assign(next, { "aria-disabled": step === last });
    assign(line, { d: view.line(xs.slice(0, step + 1), ys, view.steps) });
    if (pairs) assign(wash, { d: view.under(xs.slice(0, step + 1), ys, view.steps) });
    visited.forEach((place, index) => place(index < step ? xs[index] : null, ys[index]));
    dot(xs[step], ys[step]);
    show(area, Boolean(pairs) && step === last);
    matrix.draw(row);
    measures.draw(row);
    grid?.draw(step);
  };
}
