// Runs the deck that `course lecture` opened, starts jupyterlab-deck, and adds keys, a counter and speaker notes.
import { fit } from "./fit.js";

const WORDS = {
  en: {
    keys: "→ next    ← back    N speaker notes    C show or hide code    Enter edit    Ctrl+Enter run",
    running: "Running the code…",
    failed: "A cell failed, so the later ones did not run",
    notes: "Speaker notes",
  },
  zh: {
    keys: "→ 下一步    ← 上一步    N 讲稿    C 显示或隐藏代码    Enter 编辑    Ctrl+Enter 运行",
    running: "正在运行代码……",
    failed: "有单元格出错，后面的代码没有运行",
    notes: "讲稿",
  },
};
const words = () => WORDS[document.documentElement.lang.startsWith("zh") ? "zh" : "en"];
const slideType = (cell) => cell.model.getMetadata("slideshow")?.slide_type;
const startsSlide = (cell) => ["slide", "subslide"].includes(slideType(cell));
const startsStep = (cell) => startsSlide(cell) || slideType(cell) === "fragment";
const isShown = (cell) => !["notes", "skip"].includes(slideType(cell));
const isPresenting = () => document.body.dataset.jpDeckMode === "presenting";

export function activate(app) {
  app.restored.then(async () => {
    while (!app.shell.currentWidget?.sessionContext) await new Promise((resolve) => setTimeout(resolve, 50));
    await new Presenter(app, app.shell.currentWidget).start();
  });
}

class Presenter {
  constructor(app, panel) {
    this.app = app;
    this.panel = panel;
    this.notebook = panel.content;
    this.footer = Object.assign(document.createElement("div"), { className: "course-footer" });
    this.state = "running";
    this.lastIndex = 0;
  }

  async start() {
    await this.panel.context.ready;
    await this.panel.revealed;
    document.body.append(this.footer);
    this.notebook.activeCellIndex = 0;
    await this.app.commands.execute("deck:start");
    window.addEventListener("keydown", (event) => this.onKey(event), true);
    window.addEventListener("resize", () => this.refresh());
    this.notebook.activeCellChanged.connect(() => queueMicrotask(() => this.onActiveCell()));
    this.sizes = new ResizeObserver(() => requestAnimationFrame(() => this.isOnStage() && fit(this.notebook, false)));
    this.notebook.model.cells.changed.connect(() => this.refresh());
    new MutationObserver(() => this.refresh()).observe(document.body, { attributeFilter: ["data-jp-deck-mode"] });
    this.refresh();
    this.notebook.activate();
    await this.runAll();
  }

  // JupyterLab's "Run All" would jump to the last slide. Markdown is rendered already, so the code is enough.
  async runAll() {
    await this.panel.sessionContext.ready;
    this.state = "ready";
    for (const cell of this.notebook.widgets.filter((each) => each.model.type === "code")) {
      this.state = "running";
      const reply = await cell.constructor.execute(cell, this.panel.sessionContext).catch(() => undefined);
      this.state = reply?.content.status === "error" ? "failed" : "ready";
      if (this.state === "failed") break;
    }
    this.refresh();
  }

  isOnStage() {
    return isPresenting() && this.app.shell.currentWidget === this.panel;
  }

  onKey(event) {
    const target = event.composedPath()[0];
    if (!this.isOnStage() || event.ctrlKey || event.metaKey || event.altKey) return;
    if (target.closest?.(".cm-editor, .jp-Dialog, .lm-Menu, textarea")) return;
    const isTyping = target.closest?.("input:not([type=range], [type=checkbox])");
    if (isTyping && !(target.closest(".cx") && event.key.startsWith("Page"))) return;
    // A clicker sends Page Down and Page Up, which turn the slide even while a slider has the arrow keys.
    const inControl = target.closest?.(".jp-OutputArea :is(input, button, select, [role=slider])");
    const action = {
      pagedown: () => this.step(1),
      pageup: () => this.step(-1),
      n: () => this.openNotes(),
      c: () => this.toggleCode(),
      ...(!inControl && {
        arrowright: () => this.step(1),
        arrowdown: () => this.step(1),
        arrowleft: () => this.step(-1),
        arrowup: () => this.step(-1),
        " ": () => this.step(event.shiftKey ? -1 : 1),
        home: () => this.show(0),
        end: () => this.show(this.notebook.widgets.findLastIndex(startsStep)),
      }),
    }[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    action();
  }

  step(direction) {
    const starts = this.notebook.widgets.flatMap((cell, index) => (startsStep(cell) ? [index] : []));
    const next = starts[starts.findLastIndex((index) => index <= this.notebook.activeCellIndex) + direction];
    if (next !== undefined) this.show(next);
  }

  // Selects the last cell of the step, so that Enter edits the code under a repeated heading.
  show(start) {
    const cells = this.notebook.widgets;
    let last = start;
    for (let index = start + 1; index < cells.length && !startsStep(cells[index]); index++) {
      if (isShown(cells[index])) last = index;
    }
    this.notebook.activeCellIndex = last;
    this.notebook.deselectAll();
    this.notebook.activeCell.node.focus({ preventScroll: true });
  }

  // Shift+Enter can land on speaker notes, which jupyterlab-deck shows as an empty slide.
  onActiveCell() {
    const { widgets: cells, activeCellIndex: index } = this.notebook;
    if (this.isOnStage() && cells[index] && !isShown(cells[index])) {
      const before = cells.findLastIndex((cell, at) => at < index && isShown(cell));
      const after = cells.findIndex((cell, at) => at > index && isShown(cell));
      this.notebook.activeCellIndex = after >= 0 && index > this.lastIndex ? after : before;
      return;
    }
    this.lastIndex = index;
    this.refresh();
  }

  toggleCode() {
    const code = this.notebook.widgets.findLast(
      (cell) => cell.model.type === "code" && cell.hasClass("jp-deck-mod-visible"),
    );
    if (!code) return;
    code.inputHidden = !code.inputHidden;
    requestAnimationFrame(() => fit(this.notebook, true));
  }

  refresh() {
    const cells = this.notebook.widgets;
    const slides = cells.filter(startsSlide).length;
    const slide = cells.slice(0, this.notebook.activeCellIndex + 1).filter(startsSlide).length;
    const message = words()[this.state] ?? (slide === 1 ? words().keys : "");
    this.footer.textContent = `${slide} / ${slides}      ${message}`;
    Object.assign(this.footer.dataset, { state: this.state, slide, slides });
    if (!this.isOnStage()) return;
    fit(this.notebook, this.fitted !== `${slide} ${innerWidth} ${innerHeight}`);
    this.fitted = `${slide} ${innerWidth} ${innerHeight}`;
    for (const cell of cells) this.sizes.observe(cell.node);
    this.writeNotes();
  }

  openNotes() {
    this.notesWindow = window.open("", "course-notes", "popup,width=640,height=720");
    if (!this.notesWindow) return;
    const page = this.notesWindow.document;
    const formulaStyle = [...document.styleSheets]
      .filter((sheet) => sheet.ownerNode instanceof Element && sheet.ownerNode.id.startsWith("MJX"))
      .flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText));
    const style = page.createElement("style");
    style.textContent = `body { font: 19px/1.55 system-ui; margin: 1.5em } .jp-InternalAnchorLink { display: none }
      ${formulaStyle.join("\n")}`;
    page.head.replaceChildren(style);
    page.title = words().notes;
    this.notesWindow.onkeydown = (event) => this.onKey(event);
    this.writeNotes();
  }

  // The notes of this slide, or the latest ones before it.
  writeNotes() {
    if (!this.notesWindow || this.notesWindow.closed) return;
    const { widgets: cells, activeCellIndex: active } = this.notebook;
    const first = cells.findLastIndex((cell, index) => index <= active && startsSlide(cell));
    const next = cells.findIndex((cell, index) => index > active && startsSlide(cell));
    const notes = cells.slice(0, next < 0 ? undefined : next).filter((cell) => slideType(cell) === "notes");
    const own = notes.filter((cell) => cells.indexOf(cell) > first);
    const prose = (own.length ? own : notes.slice(-1)).map((cell) => cell.node.querySelector(".jp-RenderedMarkdown"));
    this.notesWindow.document.body.replaceChildren(...prose.filter(Boolean).map((node) => node.cloneNode(true)));
  }
}
