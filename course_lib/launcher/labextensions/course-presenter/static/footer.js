// The line under a slide: its number, what the teacher needs to know now, and buttons for a mouse or a touch screen.
import { errorIn } from "./trials.js";
import { words } from "./words.js";

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
const button = (textContent, title, onclick) => element("button", { textContent, title, onclick });

function status({ typed, trials, isSaved, step, steps }) {
  if (typed) return ["ready", `${words().goTo} ${typed}`];
  if (trials.runs) return ["running", words().running];
  if (isSaved) return ["ready", words().saved];
  if (step.cells.some((cell) => trials.isEdited(cell))) return ["trial", words().trial];
  const failed = trials.cells.find((cell) => errorIn(cell) && !trials.isEdited(cell));
  if (!failed) return ["ready", step.slide === 1 ? words().keys : ""];
  const slide = steps.find((each) => each.cells.includes(failed))?.slide;
  return ["failed", slide ? `${words().failed} ${slide}` : `${words().failedUnseen} ${errorIn(failed)}`];
}

export class Footer {
  constructor(presenter) {
    this.presenter = presenter;
    this.message = element("span");
    this.node = element("div", { className: "course-footer", tabIndex: -1 });
    this.node.append(
      this.message,
      button(words().edit, "", () => presenter.editDeck()),
      button("‹", words().back, () => presenter.act("back")),
      button("›", words().next, () => presenter.act("next")),
    );
    this.wayBack = button(words().present, "", () => presenter.leaveNotebook());
    this.wayBack.className = "course-way-back";
    document.body.append(this.node, this.wayBack);
  }

  get counter() {
    return `${this.presenter.step.slide} / ${this.presenter.steps.at(-1).slide}`;
  }

  draw() {
    const { isOnStage, panel, step, steps, index } = this.presenter;
    this.wayBack.hidden = isOnStage || panel.isDisposed;
    if (!isOnStage) return;
    const [state, message] = status(this.presenter);
    this.message.textContent = `${this.counter}      ${message}`;
    const place = { slide: step.slide, slides: steps.at(-1).slide, step: index + 1, steps: steps.length };
    Object.assign(this.node.dataset, { state, ...place });
  }
}
