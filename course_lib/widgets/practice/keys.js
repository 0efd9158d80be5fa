// Someone who looks at options A to D types a letter without clicking first. JupyterLab would insert a cell for A or
// B, delete one for D D, and make a heading for a digit. So such a key goes to the question that it was meant for.
const QUESTIONS = '.cx[data-explorer="practice"]:has(.cx-card)';

function isInView(node) {
  const { top, bottom } = node.getBoundingClientRect();
  return bottom > 200 && top < innerHeight - 100;
}

/** @param {KeyboardEvent} event */
function redirect(event) {
  const focused = /** @type {HTMLElement} */ (event.target);
  if (event.ctrlKey || event.metaKey || event.altKey || !/^[a-f\d]$/i.test(event.key)) return;
  if (!focused.matches("body, .jp-Cell, .jp-Notebook, .jp-Cell :is(.jp-OutputArea, .jp-OutputArea-output)")) return;
  const cell = focused.closest(".jp-Cell");
  // Shift+Enter leaves the keyboard in the cell after the one that it ran.
  const nearby = cell ? [cell, cell.previousElementSibling] : [];
  const candidates = [
    document.querySelector(`${QUESTIONS}:hover`),
    ...nearby.map((each) => each?.querySelector(QUESTIONS)),
    ...(cell ? [] : document.querySelectorAll(QUESTIONS)),
  ];
  const root = /** @type {HTMLElement} */ (candidates.find((each) => each && isInView(each)));
  if (!root) return;
  event.stopImmediatePropagation();
  root.focus({ preventScroll: true });
  if (!root.dispatchEvent(new KeyboardEvent("keydown", { key: event.key, cancelable: true }))) event.preventDefault();
}

export const catchStrayKeys = () => window.addEventListener("keydown", redirect, true);
