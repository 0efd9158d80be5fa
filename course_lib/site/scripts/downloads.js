// Opened from a folder, a browser ignores `download` and shows a notebook's JSON. It also refuses to fetch the file.
// It does run a script, so each notebook has one beside it that holds its text.

/** @param {HTMLAnchorElement} link */
function saveThroughScript(link) {
  const script = Object.assign(document.createElement("script"), { src: `${link.href}.js` });
  script.onload = () => {
    const file = new Blob([script.dataset.text], { type: "application/x-ipynb+json" });
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: link.download }).click();
    script.remove();
  };
  script.onerror = () => location.assign(link.href);
  document.head.append(script);
}

export function offerDownloads() {
  for (const link of document.querySelectorAll("a")) {
    if (!link.pathname.endsWith(".ipynb") || link.host !== location.host) continue;
    link.download = decodeURIComponent(link.pathname.split("/").at(-1));
    if (link.protocol !== "file:") continue;
    link.addEventListener("click", (event) => {
      event.preventDefault();
      saveThroughScript(link);
    });
  }
}
