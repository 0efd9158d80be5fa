// Keeps the notes window (notes.html) in step. They talk over a channel, so that either can be reloaded.
import { isCode, sourceOf } from "./outline.js";
import { words } from "./words.js";

const rendered = (cell) => cell.node.querySelector(".jp-RenderedMarkdown");

// MathJax adds rules for each new symbol that it sets, and JupyterLab declares the fonts.
function formulaStyle() {
  const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
  return rules
    .map((rule) => rule.cssText)
    .filter((text) => /mjx/i.test(text) && !text.includes("course-"))
    .join("\n");
}

function preview(cell) {
  if (!isCode(cell)) return rendered(cell)?.innerHTML ?? "";
  return Object.assign(document.createElement("pre"), { textContent: sourceOf(cell) }).outerHTML;
}

export class SpeakerNotes {
  constructor(act) {
    this.channel = new BroadcastChannel("course-notes");
    this.channel.onmessage = ({ data }) => {
      this.isOpen = true;
      if (data.action) act(data.action, data.key);
      else this.send(true);
    };
    this.channel.postMessage({ isAsking: true }); // a window from before a reload answers
    window.addEventListener("pagehide", () => this.show());
  }

  open() {
    window.open(new URL("notes.html", import.meta.url), "course-notes", "popup,width=720,height=720");
  }

  /** With no step, the window says that nothing is on show. */
  show(step, next, counter) {
    this.now = step && { step, next, counter };
    this.send(false);
  }

  send(withStyle) {
    if (!this.isOpen) return;
    const { step, next, counter } = this.now ?? {};
    const notes = step?.notes.map((cell) => rendered(cell)?.innerHTML ?? "").join("");
    this.channel.postMessage({
      language: document.documentElement.lang,
      title: words().notes,
      counter: counter ?? words().closed,
      notes: notes ?? "",
      next: next ? `<b>${words().coming}</b>${next.added.map(preview).join("")}` : "",
      style: withStyle || notes !== this.sent ? formulaStyle() : undefined,
    });
    this.sent = notes;
  }
}
