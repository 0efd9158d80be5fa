// Typesets the formulas, and keeps the reader's place across the language switch.
for (const formula of document.querySelectorAll(".formula")) {
  const displayMode = formula.classList.contains("display");
  katex.render(formula.textContent, formula, { displayMode, throwOnError: false, strict: false });
}

for (const link of document.querySelectorAll('article a[href$=".ipynb"]')) link.setAttribute("download", "");

// Twin pages have the same headings and code cells in the same order. A place is a count of those: 3.5 is halfway
// from the fourth to the fifth.
function landmarks() {
  const marks = [...document.querySelectorAll("article :is(section, .cell)")];
  return [0, ...marks.map((mark) => mark.getBoundingClientRect().top + scrollY), document.body.scrollHeight];
}

function currentPlace() {
  const tops = landmarks();
  const index = Math.max(
    0,
    tops.findLastIndex((top) => top <= scrollY),
  );
  return index + (scrollY - tops[index]) / (tops[index + 1] - tops[index]);
}

function goToPlace(place) {
  const tops = landmarks();
  const index = Math.min(Math.floor(place), tops.length - 2);
  scrollTo({ top: tops[index] + (place % 1) * (tops[index + 1] - tops[index]), behavior: "instant" });
}

const otherLanguage = /** @type {HTMLAnchorElement} */ (document.querySelector(".other-language"));
otherLanguage.addEventListener("click", () => {
  otherLanguage.hash = `place=${currentPlace().toFixed(4)}`;
  otherLanguage.search = location.search;
});

addEventListener("load", async () => {
  const place = location.hash.match(/^#place=([\d.]+)$/);
  if (!place) return;
  await document.fonts.ready;
  requestAnimationFrame(() => {
    goToPlace(Number(place[1]));
    history.replaceState(null, "", location.href.split("#")[0]);
  });
});
