// Put an explorer on the page.
import { html } from "./dom.js";

// These still reach the notebook or the slide show: turning a slide, moving on, and commands such as Shift+Enter.
const SHARED_KEYS = ["PageUp", "PageDown", "Tab"];

/** @param {KeyboardEvent} event */
function keepKey(event) {
  const isCommand = event.ctrlKey || event.metaKey || (event.key === "Enter" && (event.shiftKey || event.altKey));
  if (!isCommand && !SHARED_KEYS.includes(event.key)) event.stopPropagation();
  if (event.key !== "Escape") return;
  // Escape hands the keyboard back to the cell.
  const cell = /** @type {HTMLElement} */ (event.currentTarget).parentElement.closest("[tabindex]");
  if (cell instanceof HTMLElement) cell.focus({ preventScroll: true });
}

/**
 * Returns the function that draws the current state.
 * @param {HTMLElement} host
 * @param {Spec} spec
 * @param {State} state
 * @param {Build} build
 */
export function mount(host, spec, state, build) {
  const heading = html("div.heading", {}, html("span.title", {}, spec.title));
  const attributes = {
    class: "cx",
    role: "group",
    lang: spec.language,
    "aria-label": spec.title,
    "data-explorer": spec.kind,
    "data-live": state.live,
    // A click anywhere inside takes the keyboard, since in a notebook B would insert a cell and D D delete one.
    tabindex: -1,
    keydown: keepKey,
  };
  const root = html("div", attributes, heading);
  const draw = build(root, JSON.parse(spec.table), state, heading);
  draw();
  // MathJax would read a pair of dollar signs in a title as a formula.
  host.classList.add("mathjax_ignore", "tex2jax_ignore");
  host.replaceChildren(root);
  return draw;
}

/**
 * With no Python behind it, an explorer keeps its own state.
 * @param {HTMLElement} host
 * @param {Spec} spec
 * @param {Build} build
 */
export function mountAlone(host, spec, build) {
  const values = { ...spec.state };
  /** @type {State} */
  const state = {
    live: false,
    get: (name) => values[name],
    set(changes) {
      Object.assign(values, changes);
      draw();
    },
  };
  const draw = mount(host, spec, state, build);
}
