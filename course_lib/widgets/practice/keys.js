// Someone who looks at options A to D types a letter without clicking first. JupyterLab would insert a cell for A or
// B, delete one for D D, and make a heading for a digit. So such a key goes to the question that it was meant for.
const QUESTIONS = '.cx[data-explorer="practice"]:has(.cx-card)';

const LEAST_IN_VIEW = 150; // pixels

function heightInView(node) {
  const { top, bottom } = node.getBoundingClientRect();
  return Math.min(bottom, innerHeight) - Math.max(top, 0);
}

/** @param {KeyboardEvent} event */
function redirect(event) {
  const focused = /** @type {HTMLElement} */ (event.target);
  if (event.ctrlKey || event.metaKey || event.altKey || !/^[a-f\d.,-]$/i.test(event.key)) return;
  if (!focused.matches("body, .jp-Cell, .jp-Notebook, .jp-Cell :is(.jp-OutputArea, .jp-OutputArea-output)")) return;
  const cell = focused.closest(".jp-Cell");
  // Shift+Enter leaves the keyboard in the cell after the one that it ran.
  const nearby = (cell ? [cell, cell.previousElementSibling] : [document])
    .flatMap((each) => [...(each?.querySelectorAll(QUESTIONS) ?? [])])
    .filter((each) => heightInView(each) >= LEAST_IN_VIEW)
    .sort((a, b) => heightInView(b) - heightInView(a));
  const root = /** @type {HTMLElement} */ (document.querySelector(`${QUESTIONS}:hover`) ?? nearby[0]);
  if (!root) return;
  event.stopImmediatePropagation();
  root.focus({ preventScroll: true });
  if (!root.dispatchEvent(new KeyboardEvent("keydown", { key: event.key, cancelable: true }))) event.preventDefault();
}

export const catchStrayKeys = () => window.addEventListener("keydown", redirect, true);
