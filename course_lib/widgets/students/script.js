// The class of 100, moving between the four cells.
import { arrowKeys, button } from "../shared/controls.js";
import { CELLS, matrixPanel, measuresPanel } from "../shared/counts.js";
import { assign, html, show, write } from "../shared/dom.js";
import { fill, indices } from "../shared/numbers.js";
import { jsonThreshold } from "../shared/sweep_rows.js";
import { thresholdControls } from "../shared/threshold_controls.js";

/** @type {Build} */
export function build(root, { words, isGirl, scores, measures }, state, heading) {
  const hundredths = indices(101).map((step) => step / 100);
  const choose = (threshold) => state.set({ flipped: [], threshold: jsonThreshold(threshold) });
  const controls = thresholdControls(root, words, hundredths, choose);
  const undo = button("", () => state.set({ flipped: [] }));
  const matrix = matrixPanel(words, {
    columns: words.columns,
    rows: words.rows,
    note: null,
    more: () => html("div.seats"),
  });

  // Everyone has the same seat in both cells of their row, so being picked is one move to the right.
  const ranked = indices(scores.length).sort((a, b) => scores[b] - scores[a]);
  const rows = [false, true].map((girls) => ranked.filter((student) => isGirl[student] === girls));
  const buttons = [];
  rows.forEach((students, row) => {
    const room = matrix.node.querySelectorAll(".cx-seats")[2 * row];
    students.forEach((student, seat) => {
      const flip = () => {
        const others = state.get("flipped").filter((each) => each !== student);
        state.set({ flipped: others.length < state.get("flipped").length ? others : [...others, student] });
      };
      const label = fill(words.student, { who: words.classes[row], score: scores[student] });
      const node = button(
        html("span", {}, scores[student].toFixed(2).slice(1)),
        flip,
        row ? "student.round" : "student",
      );
      const seats = [16, 8].map((across) => `--x${across}:${seat % across};--y${across}:${Math.floor(seat / across)}`);
      buttons[student] = assign(node, {
        "aria-label": label,
        title: label,
        "data-student": student,
        style: seats.join(";"),
      });
      room.append(node);
    });
  });
  arrowKeys(
    rows.flat().map((student) => buttons[student]),
    () => Number(getComputedStyle(matrix.node).getPropertyValue("--across")),
  );

  const names = Object.keys(measures);
  const panel = measuresPanel(root, names, words);
  panel.node.append(html("div.note.hint", {}, words.point));
  heading.append(html("span.note.hint", {}, words.hint), undo, controls.box);
  root.append(controls.track, html("div.panels", {}, matrix.node, names.length > 0 && panel.node));

  return () => {
    const [threshold, flipped] = [Number(state.get("threshold")), state.get("flipped")];
    const row = { threshold, tp: 0, fp: 0, fn: 0, tn: 0 };
    scores.forEach((score, student) => {
      const reaches = score >= threshold;
      const picked = flipped.includes(student) ? !reaches : reaches;
      const cell = CELLS[2 * isGirl[student] + Number(picked)];
      row[cell] += 1;
      assign(buttons[student], {
        "aria-pressed": picked,
        "data-cell": cell,
        "data-flipped": flipped.includes(student),
      });
    });
    for (const name of names) row[name] = measures[name][row.tp][row.fp];
    controls.draw(row);
    matrix.draw(row);
    panel.draw(row);
    write(undo, fill(words.undo, { count: flipped.length }));
    show(undo, flipped.length > 0);
  };
}
