// Presents the deck that `course lecture` opened: which step shows, and what the teacher's actions do.
import { fit, turnPage } from "./fit.js";
import { Footer } from "./footer.js";
import { giveBackShortcuts, takeOverInput } from "./keys.js";
import { codeListedIn, isCode, stepsOf } from "./outline.js";
import { SpeakerNotes } from "./speaker_notes.js";
import { errorIn, Trials } from "./trials.js";

// The next lecture may be at the same address, but it has another token.
const storageKey = (app, name) => `course ${name} ${app.serviceManager.serverSettings.token.slice(0, 8)}`;

export function activate(app) {
  app.restored.then(async () => {
    // After a reload the address may name a lesson that a link opened, so the deck is the one that the tab began with.
    const findPath = () =>
      sessionStorage.getItem(storageKey(app, "deck")) ?? app.shell.currentWidget?.sessionContext?.path;
    while (!findPath()) await new Promise((resolve) => setTimeout(resolve, 50));
    const path = findPath();
    sessionStorage.setItem(storageKey(app, "deck"), path);
    const panel = await app.commands.execute("docmanager:open", { path });
    await panel.context.ready;
    await panel.revealed;
    new Presenter(app, panel).start();
  });
}

class Presenter {
  constructor(app, panel) {
    this.app = app;
    this.panel = panel;
    this.notebook = panel.content;
    this.stage = this.notebook.viewportNode;
    this.place = storageKey(app, "step");
    this.typed = ""; // the digits of a slide's number
    this.isPresenting = false;
    this.isBlank = false;
    this.isSaved = false;
    this.trials = new Trials(panel, () => this.draw());
    this.notes = new SpeakerNotes((action, key) => this.isOnStage && this.act(action, key));
    this.footer = new Footer(this);
    this.sizes = new ResizeObserver(() => requestAnimationFrame(() => this.draw()));
  }

  get isOnStage() {
    return this.isPresenting && this.app.shell.currentWidget === this.panel;
  }

  get step() {
    return this.steps[this.index];
  }

  start() {
    const before = sessionStorage.getItem(this.place);
    this.index = Number(before);
    for (let node = this.stage.parentElement; node; node = node.parentElement)
      node.classList.add("course-around-stage");
    // Saved outputs show until the new ones come. All the code is about to run, so there is nothing left to distrust.
    for (const cell of this.trials.cells) cell.model.trusted = true;
    takeOverInput(
      () => this.isOnStage,
      (action, key) => this.act(action, key),
    );
    window.addEventListener("resize", () => this.draw());
    document.fonts.addEventListener("loadingdone", () => this.draw(true));
    this.app.shell.currentChanged.connect(() => this.draw(true));
    this.panel.model.contentChanged.connect(() => requestAnimationFrame(() => this.draw()));
    this.notebook.activeCellChanged.connect(() => queueMicrotask(() => this.keepToTheSlide()));
    this.present();
    this.trials.runAll(before !== null);
  }

  present() {
    this.steps = stepsOf(this.notebook.widgets);
    if (!this.steps.length) return;
    this.isPresenting = true;
    this.trials.begin();
    for (const cell of this.notebook.widgets) {
      if (cell.model.type === "markdown") cell.rendered = true;
      this.sizes.observe(cell.node);
    }
    this.notebook.deselectAll();
    this.goTo(this.index);
  }

  editDeck() {
    this.trials.end();
    this.isPresenting = false;
    this.draw();
    this.notebook.activeCellIndex = this.notebook.widgets.indexOf(this.step.added[0]);
    this.notebook.activate();
    this.notebook.scrollToItem(this.notebook.activeCellIndex, "center");
  }

  async leaveNotebook() {
    if (this.panel.model.dirty) await this.panel.context.save();
    this.app.shell.activateById(this.panel.id);
    if (!this.isPresenting) this.present();
  }

  act(action, key) {
    const [typed, wasBlank] = [this.typed, this.isBlank];
    Object.assign(this, { typed: "", isBlank: false, isSaved: false });
    const code = this.step.shown.findLast((cell) => isCode(cell) && cell.editor?.hasFocus()) ?? this.latestCode();
    const actions = {
      next: () => this.move(1),
      back: () => this.move(-1),
      first: () => this.goTo(0),
      last: () => this.goTo(this.steps.length - 1),
      digit: () => Object.assign(this, { typed: typed + key }),
      enter: () => (typed ? this.goToSlide(Number(typed)) : this.edit()),
      blank: () => Object.assign(this, { isBlank: true }),
      notes: () => this.notes.open(),
      fullScreen: () => this.fullScreen(key === "F5"),
      leaveControl: () => this.takeFocus(),
      toggleCode: () => code && Object.assign(code, { inputHidden: !code.inputHidden }),
      run: () => this.run(code),
      undo: () => this.trials.undo(this.step.cells),
      undoTyping: () => code.editor.undo(),
      redoTyping: () => code.editor.redo(),
      save: () => this.save(),
    };
    if (!wasBlank) actions[action](); // the key that brings the slide back does nothing else
    this.draw(action === "toggleCode" || action === "undo");
  }

  move(direction) {
    const isWhole = this.step.shown.length === this.step.cells.length;
    if (!(isWhole && this.step.shown.some((cell) => turnPage(cell, direction)))) this.goTo(this.index + direction);
  }

  goToSlide(number) {
    const index = this.steps.findIndex((step) => step.slide === number);
    if (index >= 0) this.goTo(index);
  }

  goTo(index) {
    this.index = Math.max(0, Math.min(index, this.steps.length - 1));
    sessionStorage.setItem(this.place, String(this.index));
    this.draw();
    this.takeFocus();
    this.step.added.at(-1).node.scrollIntoView({ block: "nearest" }); // if the slide holds far too much
  }

  takeFocus() {
    this.notebook.mode = "command";
    this.footer.node.focus({ preventScroll: true });
  }

  // An arrow key at the edge of an editor moves on to the next cell, and opens it if it is Markdown.
  keepToTheSlide() {
    const cell = this.notebook.activeCell;
    if (!this.isOnStage || cell?.model.type !== "markdown" || cell.rendered) return;
    cell.rendered = true;
    if (this.latestCode()) this.focusOn(this.latestCode());
  }

  latestCode() {
    return this.step.shown.findLast(isCode);
  }

  edit() {
    const listed = this.step.shown.map((cell) => codeListedIn(cell, this.notebook.widgets)).findLast(Boolean);
    const later = this.steps.findIndex((step) => step.shown.includes(listed));
    if (later > this.index) this.goTo(later);
    const code = this.latestCode();
    if (!code) return;
    code.inputHidden = false;
    this.draw(true);
    this.focusOn(code);
  }

  focusOn(code) {
    this.notebook.activeCellIndex = this.notebook.widgets.indexOf(code);
    this.notebook.mode = "edit";
    code.editor.focus();
  }

  async run(code) {
    if (!code) return;
    this.takeFocus();
    await this.trials.try(code);
    this.draw(true);
  }

  async save() {
    await this.trials.save();
    this.isSaved = true;
    this.draw();
  }

  // A clicker's "start" button sends F5, which would reload the page.
  fullScreen(onlyOn) {
    if (!document.fullscreenElement) document.documentElement.requestFullscreen().catch(() => {});
    else if (!onlyOn) document.exitFullscreen();
  }

  draw(afresh = false) {
    document.body.classList.toggle("course-presenting", Boolean(this.isOnStage));
    document.body.classList.toggle("course-blank", Boolean(this.isBlank));
    this.stage.classList.toggle("course-stage", Boolean(this.isOnStage));
    this.stage.classList.toggle("cx-presenting", Boolean(this.isOnStage));
    this.footer.draw();
    if (!this.isOnStage) {
      giveBackShortcuts();
      this.notes.show();
      return;
    }
    const { slide, cells, shown } = this.step;
    for (const cell of this.notebook.widgets) {
      const step = shown.includes(cell) ? "shown" : cells.includes(cell) ? "later" : "";
      if (cell.node.dataset.step !== step) cell.node.dataset.step = step; // any write costs a new layout
    }
    for (const cell of cells) cell.node.dataset.error = errorIn(cell);
    fit(this.stage, slide, afresh);
    this.notes.show(this.step, this.steps[this.index + 1], this.footer.counter);
  }
}
