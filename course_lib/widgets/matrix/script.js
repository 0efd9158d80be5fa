// A many-class confusion matrix, and what lies behind a cell.
import { percent } from "../shared/chart.js";
import { arrowKeys, button } from "../shared/controls.js";
import { digitCanvas } from "../shared/digits.js";
import { assign, html, vertical, write } from "../shared/dom.js";
import { fill, indices } from "../shared/numbers.js";

/** @type {Build} */
export function build(root, table, state, heading) {
  const { words, classes } = table;
  const size = classes.length;
  const position = (index) => [Math.floor(index / size), index % size];
  const isRight = (index) => index % (size + 1) === 0;
  const named = (index) => ({ actual: classes[position(index)[0]], predicted: classes[position(index)[1]] });
  const share = (value) => (value === null ? "–" : (100 * value).toFixed(1));

  const modes = Object.entries(words.modes).map(([mode, label]) => ({
    mode,
    node: button(label, () => state.set({ mode })),
  }));
  heading.append(
    html(
      "span.buttons",
      {},
      modes.map(({ node }) => node),
    ),
  );
  const tiles = indices(size * size).map((index) =>
    button("", () => state.set({ cell: position(index) }), isRight(index) ? "tile.tp" : "tile.fp"),
  );
  arrowKeys(tiles, () => size);
  const header = (name) => html("span.class-name", { title: name }, name);
  const grid = html(
    "div.tiles",
    { style: `--size:${size}` },
    html("span"),
    classes.map(header),
    classes.map((name, row) => [header(name), tiles.slice(row * size, (row + 1) * size)]),
  );

  const [title, note] = [html("div.title"), html("div.note")];
  const facts = ["counts", "row", "column"].map((name) => [html("span"), html("b", { "data-measure": name })]);
  const gallery = digitCanvas(6, table.gallery / 6);
  root.append(
    html(
      "div.panels",
      {},
      html(
        "div.board",
        {},
        html("span"),
        html("span.column-name", {}, words.predicted),
        vertical("span.row-name", words.actual),
        grid,
      ),
      html(
        "div.side",
        { "aria-live": "polite" },
        title,
        html(
          "div.tallies",
          {},
          facts.map((fact) => html("div", {}, fact)),
        ),
        table.digits && [note, gallery.node],
      ),
    ),
    html("div.note.hint", {}, words.hint),
  );

  return () => {
    const [mode, [row, column]] = [state.get("mode"), state.get("cell")];
    const [values, chosen] = [table[mode], row * size + column];
    const largest = [false, true].map(
      (right) => Math.max(...values.filter((_, index) => isRight(index) === right)) || 1,
    );
    tiles.forEach((tile, index) => {
      const inLine = mode === "row" ? position(index)[0] === row : mode === "column" && position(index)[1] === column;
      write(tile, mode === "counts" ? String(values[index]) : share(values[index]));
      assign(tile, {
        "aria-label": `${fill(words.cell, named(index))}: ${tile.textContent}`,
        "aria-pressed": index === chosen,
        "data-in-line": inLine,
        style: `--strength:${percent((values[index] / largest[+isRight(index)]) * (isRight(index) ? 0.45 : 0.7))}`,
      });
    });
    for (const each of modes) assign(each.node, { "aria-pressed": each.mode === mode });
    write(title, fill(words.cell, named(chosen)));
    const amounts = [
      String(table.counts[chosen]),
      ...[table.row, table.column].map((all) => (all[chosen] === null ? words.undefined : `${share(all[chosen])}%`)),
    ];
    [words.samples, words.ofRow, words.ofColumn].forEach((label, index) => {
      write(facts[index][0], fill(label, named(chosen)));
      write(facts[index][1], amounts[index]);
    });
    if (!table.digits) return;
    const count = table.digits.groups[chosen].length;
    write(note, count ? fill(words.first, { count }) : words.empty);
    gallery.draw(table.digits, chosen);
  };
}
