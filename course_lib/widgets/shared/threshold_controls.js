// The threshold's slider, to stand under a score axis, and the box in which to type one.
import { input, range } from "./controls.js";
import { CELLS } from "./counts.js";
import { assign, html, write } from "./dom.js";
import { fill, number, readNumber } from "./numbers.js";

/**
 * @param {HTMLElement} owner carries the threshold as data-threshold
 * @param {number[]} values what the slider reaches
 * @param {(threshold: number) => void} choose
 */
export function thresholdControls(owner, words, values, choose, label = words.threshold) {
  const control = range(label, values, choose);
  const box = input("typed", { type: "text", "aria-label": words.typeThreshold, spellcheck: "false" });
  const message = html("span.message", { role: "status" });
  let shown = { threshold: NaN, waiting: false };

  function say(text, kind = null) {
    write(message, text);
    assign(message, { "data-kind": kind });
    assign(box, { "aria-invalid": kind === "unreadable" || null });
  }

  box.addEventListener("change", () => {
    const value = readNumber(box.value);
    if (!box.value.trim()) {
      box.value = number(shown.threshold);
      say("");
    } else if (Number.isNaN(value)) {
      say(fill(words.unreadable, { threshold: number(shown.threshold) }), "unreadable");
    } else {
      choose(value);
      if (shown.threshold !== value && !shown.waiting) say(fill(words.moved, { typed: number(value) }), "moved");
    }
  });

  const ends = html("div.ends", {}, html("span", {}, words.everything), html("span", {}, words.nothing));
  return {
    track: html("div.track", {}, control.node, ends),
    box: html("span.threshold", {}, label, box, message),
    draw(row) {
      shown = row;
      owner.dataset.threshold = row.threshold;
      box.value = number(row.threshold);
      if (row.waiting) say(words.waiting, "waiting");
      else say("");
      const spoken = CELLS.map((cell) => `${words.cells[cell]} ${row[cell]}`);
      control.draw(row.threshold, [box.value, ...spoken].join(", "));
    },
  };
}
