// Finds the sections that hold every word of the query. Matching substrings needs no word splitting for Chinese.
{
  const query = new URLSearchParams(location.search).get("q") ?? "";
  const terms = query
    .toLowerCase()
    .split(/[\s,，、。？?]+/)
    .filter(Boolean);
  const anyTerm = new RegExp(`(${terms.map((term) => term.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|")})`, "i");
  const element = (tag, properties, ...children) => {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  };
  const marked = (text) => text.split(anyTerm).map((part, index) => (index % 2 ? element("mark", {}, part) : part));
  const count = (text, term) => text.toLowerCase().split(term).length - 1;

  function score({ address, heading, text }) {
    const scores = terms.map((term) => 10 * count(heading, term) + Math.min(count(text, term), 8));
    const weight = address.startsWith("plans/") ? 0.3 : 1; // most readers want the lesson, not its plan
    return scores.length && scores.every(Boolean) ? weight * scores.reduce((sum, each) => sum + each) : 0;
  }

  function result({ address, page, heading, text }) {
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

  const found = SECTIONS.filter(score).sort((first, second) => score(second) - score(first));
  const chinese = document.documentElement.lang.startsWith("zh");
  const box = element("input", { name: "q", type: "search", value: query, ariaLabel: chinese ? "搜索" : "Search" });
  const summary = chinese ? `找到 ${found.length} 处` : `${found.length} found`;
  document
    .getElementById("found")
    .append(
      element("form", {}, box),
      element("p", {}, terms.length ? summary : ""),
      element("ul", {}, ...found.map(result)),
    );
}
