// What JupyterLab expects of a prebuilt extension, written out so that there is no build step.
// Browsers keep this file for a year, so put changes in hosts/saved_output.js, or give this file a new name.
{
  let packages;
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["course-explorers"] = {
    init(shared) {
      packages = shared;
    },
    async get() {
      const { baseUrl } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
      const [lumino] = Object.values(packages["@lumino/widgets"]);
      const [load, script] = await Promise.all([lumino.get(), import(`${baseUrl}course-explorers/renderer.js`)]);
      return () => script.default(load());
    },
  };
}
