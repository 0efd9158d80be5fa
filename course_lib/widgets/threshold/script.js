// One threshold moves every panel.
import { curveChart, key } from "../shared/chart.js";
import { button } from "../shared/controls.js";
import { axisNames, CELLS, costWorking, matrixPanel, measuresPanel } from "../shared/counts.js";
import { digitCanvas } from "../shared/digits.js";
import { assign, html, write } from "../shared/dom.js";
import { closest, number, rate } from "../shared/numbers.js";
import { sweepRows } from "../shared/sweep_rows.js";
import { thresholdControls } from "../shared/threshold_controls.js";
import { histogram, tradeoff } from "./score_charts.js";

const LOOKS = ["model", "other"];

function matrix(table) {
  const { words } = table;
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

function curve(name, table, sweeps) {
  const { words, models } = table;
  const view = curveChart(name, words);
  view.chance(models[0].prevalence);
  if (table.withAreas) view.path("wash.model", view.under(models[0][view.x], models[0][view.y], view.steps));
  models.forEach((model, index) =>
    view.path(`line.${LOOKS[index]}`, view.line(model[view.x], model[view.y], view.steps)),
  );
  const area = (model) => `${view.areaName} ${rate(model[view.area], words)}`;
  if (models.length > 1) {
    const keys = models.map((model, index) =>
      key(LOOKS[index], [html("span.model-name", {}, `${model.name} `), area(model)]),
    );
    view.node.append(html("div.legend", {}, keys));
  } else if (table.withAreas) {
    view.notes.append(area(models[0]));
  }
  const dots = models.map((_, index) => view.dot(`handle.${LOOKS[index]}`));

  // A drag moves the model whose curve was nearest when it began.
  const tables = [table.rows, table.other?.rows];
  let held = 0;
  view.drag("freely", (a, b, starting) => {
    const picks = sweeps.map((_, model) => view.pick(tables[model][view.x], tables[model][view.y], a, b));
    const gap = (model) => Math.hypot(tables[model][view.x][picks[model]] - a, tables[model][view.y][picks[model]] - b);
    if (starting) held = closest(sweeps.length, gap);
    sweeps[held].choose(sweeps[held].thresholds[picks[held]]);
  });
  return {
    node: view.node,
    draw: (...rows) => dots.forEach((dot, model) => dot(rows[model][view.x], rows[model][view.y])),
  };
}

function costLine({ words, costs }) {
  const [total, working] = [html("b", { "data-measure": "cost" }), html("span.working")];
  return {
    node: html("div.cost", {}, words.totalCost, total, working),
    draw(row) {
      write(total, number(row.cost));
      write(working, costWorking(row, costs[0], costs[1]));
    },
  };
}

// The second model's scores need not share the first's scale, so it has a slider of its own.
function secondModel(table, sweep) {
  const { words } = table;
  const node = html("div.second.other", { "data-model": "other" });
  const label = `${table.models[1].name}${words.colon}${words.threshold}`;
  const controls = thresholdControls(node, words, sweep.slider, sweep.choose, label);
  const measures = table.otherMeasures;
  const labels = Object.fromEntries([
    ...CELLS.map((cell) => [cell, cell.toUpperCase()]),
    ...measures.map((measure) => [measure, measure === "fpr" ? "FPR" : words.names[measure]]),
    ...(table.costs ? [["cost", words.totalCost]] : []),
  ]);
  function written(name, value) {
    if (measures.includes(name)) return rate(value, words);
    return name === "cost" ? number(value) : String(value);
  }
  const values = Object.keys(labels).map((name) => ({ name, node: html("b", { "data-other": name }) }));
  const facts = values.map((value) =>
    html(
      CELLS.includes(value.name) ? "span.fact-cell" : "span",
      { "data-fact": value.name },
      labels[value.name],
      " ",
      value.node,
    ),
  );
  node.append(controls.box, controls.track, html("div.facts", {}, facts));
  return {
    node,
    draw(row) {
      controls.draw(row);
      for (const { name, node } of values) write(node, written(name, row[name]));
    },
  };
}

/** @type {Build} */
export function build(root, table, state, heading) {
  const { words } = table;
  const sweeps = [sweepRows(table, state)];
  if (table.other) sweeps.push(sweepRows(table.other, state, "other_threshold", "_other_row"));
  const has = (panel) => table.panels.includes(panel);
  const controls = thresholdControls(root, words, sweeps[0].slider, sweeps[0].choose);

  const upper = [has("histogram") && histogram(table, sweeps[0]), has("tradeoff") && tradeoff(table, sweeps[0])].filter(
    Boolean,
  );
  const lower = [
    (has("matrix") || table.digitsPerCell > 0) && matrix(table),
    has("metrics") && measuresPanel(root, table.measures, words),
    ...["pr", "roc"].filter(has).map((name) => curve(name, table, sweeps)),
  ].filter(Boolean);
  const cost = table.costs && costLine(table);
  const second = table.other && secondModel(table, sweeps[1]);
  const marks = table.marks.map(([label, given]) => {
    const targets = given.flatMap((value, model) => (value === null ? [] : { model, threshold: Number(value) }));
    return { targets, node: button(label, () => targets.forEach((each) => sweeps[each.model].choose(each.threshold))) };
  });

  const nodes = (parts) => parts.filter(Boolean).map((part) => part.node);
  heading.append(html("span.buttons", {}, nodes(marks)), controls.box);
  root.append(
    html("div.axis", { "data-charts": upper.length }, nodes(upper), controls.track, nodes([cost, second])),
    html("div.panels", { "data-panels": lower.length }, nodes(lower)),
  );

  return () => {
    const rows = sweeps.map((sweep) => sweep.current());
    controls.draw(rows[0]);
    for (const panel of [...upper, ...lower]) panel.draw(rows[0], rows[1]);
    cost?.draw(rows[0]);
    second?.draw(rows[1]);
    for (const { targets, node } of marks) {
      assign(node, { "aria-pressed": targets.every(({ model, threshold }) => threshold === rows[model].threshold) });
    }
  };
}
