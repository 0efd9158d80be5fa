// Look the state's threshold up in the table that sweep_explorer.py made.
import { nearest } from "./numbers.js";

/** @param {State} state */
export function sweepRows(table, state, name = "threshold", ownName = "_own_row") {
  const thresholds = table.rows.threshold.map(Number);
  const slider = table.slider.map((index) => thresholds[index]);
  const [firsts, lasts] = [table.rows.first.map(Number), table.rows.last.map(Number)];
  const own = { text: null, rows: null };
  let shown = { rows: table.rows, index: 0, threshold: thresholds[0] };

  // Where the counts of exactly this threshold stand, or null if they are not known.
  function find(threshold) {
    let index = thresholds.indexOf(threshold);
    if (index < 0) index = firsts.findIndex((first, row) => first <= threshold && threshold <= lasts[row]);
    if (index >= 0) return { rows: table.rows, index, threshold };
    if (own.text !== state.get(ownName)) {
      own.text = state.get(ownName);
      own.rows = JSON.parse(own.text);
    }
    return own.rows && Number(own.rows.threshold[0]) === threshold ? { rows: own.rows, index: 0, threshold } : null;
  }

  // Without Python, a value whose counts are not known moves to the nearest whose counts are.
  function choose(value) {
    const threshold = state.live || find(value) ? value : thresholds[nearest(thresholds, value)];
    state.set({ [name]: jsonThreshold(threshold) });
  }

  return {
    thresholds,
    slider,
    choose,
    slideTo: (score) => choose(slider[nearest(slider, score)]),
    /** The row to show. Until Python has sent a new one, the last threshold stays, with its own counts. */
    current() {
      const wanted = Number(state.get(name));
      shown = find(wanted) ?? shown;
      return Object.assign(rowOf(shown.rows, shown.index), shown, { waiting: shown.threshold !== wanted });
    },
  };
}

export const rowOf = (columns, index) =>
  Object.fromEntries(Object.entries(columns).map(([name, column]) => [name, column[index]]));

// JSON has no infinity.
export const jsonThreshold = (value) => (Number.isFinite(value) ? value : String(value));
