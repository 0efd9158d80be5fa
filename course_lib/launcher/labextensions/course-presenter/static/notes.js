// The notes window. It shows what speaker_notes.js sends, and passes its keys back.
import { actionFor } from "./keys.js";

const channel = new BroadcastChannel("course-notes");
const main = document.querySelector("main");
let shown;

channel.onmessage = ({ data }) => {
  if (data.isAsking) channel.postMessage({});
  if (!data.counter) return;
  document.documentElement.lang = data.language;
  document.title = data.title;
  document.querySelector("header").textContent = data.counter;
  document.querySelector("footer").innerHTML = data.next;
  const formulas = document.getElementById("formulas");
  if (data.style && data.style !== formulas.textContent) formulas.textContent = data.style;
  if (data.notes === shown) return;
  main.innerHTML = shown = data.notes;
  main.scrollTop = 0;
  for (const answer of main.querySelectorAll("details")) answer.open = true;
};

window.addEventListener("keydown", (event) => {
  const action = actionFor(event);
  if (!action || action === "notes" || action === "fullScreen") return;
  event.preventDefault();
  channel.postMessage({ action, key: event.key });
});
channel.postMessage({});
