// Explorers on a plain page: the site, a report or a saved file.
import { mountAlone } from "../shared/mount.js";

/** @param {Record<string, Build>} kinds */
export function startPage(kinds) {
  function mountFragments() {
    for (const script of document.querySelectorAll('.cx-embed > script[type="application/json"]')) {
      const spec = JSON.parse(script.textContent);
      mountAlone(script.parentElement, spec, kinds[spec.kind]);
    }
  }
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", mountFragments);
  else mountFragments();
}
