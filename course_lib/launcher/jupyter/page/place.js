// The section that the learner is reading: noting it, and going back to it.
import { courseFile, post } from "./server.js";

const PAUSE = 1000; // milliseconds
const GESTURES = ["wheel", "keydown", "pointerdown", "touchmove"];

const drawnHeadings = (cell) => [...cell.node.querySelectorAll(".jp-MarkdownOutput :is(h2, h3)")];

// From the source, since a cell out of view may not be drawn. learner/overview.py reads them in the same way.
function headings({ model }) {
  const source = model.type === "markdown" ? model.sharedModel.getSource() : "";
  return [...source.matchAll(/^#{2,3} +(.+)/gm)].map((found) => found[1].trim());
}

function currentSection(notebook) {
  const view = notebook.node.getBoundingClientRect();
  const inView = (box) => box.height && box.bottom > view.top && box.top < view.bottom;
  const middle = (view.top + view.bottom) / 2;
  const active = notebook.activeCell?.node.getBoundingClientRect();
  // The reader is at the middle of the page, or further down where they are working.
  const line = active && inView(active) ? Math.max(middle, active.top + 1) : middle;
  const isAbove = (node) => node.getBoundingClientRect().top < line;
  const index = notebook.widgets.findLastIndex(({ node }) => inView(node.getBoundingClientRect()) && isAbove(node));
  if (index < 0) return undefined;
  const cell = notebook.widgets[index];
  const passed = headings(cell).slice(0, drawnHeadings(cell).filter(isAbove).length);
  return [...notebook.widgets.slice(0, index).flatMap(headings), ...passed].at(-1) ?? "";
}

// Formulas and figures above a heading are still being drawn, and push it about.
async function holdAtTop(panel, heading) {
  let moved = false;
  for (const type of GESTURES) panel.node.addEventListener(type, () => (moved = true), { once: true, capture: true });
  for (let tries = 0; tries < 30 && !moved && !panel.isDisposed; tries++) {
    heading()?.scrollIntoView({ block: "start" });
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
}

/** Gives the index of the section's cell, or -1. */
export async function goToSection(panel, section) {
  await panel.context.ready;
  await panel.revealed;
  const notebook = panel.content;
  const index = notebook.widgets.findIndex((cell) => headings(cell).includes(section));
  if (index < 0) return index;
  const cell = notebook.widgets[index];
  notebook.activeCellIndex = index;
  await notebook.scrollToItem(index, "start");
  holdAtTop(panel, () => drawnHeadings(cell)[headings(cell).indexOf(section)]);
  return index;
}

export function keepPlace(app) {
  let unsent;
  let timer;
  let latest;

  function record() {
    clearTimeout(timer);
    timer = undefined;
    const place = unsent;
    unsent = undefined;
    if (place) latest = post(app, "place", place).catch(() => (unsent ??= place));
    return latest;
  }

  // Only the learner's own moves count: a tab that JupyterLab restores is not where they are.
  function watch(panel) {
    let touched = false;
    function note() {
      const notebook = panel.context.path;
      if (!touched || !panel.isVisible || !["notebooks", "exercises"].includes(courseFile(notebook)?.part)) return;
      const section = currentSection(panel.content);
      if (section === undefined) return;
      unsent = { notebook, section };
      timer ??= setTimeout(record, PAUSE);
    }
    let frame;
    function noteSoon(event) {
      touched ||= event.type !== "scroll";
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(note);
    }
    for (const type of [...GESTURES, "scroll"])
      panel.content.node.addEventListener(type, noteSoon, { capture: true, passive: true });
  }

  return { watch, record };
}
