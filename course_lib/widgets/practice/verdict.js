// Look an answer up in the ranges that Python prepared. See questions/verdicts.py.
import { readNumber } from "../shared/numbers.js";

/**
 * A number or a fraction. NaN if it is neither.
 * @param {string} typed
 */
export function readAnswer(typed) {
  const parts = typed.normalize("NFKC").split("/").map(readNumber);
  const value = parts.length > 2 ? NaN : parts[0] / (parts[1] ?? 1);
  return Number.isFinite(value) ? value : NaN;
}

const holds = (ranges, value) => ranges.some(([centre, radius]) => Math.abs(value - centre) <= radius);

/**
 * `marks` has a tick or a cross for each part of the answer, and `why` is the place of its diagnosis, if it has one.
 * @param {string[]} answer the text in each box, or the letter chosen
 */
export function verdict(card, answer) {
  if (card.options) {
    const { right, why } = card.options.find((option) => option.letter === answer[0]);
    return { right, marks: [right], why };
  }
  // In a box such as "Accuracy (%)", 70% is 70.
  const values = card.boxes.map((box, place) => readAnswer(answer[place].replace(box.inPercent ? /[%％]/ : "", "")));
  const marks = card.boxes.map((box, place) => holds(box.right, values[place]));
  if (marks.every(Boolean)) return { right: true, marks, why: null };
  const fits = ({ within, outside }) =>
    within.every(([place, ranges]) => holds(ranges, values[place])) &&
    !outside.some(([place, ranges]) => holds(ranges, values[place]));
  return { right: false, marks, why: card.patterns.find(fits)?.why ?? null };
}
