// The arithmetic and harmonic means of precision and recall.
import { chart } from "../shared/chart.js";
import { slider } from "../shared/controls.js";
import { meter } from "../shared/counts.js";
import { assign, html, show, write } from "../shared/dom.js";
import { fill, nearest, unpack } from "../shared/numbers.js";

/** @type {Build} */
export function build(root, table, state) {
  const { words, rates, betas } = table;
  const [arithmetic, harmonic] = [unpack(table.arithmetic), table.harmonic.map(unpack)];
  const sliders = [
    ...["precision", "recall"].map((name) =>
      slider(state, name, words.names[name], rates, (value) => value.toFixed(2)),
    ),
    slider(state, "beta", "β", betas),
  ];
  const leaning = words.leaning.map((text) => html("span", {}, text));
  const means = [meter("arithmetic", words.arithmetic, words), meter("harmonic", "", words)];

  const view = chart("square", { title: words.drag, xLabel: words.names.recall, yLabel: words.names.precision });
  const bands = table.levels.map(() => view.path("band.model"));
  for (const level of table.levels) view.text("level", level, level, String(level), { dy: "0.35em" });
  const guides = [view.path("line.precision"), view.path("line.recall")];
  const dot = view.dot("handle.model", 8);
  const caption = view.node.querySelector(".cx-caption > span");
  view.notes.append(html("span.hint", {}, words.drag));
  view.drag("freely", (a, b) => state.set({ recall: rates[nearest(rates, a)], precision: rates[nearest(rates, b)] }));

  const side = html(
    "div.side",
    {},
    sliders.map((each) => each.node),
    html("div.note.stack", {}, leaning),
    means.map((mean) => mean.node),
  );
  root.append(html("div.panels", {}, side, view.node));

  return () => {
    const [p, r, b] = sliders.map((each) => each.draw());
    const [precision, recall, beta] = [rates[p], rates[r], betas[b]];
    means[0].draw(arithmetic(p * rates.length + r));
    means[1].draw(harmonic[b](p * rates.length + r));
    write(means[1].name, beta === 1 ? words.harmonic : fill(words.weighted, { beta }));
    write(caption, fill(words.map, { beta }));
    leaning.forEach((text, index) => show(text, index === Math.sign(beta - 1) + 1));
    table.contours[b].forEach(([xs, ys], level) => assign(bands[level], { d: view.line([...xs, 1], [...ys, 1]) }));
    assign(guides[0], { d: view.line([recall, recall], [0, precision]) });
    assign(guides[1], { d: view.line([0, recall], [precision, precision]) });
    dot(recall, precision);
  };
}
