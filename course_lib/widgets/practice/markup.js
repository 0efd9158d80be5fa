// The bank's texts arrive as HTML. A notebook may come from anyone, so only text, its layout and formulas are kept.
const TEXT = /^(p|br|em|strong|s|code|pre|ul|ol|li|blockquote|table|thead|tbody|tr|th|td|div|span)$/;
const FORMULA = /^m(ath|row|i|n|o|text|space|frac|sqrt|root|style|sub|sup|subsup|under|over|underover|table|tr|td)$/;
const LAYOUT = /^(display|displaystyle|mathvariant|stretchy|fence|form|accent|linethickness|width|start)$/;

function copy(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  if (!TEXT.test(node.localName) && !FORMULA.test(node.localName)) return node.textContent;
  const kept = document.createElementNS(node.namespaceURI, node.localName);
  for (const { name, value } of node.attributes) if (LAYOUT.test(name)) kept.setAttribute(name, value);
  kept.append(...[...node.childNodes].map(copy));
  return kept;
}

/** @param {string} source */
export function markup(source) {
  const inert = document.createElement("template");
  inert.innerHTML = source;
  return [...inert.content.childNodes].map(copy);
}
