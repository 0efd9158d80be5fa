// One threshold, and its errors in each subgroup.
import { percent } from "../shared/chart.js";
import { assign, html, show, write } from "../shared/dom.js";
import { fill, number, rate } from "../shared/numbers.js";
import { sweepRows } from "../shared/sweep_rows.js";
import { thresholdControls } from "../shared/threshold_controls.js";

// A share as a number, and as a dot within its interval on a scale from 0 to 1.
function shareCell(measure, words) {
  const [value, fraction] = [html("b", { "data-measure": measure }), html("span.working")];
  const [band, dot] = [html("i.band-of-doubt"), html("i.estimate")];
  const scale = html("div.scale", { role: "img" }, band, dot);
  const ends = html("span.working.interval", { "aria-hidden": "true" });
  return {
    node: html(`div.share.${measure}`, { role: "cell" }, value, fraction, scale, ends),
    draw([share, low, high, count, total]) {
      write(value, share === null ? "–" : rate(share, words));
      write(fraction, `${count}/${total}`);
      for (const mark of [band, dot, ends]) show(mark, share !== null);
      const interval = fill(words.interval, { low: rate(low, words), high: rate(high, words) });
      write(ends, `${rate(low, words)}–${rate(high, words)}`);
      const spoken = share === null ? words.reasons[measure] : interval;
      assign(scale, { "aria-label": spoken, title: spoken });
      assign(band, { style: `left:${percent(low)};width:${percent(high - low)}` });
      assign(dot, { style: `left:${percent(share)}` });
    },
  };
}

/** @type {Build} */
export function build(root, table, state, heading) {
  const { words, groups, measures } = table;
  const sweep = sweepRows(table, state);
  const controls = thresholdControls(root, words, sweep.slider, sweep.choose);
  const cells = groups.map(() => measures.map((measure) => shareCell(measure, words)));
  const headers = [words.group, ...["prevalence", ...measures].map((measure) => words.names[measure])];
  const rows = groups.map((group, index) =>
    html(
      "div.group",
      { role: "row", "data-group": group.name },
      html(
        "div.group-name",
        { role: "rowheader" },
        html("b", {}, group.name),
        html("span.working", {}, fill(words.samples, { count: number(group.samples) })),
      ),
      html(
        "div.prevalence",
        { role: "cell", "data-name": words.names.prevalence },
        html("span", { "data-measure": "prevalence" }, rate(group.prevalence, words)),
      ),
      cells[index].map((cell) => cell.node),
    ),
  );
  const header = html(
    "div.group.headers",
    { role: "row" },
    headers.map((name) => html("div", { role: "columnheader" }, name)),
  );
  if (table.log) controls.track.querySelector(".cx-ends > span").after(html("span", {}, words.logAxis));
  heading.append(controls.box);
  root.append(
    controls.track,
    html("div.groups", { role: "table", "data-many": groups.length > 5 }, header, rows),
    html("div.note", {}, words.hint),
  );

  return () => {
    const row = sweep.current();
    controls.draw(row);
    cells.forEach((ofGroup, group) => ofGroup.forEach((cell, measure) => cell.draw(row.shares[group][measure])));
  };
}
