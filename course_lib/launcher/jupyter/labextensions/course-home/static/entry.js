// What JupyterLab expects of a prebuilt extension, written out so that there is no build step.
// Browsers keep this file for a year, so put changes in page/, or give this file a new name.
{
  let packages;
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["course-home"] = {
    init(shared) {
      packages = shared;
    },
    async get() {
      const { baseUrl, isCourseFolder } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
      if (!isCourseFolder) return () => ({ __esModule: true, default: [] });
      const [lumino] = Object.values(packages["@lumino/widgets"]);
      const [load, script] = await Promise.all([lumino.get(), import(`${baseUrl}course-home/page.js`)]);
      return () => script.default(load());
    },
  };
}
