// Find numbers in lists, and write them for the reader.

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
export const indices = (count) => Array.from({ length: count }, (_, index) => index);
export const fill = (template, values) => template.replace(/\{(\w+)\}/g, (_, name) => values[name]);

// One of the rates that columns.py rounded. Only an exact 0 or 1 reads as 0.000 or 1.000.
export function rate(value, words) {
  if (value === null) return words.undefined;
  if (0 < value && value < 0.01) return value < 1e-5 ? "<0.00001" : String(value);
  return 0.999 < value && value < 1 ? ">0.999" : value.toFixed(3);
}

const grouped = new Intl.NumberFormat("en", { maximumSignificantDigits: 17 });

export function number(value) {
  const plain = String(value).includes("e") ? String(value) : grouped.format(value);
  return plain.replace(/^-/, "−");
}

// The index from 0 to count − 1 with the least distance.
export function closest(count, distance) {
  let [best, least] = [0, Infinity];
  for (let index = 0; index < count; index++) {
    const gap = distance(index);
    if (gap < least) [best, least] = [index, gap];
  }
  return best;
}

// The index of the nearest of some rising values. The ends may be infinite.
export function nearest(values, value) {
  const exact = values.indexOf(value);
  if (exact >= 0) return exact;
  if (value > values.at(-1)) return values.length - 1;
  return closest(values.length, (index) => Math.abs(values[index] - value));
}

// Reads what packed_rates in columns.py wrote.
export function unpack({ rates, places }) {
  const bytes = atob(places);
  return (index) => rates[bytes.charCodeAt(2 * index) | (bytes.charCodeAt(2 * index + 1) << 8)];
}

/**
 * A number as people type it: 0.6, 0,6, 0。6, 60%, 50,000 or ∞. NaN if it is none.
 * @param {string} typed
 */
export function readNumber(typed) {
  const text = typed.normalize("NFKC").trim().replaceAll("。", ".").replace(/[−–—]/g, "-");
  if (/^[-+]?(∞|inf|infinity)$/i.test(text)) return text.startsWith("-") ? -Infinity : Infinity;
  // Commas that set off thousands are read as the box itself writes them. Any other is a decimal comma.
  const hasThousands = /^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(text);
  const plain = hasThousands ? text.replaceAll(",", "") : text.replace(",", ".");
  const decimal = plain.replace(/ ?%$/, "e-2");
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(decimal) ? Number(decimal) : NaN;
}
