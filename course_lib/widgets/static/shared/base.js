// The scripts are joined into one scope: shared/*.js, then kinds/*.js, then notebook.js or page.js.

// Each kind is a function (root, table, state, heading) that builds its elements once and returns `draw`.
const kinds = {};
const OWN_KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End", " ", "Enter"];

function mount(host, spec, state) {
  const heading = html("div.heading", {}, html("span.title", {}, spec.title));
  const root = html("div", { class: "cx", role: "group", lang: spec.language, "aria-label": spec.title }, heading);
  root.dataset.explorer = spec.kind;
  // A notebook or a slide show would take these keys to change cell or slide.
  root.addEventListener("keydown", (event) => {
    if (OWN_KEYS.includes(event.key) && !(event.shiftKey || event.ctrlKey || event.metaKey)) event.stopPropagation();
  });
  const draw = kinds[spec.kind](root, JSON.parse(spec.table), state, heading);
  draw();
  // MathJax would read a pair of dollar signs in a title as a formula.
  host.classList.add("mathjax_ignore", "tex2jax_ignore");
  host.replaceChildren(root);
  return draw;
}

// "div.a.b" is a div with the classes cx-a and cx-b. Strings among the children are always text.
function builder(create) {
  return (name, attributes = {}, ...children) => {
    const [tag, ...classes] = name.split(".");
    const node = create(tag);
    node.classList.add(...classes.map((each) => `cx-${each}`));
    node.append(...children.flat(Infinity).filter((child) => child != null && child !== false));
    return assign(node, attributes);
  };
}
const html = builder((tag) => document.createElement(tag));
const svg = builder((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));

function assign(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value == null) node.removeAttribute(name);
    else if (node.getAttribute(name) !== String(value)) node.setAttribute(name, value);
  }
  return node;
}

// Editing the text in place is cheaper than replacing it: the page's styles need not be matched again.
function write(node, text) {
  if (!node.firstChild) node.append(text);
  else if (node.firstChild.data !== text) node.firstChild.data = text;
}

// A label that runs down the side. Chinese stands upright; other writing is turned to read upwards.
function vertical(name, text) {
  const chinese = /\p{Script=Han}/u.test(text);
  const stance = text.length < 3 || (chinese && !/\w{3}/.test(text)) ? "upright" : chinese ? "mixed" : "turned";
  return html(`${name}.vertical.${stance}`, { title: text }, stance === "upright" ? text.replaceAll(" ", "") : text);
}

const show = (node, visible) => node.classList.toggle("cx-unseen", !visible);
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const indices = (count) => Array.from({ length: count }, (_, index) => index);
const fill = (template, values) => template.replace(/\{(\w+)\}/g, (_, name) => values[name]);
const rate = (value, words) => (value === null ? words.undefined : value.toFixed(3));
const grouped = new Intl.NumberFormat("en", { maximumSignificantDigits: 17 });

function number(value) {
  const plain = String(value).includes("e") ? String(value) : grouped.format(value);
  return plain.replace(/^-/, "−");
}

// The index from 0 to count − 1 with the least distance.
function closest(count, distance) {
  let [best, least] = [0, Infinity];
  for (let index = 0; index < count; index++) {
    const gap = distance(index);
    if (gap < least) [best, least] = [index, gap];
  }
  return best;
}

// The index of the nearest of some rising values. The ends may be infinite.
function nearest(values, value) {
  const exact = values.indexOf(value);
  if (exact >= 0) return exact;
  if (value > values.at(-1)) return values.length - 1;
  return closest(values.length, (index) => Math.abs(values[index] - value));
}

// Reads what tables.packed_rates wrote.
function unpack(text) {
  const bytes = atob(text);
  return (index) => {
    const thousandths = bytes.charCodeAt(2 * index) | (bytes.charCodeAt(2 * index + 1) << 8);
    return thousandths === 0xffff ? null : thousandths / 1000;
  };
}
