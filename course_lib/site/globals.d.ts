/** From static/katex/katex.min.js. */
declare const katex: { render(formula: string, into: Element, options: Record<string, boolean>): void };

/** From search-index.js, which extension.py writes. */
declare const SECTIONS: { address: string; page: string; heading: string; text: string }[];
