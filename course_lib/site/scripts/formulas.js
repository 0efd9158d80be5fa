// Typeset formulas so that a phone shows all of each: break it where it can break, and shrink it where it cannot.
const OPTIONS = { throwOnError: false, strict: false };

/** The formulas that stand side by side in one, parted by \quad or \qquad outside any group. */
function clauses(latex) {
  const found = [""];
  let depth = 0;
  for (const [token] of latex.matchAll(/\\[a-zA-Z]+|\\?./gs)) {
    if (["{", "\\begin", "\\left"].includes(token)) depth += 1;
    if (["}", "\\end", "\\right"].includes(token)) depth -= 1;
    if (depth === 0 && ["\\quad", "\\qquad"].includes(token)) found.push("");
    else found[found.length - 1] += token;
  }
  return found.filter((clause) => clause.trim());
}

function typesetDisplayed(formula) {
  const latex = formula.textContent;
  formula.replaceChildren();
  for (const clause of clauses(latex)) {
    const holder = formula.appendChild(document.createElement("span"));
    // KaTeX breaks lines only in inline formulas, and allows tags and most alignments only in displayed ones.
    const displayMode = /\\begin|\\tag/.test(clause);
    katex.render(`\\displaystyle ${clause}`, holder, { ...OPTIONS, displayMode });
  }
}

/** The style sheet keeps the widest unbreakable piece within the page, at any width. */
function noteWidestPiece(formula) {
  const widths = [...formula.querySelectorAll(".katex-base")].map((piece) => piece.getBoundingClientRect().width);
  const size = Number.parseFloat(getComputedStyle(formula.firstElementChild ?? formula).fontSize);
  if (Math.max(...widths) > 0) formula.style.setProperty("--widest", Math.max(...widths) / size);
}

export function typesetFormulas() {
  for (const formula of document.querySelectorAll(".formula.inline")) {
    katex.render(formula.textContent, formula, OPTIONS);
  }
  const displayed = [...document.querySelectorAll(".formula.display")];
  displayed.forEach(typesetDisplayed);
  const measure = () => displayed.forEach(noteWidestPiece);
  measure();
  document.fonts.addEventListener("loadingdone", measure);
}
