// Twin pages have the same headings and code cells in the same order. A place is a count of those: 3.5 is halfway
// from the fourth to the fifth.
function landmarks() {
  const marks = [...document.querySelectorAll("article > :is(h2, h3, .cell)")];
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

export function keepPlaceAcrossLanguages() {
  const otherLanguage = /** @type {HTMLAnchorElement} */ (document.querySelector(".other-language"));
  otherLanguage.addEventListener("click", () => {
    const isTwin = otherLanguage.pathname.split("/").at(-1) === location.pathname.split("/").at(-1);
    if (isTwin) otherLanguage.hash = `place=${currentPlace().toFixed(4)}`;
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
}
