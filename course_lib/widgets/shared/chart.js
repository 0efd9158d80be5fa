// Charts are laid out in percentages, so they follow any width without being measured or redrawn.
import { assign, html, show, svg, vertical } from "./dom.js";
import { clamp, closest, number } from "./numbers.js";

/** @type {Tick[]} */
const UNIT_TICKS = [0, 0.25, 0.5, 0.75, 1].map((value, index) => [value, index % 2 ? "" : String(value)]);
export const percent = (fraction) => `${(100 * fraction).toFixed(2)}%`;
export const labelled = (ticks) => ticks.map((value) => [value, number(value)]);

/** @param {ChartOptions} options */
export function chart(shape, options) {
  const { title, note, x = [0, 1], log = false, xTicks = UNIT_TICKS, xLabel, yLabel } = options;
  let { y = [0, 1], yTicks = UNIT_TICKS } = options;
  // A linear axis is halved first, since the difference of two huge scores can overflow.
  const along = log ? (value) => Math.log10(Math.max(value, 0)) : (value) => value / 2;
  const [start, end] = x.map(along);
  const across = (value) => clamp((along(value) - start) / (end - start), 0, 1);
  function valueAt(share) {
    const place = start * (1 - share) + end * share;
    return log ? 10 ** place : 2 * place;
  }
  const down = (value) => 1 - (value - y[0]) / (y[1] - y[0]);
  const point = (a, b) => `${(1000 * across(a)).toFixed(1)} ${(1000 * clamp(down(b), -1, 2)).toFixed(1)}`;
  const [grid, paths] = [
    svg("g.grid", { "aria-hidden": "true" }),
    svg("svg.paths", { viewBox: "0 0 1000 1000", preserveAspectRatio: "none", "aria-hidden": "true" }),
  ];
  const plot = svg("svg.plot", { role: "img", "aria-label": title }, grid, paths);
  const notes = html("span.note", {}, note);
  const frame = html("div.frame", {}, plot, yLabel && vertical("span.y-label", yLabel));
  const add = (parent, name, attributes, text = null) => parent.appendChild(svg(name, attributes, text));

  // On a narrow screen, long labels are thinned to every other one, 0 among them.
  const crowded = xTicks.map(([, text]) => text).join("").length > 24;
  const zero = xTicks.findIndex(([value]) => value === 0);

  function rule() {
    grid.replaceChildren(
      ...xTicks.map(([value, text], index) => {
        const at = percent(across(value));
        const label = svg(
          crowded && (index - zero) % 2 ? "text.spare" : "text",
          { x: at, y: "100%", dy: "1.3em" },
          text,
        );
        return svg("g.x-tick", {}, svg("line", { x1: at, x2: at, y2: "100%" }), label);
      }),
      ...yTicks.map(([value, text]) => {
        const at = percent(down(value));
        const label = svg("text", { y: at, dx: -7, dy: "0.35em" }, text);
        return svg("g.y-tick", {}, svg("line", { y1: at, y2: at, x2: "100%" }), label);
      }),
    );
  }
  rule();

  return {
    node: html(
      `div.chart.${shape}`,
      {},
      html("div.caption", {}, html("span", {}, title), notes),
      frame,
      xLabel && html("div.x-label", {}, xLabel),
    ),
    frame,
    plot,
    notes,
    across,
    valueAt,
    down,
    rescale(ticks) {
      [y, yTicks] = [[ticks[0], ticks.at(-1)], labelled(ticks)];
      rule();
    },
    path: (classes, d = "") => add(paths, `path.${classes}`, { d }),
    // A line through the defined points. With `steps`, each height holds from the point before.
    line(xs, ys, steps = false) {
      const parts = [];
      xs.forEach((at, index) => {
        if (at === null || ys[index] === null) return;
        if (steps && index) parts.push(point(xs[index - 1], ys[index]));
        parts.push(point(at, ys[index]));
      });
      return parts.length ? `M${parts.join("L")}` : "";
    },
    under(xs, ys, steps = false) {
      const line = this.line(xs, ys, steps);
      return line && `${line}L${point(xs.at(-1), 0)}L${point(xs[0], 0)}Z`;
    },
    box: (left, right, bottom, top) =>
      `M${point(left, bottom)}L${point(right, bottom)}L${point(right, top)}L${point(left, top)}Z`,
    text: (classes, a, b, text, more = {}) =>
      add(plot, `text.${classes}`, { x: percent(across(a)), y: percent(down(b)), ...more }, text),
    dot(classes, radius = 6.5) {
      const node = add(plot, `circle.${classes}`, { r: radius });
      return (a, b) => {
        show(node, a !== null && b !== null);
        assign(node, { cx: percent(across(a)), cy: percent(clamp(down(b), 0, 1)) });
      };
    },
    cursor() {
      const node = add(plot, "line.cursor", { y2: "100%" });
      return (a) => assign(node, { x1: percent(across(a)), x2: percent(across(a)) });
    },
    // Calls `move(x, y, starting)` in the chart's own units. A chart dragged only sideways still lets a finger scroll.
    drag(direction, move) {
      const follow = (event) => {
        const box = plot.getBoundingClientRect();
        const right = clamp((event.clientX - box.left) / box.width, 0, 1);
        const up = clamp((box.bottom - event.clientY) / box.height, 0, 1);
        move(valueAt(right), y[0] * (1 - up) + y[1] * up, event.type === "pointerdown");
      };
      assign(frame, {
        "data-drag": direction,
        pointerdown(event) {
          if (event.button !== 0) return;
          frame.setPointerCapture(event.pointerId);
          follow(event);
        },
        pointermove: (event) => frame.hasPointerCapture(event.pointerId) && follow(event),
      });
    },
  };
}

// A chart over the score axis that slider_stops.py chose.
export function scoreChart(table, options) {
  const view = chart("wide", { x: table.view, log: table.log, xTicks: labelled(table.ticks), ...options });
  if (table.log) view.notes.append(html("span", {}, table.words.logAxis));
  return view;
}

// An empty PR or ROC chart, and the columns that go along its axes.
export function curveChart(curve, words) {
  const [x, y] = curve === "pr" ? ["recall", "precision"] : ["fpr", "recall"];
  const yLabel = curve === "pr" ? words.names.precision : words.tpr;
  const view = chart("square", { title: words[curve], xLabel: words.names[x], yLabel });
  view.node.dataset.panel = curve;
  const chance = view.path("chance");
  return Object.assign(view, {
    x,
    y,
    steps: curve === "pr",
    area: curve === "pr" ? "average_precision" : "roc_auc",
    areaName: curve === "pr" ? "AP" : "AUC",
    chance: (prevalence) =>
      assign(chance, { d: view.line([0, 1], curve === "pr" ? [prevalence, prevalence] : [0, 1]) }),
    // The index of the defined point nearest (a, b).
    pick: (xs, ys, a, b) =>
      closest(xs.length, (i) => (xs[i] === null || ys[i] === null ? Infinity : Math.hypot(xs[i] - a, ys[i] - b))),
  });
}

export const key = (classes, text) => html(`span.key.${classes}`, {}, text);
