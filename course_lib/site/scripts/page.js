// What every page does once it is read.
import { offerDownloads } from "./downloads.js";
import { typesetFormulas } from "./formulas.js";
import { keepPlaceAcrossLanguages } from "./place.js";

typesetFormulas();
offerDownloads();
keepPlaceAcrossLanguages();

// On a phone, a tap shows a figure at its full size.
for (const figure of document.querySelectorAll("article .cell > figure")) {
  figure.addEventListener("click", () => figure.classList.toggle("enlarged"));
}

const menu = document.getElementById("site-menu");
menu.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLAnchorElement) menu.togglePopover(false);
});

function showThisPageInMenu() {
  const here = menu.querySelector("[aria-current]");
  if (here instanceof HTMLElement) menu.scrollTop = here.offsetTop - menu.clientHeight / 3;
}
menu.addEventListener("toggle", showThisPageInMenu);
showThisPageInMenu();

// Paper cannot be clicked.
addEventListener("beforeprint", () => {
  const closed = [...document.querySelectorAll("details")].filter((each) => !each.open && !each.closest(".cx"));
  for (const each of closed) each.open = true;
  addEventListener("afterprint", () => closed.forEach((each) => each.removeAttribute("open")), { once: true });
});
