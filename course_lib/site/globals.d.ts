/** From static/katex/katex.min.js. */
declare const katex: { render(formula: string, into: Element, options: Record<string, boolean>): void };

/** From static/minisearch/minisearch.min.js. */
declare class MiniSearch {
  constructor(options: object);
  addAll(documents: object[]): void;
  search(query: string, options: object): { id: number; terms: string[]; queryTerms: string[] }[];
}

/** Filled by the scripts in a language's _search folder, which making.py writes. */
declare const SECTIONS: { address: string; page: string; heading: string; text: string }[];
