// The search page. MiniSearch ranks the sections, and words.js tells it what a word is.
import { indexTerms, isChinese, queryTerms, squeezed, topicOf } from "./words.js";

const SHOWN = 60;
const index = new MiniSearch({
  fields: ["heading", "text"],
  tokenize: indexTerms,
  searchOptions: { tokenize: queryTerms, boost: { heading: 3 } },
});
index.addAll(SECTIONS.map((section, id) => ({ ...section, id })));
const phrases = SECTIONS.map(({ heading, text }) => ({ heading: squeezed(heading), text: squeezed(text) }));

/** Words that stand together as they were typed count most. Most readers want the first lesson on a topic, not its plan. */
function weight(id, phrase) {
  const together = phrases[id].heading.includes(phrase) ? 4 : phrases[id].text.includes(phrase) ? 3 : 1;
  const { address } = SECTIONS[id];
  const lesson = Number.parseInt(address, 10) || 0;
  return together * (/^(plans|solutions)\//.test(address) ? 0.2 : 1 / (1 + lesson / 20));
}

/** The sections with every term. Failing that, those with most of them, allowing for slips in typing. */
function find(topic) {
  const phrase = squeezed(topic);
  const isLong = (term) => term.length > 3 && !isChinese(term);
  const options = { prefix: isLong, boostDocument: (id) => weight(id, phrase) };
  const exact = index.search(topic, { ...options, combineWith: "AND" });
  if (exact.length) return { found: exact, isExact: true };
  const half = new Set(queryTerms(topic)).size / 2;
  const near = index.search(topic, { ...options, fuzzy: (term) => isLong(term) && 1 });
  return { found: near.filter(({ queryTerms }) => queryTerms.length >= half).slice(0, SHOWN), isExact: false };
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function result({ id, terms }) {
  const { address, page, heading, text } = SECTIONS[id];
  // Terms hold only letters and digits. Chinese ones overlap, so the second character of each counts too.
  const patterns = terms.map((term) =>
    isChinese(term) ? `${term}|(?<=${term[0]})${term.at(-1)}` : `(?<![a-z])${term}`,
  );
  const anyTerm = new RegExp(`((?:${patterns.join("|")})+)`, "i");
  const marked = (words) => words.split(anyTerm).map((part, place) => (place % 2 ? element("mark", {}, part) : part));
  const start = Math.max(0, text.search(anyTerm) - 50);
  const quote = (start ? "…" : "") + text.slice(start, start + 170) + (text.length > start + 170 ? "…" : "");
  const link = element("a", { href: address }, ...marked(heading));
  return element(
    "li",
    {},
    link,
    element("small", {}, page === heading ? "" : page),
    element("p", {}, ...marked(quote)),
  );
}

const holder = document.getElementById("found");
const [box, summary, list] = [holder.querySelector("input"), holder.querySelector("p"), holder.querySelector("ul")];

function show() {
  const { found, isExact } = find(topicOf(box.value));
  const wording = isExact || !found.length ? summary.dataset.all : summary.dataset.nearest;
  summary.textContent = box.value.trim() ? wording.replace("{}", String(found.length)) : "";
  list.replaceChildren(...found.map(result));
}

function onTyping(event) {
  if (event.isComposing) return; // pinyin that is not yet a word
  history.replaceState(null, "", `?${new URLSearchParams({ q: box.value })}`);
  show();
}

box.value = new URLSearchParams(location.search).get("q") ?? "";
box.addEventListener("input", onTyping);
box.addEventListener("compositionend", onTyping);
show();
