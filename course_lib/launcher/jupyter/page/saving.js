// Documents are saved soon after each change, when the window is left, and when the server is about to stop.
import { connect, courseFile } from "./server.js";

const SOON = 1500; // milliseconds from a change to its save
const RECONNECT = 3000;

export function saveWhileTyping(app, words) {
  const notice = Object.assign(document.createElement("p"), { id: "course-stopped", role: "alert" });
  notice.textContent = words.stopped;
  const documents = new Map(); // from a document's context to the function that saves it
  const saveAll = () => Promise.all([...documents.values()].map((save) => save()));
  let connected = true; // without a server, each try would only open a dialog

  function keepSaved(context) {
    let changed = false; // JupyterLab's own flag forgets a key that was pressed during a save
    let refused = false;
    let timer;

    // Two saves at once, such as ours and Ctrl+S, would take each other for a change on disk.
    const saveAlone = context.save.bind(context);
    /** @type {Promise<unknown>} */
    let latest = Promise.resolve();
    context.save = () => {
      const result = latest.then(saveAlone);
      // After a refusal, as when the learner cancels "File Changed", wait for a save of their own.
      latest = result.then(
        () => (refused = false),
        () => (refused = connected),
      );
      return result;
    };

    async function save() {
      clearTimeout(timer);
      timer = undefined;
      if (changed && connected && !refused && context.contentsModel?.writable) {
        changed = false;
        context.save().catch(() => (changed = true));
      }
      await latest;
    }

    context.ready.then(() =>
      context.model.contentChanged.connect(() => {
        changed = true;
        timer ??= setTimeout(save, SOON);
      }),
    );
    context.disposed.connect(() => {
      changed = false;
      documents.delete(context);
    });
    return save;
  }

  function watch(panel, context) {
    if (!documents.has(context)) documents.set(context, keepSaved(context));
    // Opening a menu takes the focus, and a hub's Log Out gives no warning.
    panel.node.addEventListener("focusout", ({ relatedTarget }) => {
      if (!panel.node.contains(relatedTarget)) documents.get(context)?.();
    });
    // A worksheet's checks read written answers from the file.
    if (courseFile(context.path)?.part === "exercises")
      panel.content.activeCellChanged?.connect(() => documents.get(context)?.());
  }

  function beforeStopping(finish) {
    const socket = connect(app, "stopping");
    let expectsReturn = false; // a line that drops without warning gets one quiet try
    socket.onopen = () => {
      connected = expectsReturn = true;
      notice.remove();
      saveAll(); // what was typed while the server was away
    };
    socket.onmessage = () => {
      expectsReturn = false;
      finish().finally(() => socket.send("saved"));
    };
    socket.onclose = () => {
      connected = false;
      if (!expectsReturn && !notice.isConnected) document.body.append(notice);
      setTimeout(beforeStopping, RECONNECT, finish);
    };
  }

  window.addEventListener("blur", saveAll);
  return { watch, saveAll, beforeStopping };
}
