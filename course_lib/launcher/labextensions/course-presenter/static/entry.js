// What JupyterLab expects of a prebuilt extension, written out so that there is no build step.
{
  const here = /** @type {HTMLScriptElement} */ (document.currentScript).src;
  const stylesheet = Object.assign(document.createElement("link"), { rel: "stylesheet" });
  stylesheet.href = new URL("slides.css", here).href;
  document.head.append(stylesheet);

  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["course-presenter"] = {
    init() {},
    async get() {
      const { activate } = await import(new URL("presenter.js", here).href);
      return () => ({ id: "course-presenter:plugin", autoStart: true, activate });
    },
  };
}
