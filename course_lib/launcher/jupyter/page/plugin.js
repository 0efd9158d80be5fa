// Joins the parts up. Notebook 7 has one document to a page, so it gets all but the home page and the tabs' titles.
import { addHome } from "./home.js";
import { keepPlace } from "./place.js";
import { saveWhileTyping } from "./saving.js";

const NO_MODEL = "Error displaying widget: model not found";

// A stock ipywidgets slider dies with its kernel. The library offers no way to change what it then says.
function explainDeadWidgets(panel, advice) {
  const observer = new MutationObserver((changes) => {
    for (const { target } of changes)
      if (target.firstChild?.nodeValue === NO_MODEL) target.firstChild.nodeValue = advice;
  });
  observer.observe(panel.node, { childList: true, subtree: true });
}

/**
 * @param {*} lumino JupyterLab's own copy of @lumino/widgets
 * @param {{ words: Record<string, string>, levels: object, style: string }} course
 */
export function plugin(lumino, course) {
  function activate(app) {
    document.head.append(Object.assign(document.createElement("style"), { textContent: course.style }));
    const saving = saveWhileTyping(app, course.words);
    const place = keepPlace(app);
    const settled = () => Promise.all([saving.saveAll(), place.record()]);
    saving.beforeStopping(settled);
    const home = app.name === "JupyterLab" && addHome(app, lumino, course, settled);

    app.docRegistry.addWidgetExtension("Editor", { createNew: saving.watch });
    app.docRegistry.addWidgetExtension("Notebook", {
      createNew(panel, context) {
        saving.watch(panel, context);
        place.watch(panel);
        explainDeadWidgets(panel, course.words.runAgain);
        if (home) panel.toolbar.insertItem(0, "course-home", home.button());
      },
    });
  }
  return { id: "course-home:plugin", autoStart: true, activate };
}
