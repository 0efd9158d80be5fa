// Make and change elements.

const flattened = (children) => children.flat(Infinity).filter((child) => child != null && child !== false);

/**
 * "div.a.b" is a div with the classes cx-a and cx-b. Strings among the children are always text.
 * @template {Element} Made
 * @param {(tag: string) => Made} create
 * @returns {(name: string, attributes?: Attributes, ...children: Child[]) => Made}
 */
function builder(create) {
  return (name, attributes = {}, ...children) => {
    const [tag, ...classes] = name.split(".");
    const node = create(tag);
    node.classList.add(...classes.map((each) => `cx-${each}`));
    node.append(...flattened(children));
    return assign(node, attributes);
  };
}
export const html = builder((tag) => document.createElement(tag));
export const svg = builder((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));

/**
 * @template {Element} Made
 * @param {Made} node
 * @param {Attributes} attributes
 */
export function assign(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, /** @type {EventListener} */ (value));
    else if (value == null) node.removeAttribute(name);
    else if (node.getAttribute(name) !== String(value)) node.setAttribute(name, String(value));
  }
  return node;
}

// Editing the text in place is cheaper than replacing it: the page's styles need not be matched again.
export function write(node, text) {
  if (!node.firstChild) node.append(text);
  else if (node.firstChild.data !== text) node.firstChild.data = text;
}

// A label that runs down the side. Chinese stands upright; other writing is turned to read upwards.
export function vertical(name, text) {
  const chinese = /\p{Script=Han}/u.test(text);
  const hasWord = /[a-z]{2}|\d{3}/i.test(text);
  let stance = chinese ? "mixed" : "turned";
  if (!hasWord && (chinese || text.length < 3)) stance = "upright";
  return html(`${name}.vertical.${stance}`, { title: text }, stance === "upright" ? text.replaceAll(" ", "") : text);
}

export const show = (node, visible) => node.classList.toggle("cx-unseen", !visible);
