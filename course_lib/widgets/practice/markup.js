// The bank's texts arrive as HTML. A notebook may come from anyone, so only text, its layout and formulas are kept.
import { html } from "../shared/dom.js";

const TEXT = /^(p|br|em|strong|s|code|pre|ul|ol|li|blockquote|table|thead|tbody|tr|th|td|div|span)$/;
const FORMULA = /^m(ath|row|i|n|o|text|space|frac|sqrt|root|style|sub|sup|subsup|under|over|underover|table|tr|td)$/;
const LAYOUT = /^(display|displaystyle|mathvariant|stretchy|fence|form|accent|linethickness|width|start)$/;

function copy(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  if (!TEXT.test(node.localName) && !FORMULA.test(node.localName)) return node.textContent;
  const kept = document.createElementNS(node.namespaceURI, node.localName);
  for (const { name, value } of node.attributes) if (LAYOUT.test(name)) kept.setAttribute(name, value);
  kept.append(...[...node.childNodes].map(copy));
  return kept.localName === "math" ? breakable(kept) : kept;
}

// Browsers never wrap a formula, and a phone is narrow. So it is cut into several: at a wide space, and before a sign.
function breakable(formula) {
  const isDisplay = formula.getAttribute("display") === "block";
  const clauses = [[]];
  for (const part of [...(formula.firstElementChild?.children ?? [])]) {
    if (isDisplay && part.localName === "mspace" && parseFloat(part.getAttribute("width")) >= 1) {
      clauses.push([]);
      continue;
    }
    const pieces = clauses.at(-1);
    const isSign = pieces.length > 0 && /^[=≈+]$/.test(part.textContent);
    if (isSign) part.setAttribute("form", "infix");
    if (isSign || !pieces.length) {
      pieces.push(document.createElementNS(formula.namespaceURI, "math"));
      pieces.at(-1).setAttribute("displaystyle", String(isDisplay));
    }
    pieces.at(-1).append(part);
  }
  const spans = clauses.map((pieces) => html("span", {}, pieces));
  return isDisplay ? html("span.display", {}, spans) : spans[0];
}

/** @param {string} source */
export function markup(source) {
  const inert = document.createElement("template");
  inert.innerHTML = source;
  return [...inert.content.childNodes].map(copy);
}
