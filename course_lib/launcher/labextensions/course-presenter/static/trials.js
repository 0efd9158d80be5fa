// Runs a deck's code. While presenting, every change is a trial: it reaches the file only if the teacher saves it.
import { isCode, sourceOf } from "./outline.js";

const KEEP_NAMES_IN_ORDER = "__import__('course_lib.launcher.lecture_kernel').launcher.lecture_kernel.start()";

export class Trials {
  constructor(panel, onChange) {
    this.panel = panel;
    this.onChange = onChange;
    this.saved = new Map(); // empty outside a lecture
    this.tried = new Set();
    this.unfinished = new Map();
    this.runs = 0;
    // JupyterLab saves by itself, and asks before a reload, only when a notebook is marked as changed.
    panel.model.stateChanged.connect(() => {
      if (this.saved.size && panel.model.dirty) panel.model.dirty = false;
    });
  }

  get cells() {
    return this.panel.content.widgets.filter(isCode);
  }

  begin() {
    this.saved = new Map(this.cells.map((cell) => [cell, { source: sourceOf(cell), hidden: cell.inputHidden }]));
    this.panel.model.dirty = false;
  }

  end() {
    this.undo(this.cells);
    this.saved = new Map();
  }

  async save() {
    await this.panel.context.save();
    this.tried.clear();
    this.begin();
  }

  isEdited(cell) {
    return this.saved.has(cell) && this.saved.get(cell).source !== sourceOf(cell);
  }

  /** Puts the cells back as they were saved, and runs again those that were tried. */
  async undo(cells) {
    const tried = cells.filter((cell) => this.isEdited(cell) || this.tried.has(cell));
    for (const cell of tried) cell.model.sharedModel.setSource(this.saved.get(cell).source);
    for (const cell of cells.filter(isCode)) cell.inputHidden = this.saved.get(cell).hidden;
    if (tried.some((cell) => this.unfinished.has(cell))) await this.panel.sessionContext.session?.kernel?.interrupt();
    for (const cell of tried) {
      await this.unfinished.get(cell);
      await this.run(cell);
      this.tried.delete(cell);
    }
  }

  /** A cell that is tried waits for the first run, since it needs what the cells above it make. */
  async try(cell) {
    this.tried.add(cell);
    await this.firstRun;
    const run = this.run(cell);
    this.unfinished.set(cell, run);
    await run;
    if (this.unfinished.get(cell) === run) this.unfinished.delete(cell);
  }

  /** A cell that fails does not stop the others. With `afresh`, whatever the kernel holds or is doing is dropped. */
  runAll(afresh) {
    const session = this.panel.sessionContext;
    this.firstRun = this.whileRunning(async () => {
      await session.ready;
      // Not a restart: just after a page has loaded, that can leave the connection waiting for ever.
      if (afresh) await session.changeKernel({ name: session.session?.kernel?.name });
      await session.session?.kernel?.requestExecute({ code: KEEP_NAMES_IN_ORDER, silent: true, stop_on_error: false })
        .done;
      for (const cell of this.cells) {
        if (!cell.model.getMetadata("tags")?.includes("skip-execution")) await this.run(cell);
      }
    });
  }

  run(cell) {
    return this.whileRunning(() => cell.constructor.execute(cell, this.panel.sessionContext));
  }

  async whileRunning(work) {
    this.runs++;
    this.onChange();
    await work().catch(() => {}); // a run is rejected when another takes its place, or the kernel stops
    this.runs--;
    this.onChange();
  }
}

/** The last line of a cell's traceback, which is all that a room can read of it. */
export function errorIn(cell) {
  const outputs = cell.model.outputs;
  for (let index = 0; index < (outputs?.length ?? 0); index++) {
    const error = outputs.get(index).type === "error" && outputs.get(index).toJSON();
    if (error) return `${error.ename}: ${error.evalue}`.slice(0, 240);
  }
  return "";
}
