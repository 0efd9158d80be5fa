// A reliability diagram under different class weights.
import { chart, key } from "../shared/chart.js";
import { slider } from "../shared/controls.js";
import { meter } from "../shared/counts.js";
import { assign, html } from "../shared/dom.js";
import { fill, indices, rate } from "../shared/numbers.js";

/** @type {Build} */
export function build(root, table, state) {
  const { words, weights, labels, models } = table;
  const control = slider(state, "weight", words.weight, weights, (weight) => labels[weights.indexOf(weight)]);
  const [plain, plainWeight] = [models[table.plain], labels[table.plain]];

  const diagram = chart("square", { title: words.diagram, xLabel: words.predicted, yLabel: words.observed });
  diagram.node.dataset.panel = "reliability";
  diagram.path("chance", diagram.line([0, 1], [0, 1]));
  diagram.path("line.other", diagram.line(plain.predicted, plain.observed));
  const line = diagram.path("line.model");
  const mostPoints = Math.max(...models.map((model) => model.predicted.length));
  const dots = indices(mostPoints).map(() => diagram.dot("handle.model", 4));
  diagram.notes.append(key("other", fill(words.atWeight, { weight: plainWeight })), key("dotted", words.diagonal));

  const spread = chart("wide", { title: words.spread, y: [0, 1.05], yTicks: [[0, ""]] });
  const bars = spread.path("pale.model");
  spread.path("chance.truth", spread.line([table.prevalence, table.prevalence], [0, 1.05]));
  const meanLine = spread.cursor();
  spread.notes.append(key("ink", words.mean), key("dotted", words.observed));

  const working = (template, value) =>
    html("div.working", {}, fill(template, { weight: plainWeight, value: rate(value, words) }));
  const meters = {
    mean: meter("mean", words.mean, words, working(words.meanNote, table.prevalence)),
    brier: meter("brier", words.brier, words, working(words.brierNote, plain.brier)),
    roc_auc: meter("roc_auc", words.names.roc_auc, words, working(words.aucNote, plain.roc_auc)),
  };
  const meterNodes = Object.values(meters).map((each) => each.node);
  root.append(html("div.panels", {}, html("div.side", {}, control.node, meterNodes, spread.node), diagram.node));

  return () => {
    const model = models[control.draw()];
    assign(line, { d: diagram.line(model.predicted, model.observed) });
    dots.forEach((dot, bin) => dot(model.predicted[bin] ?? null, model.observed[bin] ?? null));
    const width = 1 / model.bars.length;
    assign(bars, {
      d: model.bars.map((height, bar) => spread.box(bar * width, (bar + 0.9) * width, 0, height)).join(""),
    });
    meanLine(model.mean);
    for (const [measure, gauge] of Object.entries(meters)) gauge.draw(model[measure]);
  };
}
