// Light or dark. It runs before the page is drawn, so that a dark page never flashes white.
const root = document.documentElement;
const systemTheme = () => (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
let chosen = "auto";

function show(theme) {
  root.dataset.theme = theme;
}

try {
  chosen = localStorage.getItem("course-theme") ?? chosen;
} catch {
  // Storage is off, so a choice lasts for one page.
}
show(chosen);

addEventListener("click", ({ target }) => {
  if (!(target instanceof Element && target.closest(".switch-theme"))) return;
  const wanted = (chosen === "auto" ? systemTheme() : chosen) === "dark" ? "light" : "dark";
  chosen = wanted === systemTheme() ? "auto" : wanted;
  show(chosen);
  try {
    localStorage.setItem("course-theme", chosen);
  } catch {
    // As above.
  }
});

addEventListener("beforeprint", () => show("light"));
addEventListener("afterprint", () => show(chosen));
