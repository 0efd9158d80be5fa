// What each key does while presenting. JupyterLab's own shortcuts, which delete and insert cells, are all off.
const NO_SHORTCUTS = "data-lm-suppress-shortcuts";
const ANYWHERE = { pagedown: "next", pageup: "back", f5: "fullScreen", escape: "leaveControl" };
const UNLESS_TYPING = { n: "notes", c: "toggleCode", r: "undo", f: "fullScreen", b: "blank", ".": "blank" };
const UNLESS_IN_CONTROL = {
  arrowright: "next",
  arrowdown: "next",
  arrowleft: "back",
  arrowup: "back",
  backspace: "back",
  home: "first",
  end: "last",
};

/** The name of a key's action, or nothing where the key belongs to the browser or to what has the focus. */
export function actionFor(event) {
  const target = event.composedPath()[0];
  const key = event.key?.toLowerCase();
  const command = event.ctrlKey || event.metaKey;
  if (event.isComposing) return undefined;
  if (key === "enter" && (command || event.shiftKey || event.altKey)) return "run";
  if (command && key === "s") return "save";
  if (target.closest(".cm-editor") && command && (key === "z" || key === "y")) {
    return key === "y" || event.shiftKey ? "redoTyping" : "undoTyping";
  }
  if (command || event.altKey) return undefined;
  if (ANYWHERE[key]) return ANYWHERE[key];
  if (target.closest(".cm-editor, textarea, select, input:not([type=range], [type=checkbox])")) return undefined;
  if (UNLESS_TYPING[key]) return UNLESS_TYPING[key];
  const isPressed = target.closest("button, a, summary, [role=button], [type=checkbox]");
  if (key === " ") return isPressed ? undefined : event.shiftKey ? "back" : "next";
  if (key === "enter") return isPressed ? undefined : "enter";
  if (target.closest("input, [role=slider], button[tabindex]")) return undefined;
  return /^\d$/.test(key) ? "digit" : UNLESS_IN_CONTROL[key];
}

/** While `isOn()`, keys go to `act`, and the mouse can neither open a cell's Markdown nor JupyterLab's menu. */
export function takeOverInput(isOn, act) {
  const listen = (type, handle) =>
    window.addEventListener(
      type,
      (event) => {
        const target = /** @type {Element} */ (event.target);
        if (isOn() && !document.querySelector(".jp-Dialog")) handle(event, target);
      },
      true,
    );
  listen("keydown", (event, target) => {
    target.setAttribute(NO_SHORTCUTS, "true");
    const action = actionFor(event);
    if (!action) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    act(action, event.key);
  });
  listen("contextmenu", (event) => event.stopImmediatePropagation());
  for (const type of ["mousedown", "dblclick"]) {
    listen(type, (event, target) => target.closest(".jp-MarkdownCell") && event.stopImmediatePropagation());
  }
}

export function giveBackShortcuts() {
  for (const node of document.querySelectorAll(`[${NO_SHORTCUTS}]`)) node.removeAttribute(NO_SHORTCUTS);
}
