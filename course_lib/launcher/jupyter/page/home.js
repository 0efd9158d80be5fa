// The home tab. Python writes its page, which is asked for again whenever it comes into view.
import { progressStore } from "../../../widgets/practice/storage.js";
import { goToSection } from "./place.js";
import { post } from "./server.js";
import { nameTabs } from "./tabs.js";

/** `settled` resolves once the open notebooks and the place are on disk. */
export function addHome(app, { Widget }, { words, levels }, settled) {
  const store = progressStore(levels);
  let shown;

  const home = new Widget();
  home.id = "course-home";
  home.title.label = words.home;
  home.node.tabIndex = -1;

  function focusNextStep() {
    (home.node.querySelector(".course-next") ?? home.node).focus({ preventScroll: true });
  }

  async function refresh() {
    if (!home.isVisible) return;
    await settled();
    const reply = await post(app, "overview", { answers: store.unsaved() }).catch(() => undefined);
    if (reply) store.adopt(reply.skills);
    const html = reply?.html ?? `<main><p>${words.stopped}</p></main>`;
    if (html === shown) return;
    const hadFocus = home.node.contains(document.activeElement);
    home.node.innerHTML = shown = html;
    if (hadFocus) focusNextStep();
  }

  async function follow(event) {
    const link = event.target.closest("a[data-path]");
    if (!link) return;
    event.preventDefault();
    const { path, section, runs } = link.dataset;
    const panel = await app.commands.execute("docmanager:open", { path });
    const heading = section ? await goToSection(panel, section) : -1;
    if (runs === undefined || heading < 0) return;
    await panel.sessionContext.ready;
    if (app.shell.currentWidget !== panel) return;
    panel.content.activeCellIndex = heading + 1;
    app.commands.execute("notebook:run-cell");
  }

  function show() {
    if (!home.isAttached) app.shell.add(home, "main");
    app.shell.activateById(home.id);
  }

  function button() {
    const node = Object.assign(document.createElement("button"), { textContent: words.home, onclick: show });
    node.className = "course-home-button";
    return new Widget({ node });
  }

  home.onAfterShow = refresh;
  home.onAfterAttach = refresh;
  home.onActivateRequest = focusNextStep;
  home.node.addEventListener("click", follow);
  window.addEventListener("focus", refresh);
  setInterval(() => document.hidden || shown === undefined || refresh(), 10_000); // it may stand beside a notebook

  // An address that names a file, as after a reload, is where the learner wants to be.
  const namesFile = location.pathname.includes("/tree/");
  app.shell.add(home, "main", { activate: !namesFile });
  app.restored.then(() => {
    if (!home.isAttached) app.shell.add(home, "main", { activate: false });
    nameTabs(home.parent, words);
    if (!namesFile) show();
  });
  return { button };
}
