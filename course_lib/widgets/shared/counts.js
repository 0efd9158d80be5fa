// The four cells, and the measures read from them.
import { assign, html, show, vertical, write } from "./dom.js";
import { number, rate } from "./numbers.js";

export const CELLS = ["tn", "fp", "fn", "tp"];

// One cell's name and count. `more` goes underneath.
function cellBox(cell, words, more) {
  const count = html("b.count", { "data-count": cell });
  const name = html("span.cell-name", {}, html("b", {}, cell.toUpperCase()), " ", html("span", {}, words.cells[cell]));
  return {
    node: html(`div.cell.${cell}`, { "data-cell": cell }, name, count, more),
    draw: (row) => write(count, String(row[cell])),
  };
}

export function matrixPanel(words, { columns, rows, note = "", more = (_cell) => null }) {
  const boxes = CELLS.map((cell) => cellBox(cell, words, more(cell)));
  const grid = html(
    "div.cells",
    {},
    html("span"),
    columns.map((name) => html("span.column-name", {}, name)),
    rows.map((name, row) => [vertical("span.row-name", name), boxes[2 * row].node, boxes[2 * row + 1].node]),
  );
  const caption = note !== null && html("div.caption", {}, html("span", {}, words.matrix), html("span.note", {}, note));
  return {
    node: html("div.matrix", { "data-panel": "matrix" }, caption, grid),
    draw: (row) => boxes.forEach((box) => box.draw(row)),
  };
}

export const axisNames = (words, classes) => ({
  columns: classes.map((name) => `${words.predicted}${words.colon}${name}`),
  rows: classes.map((name) => `${words.actual}${words.colon}${name}`),
});

// A named value with a bar from 0 to 1, and a line of working underneath.
export function meter(measure, label, words, ...working) {
  const [name, value, bar] = [html("span", {}, label), html("b", { "data-measure": measure }), html("i")];
  return {
    node: html(`div.meter.${measure}`, {}, name, value, html("div.bar", {}, bar), working),
    name,
    draw(amount) {
      write(value, rate(amount, words));
      assign(value, { "data-long": value.textContent.length > 6 || null });
      bar.style.transform = `scaleX(${amount ?? 0})`;
    },
  };
}

// Measures with their fractions. Pointing at one lights the cells of its numerator and denominator.
export function measuresPanel(root, measures, words) {
  function light([top, bottom] = []) {
    for (const node of root.querySelectorAll("[data-cell]")) {
      const slot = `{${node.dataset.cell}}`;
      assign(node, {
        "data-role": top && (top.includes(slot) ? "numerator" : bottom.includes(slot) ? "denominator" : "unused"),
      });
    }
  }
  const drawers = [];
  const nodes = measures.map((measure) => {
    const terms = [];
    const sum = (template) => {
      const parts = template.split(/\{(\w+)\}/).map((part, index) => {
        if (index % 2 === 0) return part;
        const term = html(`span.term.${part}`, { title: part.toUpperCase() });
        terms.push([term, part]);
        return term;
      });
      return html("span.sum", {}, template.includes("+") ? ["(", parts, ")"] : parts);
    };
    const [top, bottom] = words.fractions[measure];
    const [fraction, reason] = [
      html("span", {}, sum(top), " / ", sum(bottom)),
      html("span", {}, words.reasons[measure]),
    ];
    const gauge = meter(measure, words.names[measure], words, html("div.working.stack", {}, fraction, reason));
    drawers.push((row) => {
      gauge.draw(row[measure]);
      show(fraction, row[measure] !== null);
      show(reason, row[measure] === null);
      for (const [term, cell] of terms) write(term, String(row[cell]));
    });
    const [on, off] = [() => light([top, bottom]), () => light()];
    return assign(gauge.node, {
      tabindex: 0,
      role: "group",
      "aria-label": words.names[measure],
      mouseenter: on,
      focus: on,
      mouseleave: off,
      blur: off,
    });
  });
  return {
    node: html("div.measures", { "data-panel": "metrics" }, nodes),
    draw: (row) => drawers.forEach((draw) => draw(row)),
  };
}

// For a chart with the positives above its axis and the negatives below: their names, and a label for each cell.
export const sideNames = ([negative, positive]) =>
  html("div.sides", {}, vertical("span", positive), vertical("span", negative));

export const cornerLabels = (view, low, high, height) =>
  CELLS.map((_, index) => {
    const [right, below] = [index % 2, index < 2];
    return view.text(right ? "corner.end" : "corner.start", right ? high : low, below ? -height : height, "", {
      dy: below ? "-0.2em" : "0.6em",
    });
  });

export const costWorking = (row, fpCost, fnCost) =>
  `${row.fp} FP × ${number(fpCost)} + ${row.fn} FN × ${number(fnCost)}`;
