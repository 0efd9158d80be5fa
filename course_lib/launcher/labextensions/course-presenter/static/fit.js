// A slide is laid out on a stage 1280 wide and at least 720 high, which is scaled to the window. Its figures and
// explorers take the room that the words leave. The words shrink only a little: beyond that, things scroll.
const STAGE = { width: 1280, height: 720 };
const TEXT_SCALE = { least: 0.72, besideExplorer: 0.84, most: 1.22 };
const FIGURE_SCALE = { least: 0.4, readable: 1, most: 1.8 };
const OUTPUT_HEIGHT = { least: 120, readable: 460 };
const FIGURES = ".jp-RenderedImage img, .jp-MarkdownOutput img";
const TALL_OUTPUTS = ".cx, .jp-RenderedHTML, .jp-RenderedText";

/** Unless `afresh`, a slide that fits is left alone, so that it holds still while a slider changes a line of text. */
export function fit(stage, slide, afresh) {
  const set = (name, value) => stage.style.setProperty(name, value);
  const scale = Math.min(innerWidth / STAGE.width, innerHeight / STAGE.height);
  document.body.style.setProperty("--stage-scale", String(scale));
  document.body.style.setProperty("--stage-height", `${innerHeight / scale}px`);

  const cells = [...stage.querySelectorAll("[data-step=shown], [data-step=later]")];
  const all = (selector) => cells.flatMap((cell) => [...cell.querySelectorAll(selector)]);
  for (const image of all(FIGURES)) {
    image.style.setProperty("--width", image.getAttribute("width") ?? image.naturalWidth);
    if (!image.complete) image.onload = () => fit(stage, slide, true);
  }
  const fits = () => stage.scrollHeight <= stage.clientHeight && stage.scrollWidth <= stage.clientWidth;
  const contents = [
    slide,
    innerWidth,
    innerHeight,
    ...cells.map((cell) => cell.dataset.error),
    all(`${FIGURES}, ${TALL_OUTPUTS}`).length,
  ];
  if (!afresh && stage.dataset.contents === String(contents) && (fits() || "crowded" in stage.dataset)) return;
  stage.dataset.contents = contents;

  const largestThatFits = (name, low, high, isGood = fits) => {
    set(name, high);
    if (isGood()) return;
    for (let round = 0; round < 7; round++) {
      const middle = (low + high) / 2;
      set(name, middle);
      if (isGood()) low = middle;
      else high = middle;
    }
    set(name, low);
  };

  const hasFigure = all(FIGURES).length > 0;
  set("--figure-scale", FIGURE_SCALE.readable);
  set("--output-height", OUTPUT_HEIGHT.readable);
  set("--text-scale", 1);
  if (all(".cx, .jp-RenderedHTML").length) {
    largestThatFits("--text-scale", TEXT_SCALE.least, TEXT_SCALE.besideExplorer);
  } else if (hasFigure || !fits()) {
    largestThatFits("--text-scale", TEXT_SCALE.least, 1);
  } else {
    const code = all(".cm-content, pre");
    const lines = (block) => Math.round(block.scrollHeight / parseFloat(getComputedStyle(block).fontSize));
    const unscaled = code.map(lines);
    const wrapsCode = () => code.some((block, index) => lines(block) > unscaled[index]);
    largestThatFits("--text-scale", 1, TEXT_SCALE.most, () => fits() && !wrapsCode());
  }
  if (hasFigure) largestThatFits("--figure-scale", FIGURE_SCALE.least, FIGURE_SCALE.most);
  largestThatFits("--output-height", OUTPUT_HEIGHT.least, stage.clientHeight);
  stage.toggleAttribute("data-crowded", !fits());
}

/** A report or a table that is too tall is set as pages, side by side. Says whether there was a page to turn to. */
export function turnPage(cell, direction) {
  const pages = cell.node.querySelector(".jp-RenderedHTML");
  if (!pages) return false;
  const before = pages.scrollLeft;
  pages.scrollLeft += direction * pages.clientWidth;
  return Math.abs(pages.scrollLeft - before) > pages.clientWidth / 2;
}
