// A slide is laid out on a 1280 x 720 stage, which is scaled to the window. Its figures and explorers take the room
// that the words leave. Only if that is too little does the whole slide shrink. A slide without them can grow.
const STAGE = { width: 1280, height: 720 };
/** @type {[number, number]} */
const FIGURE_SCALES = [0.6, 1.7];
const SLIDE_SCALES = [0.3, 1.22];
const FIGURES = "img, .cx, .jupyter-widgets, .jp-RenderedHTML";

/** With `afresh` false the slide only ever shrinks, so that it holds still while a slider changes a line of text. */
export function fit(notebook, afresh) {
  const stage = notebook.viewportNode;
  const set = (name, value) => stage.style.setProperty(name, value);
  const current = (name) => Number(stage.style.getPropertyValue(name) || 1);
  set("--stage-scale", Math.min(innerWidth / STAGE.width, innerHeight / STAGE.height));

  const cells = [...stage.querySelectorAll(".jp-Cell.jp-deck-mod-onscreen")];
  if (!cells.length) return;
  for (const image of stage.querySelectorAll(".jp-deck-mod-onscreen .jp-RenderedImage img")) {
    image.style.setProperty("--width", `${image.getAttribute("width") ?? image.naturalWidth}px`);
  }
  const padding = getComputedStyle(stage);
  const room = STAGE.height - parseFloat(padding.paddingTop) - parseFloat(padding.paddingBottom);
  const height = () => {
    const boxes = cells.map((cell) => cell.getBoundingClientRect());
    return (Math.max(...boxes.map((box) => box.bottom)) - boxes[0].top) / current("--stage-scale");
  };
  const isTooWide = () => cells.some((cell) => cell.scrollWidth > cell.clientWidth + 1);
  const fits = () => height() <= room && !isTooWide();
  const largestThatFits = (name, [low, high], isGood = fits) => {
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

  const contents = cells.map((cell) => cell.querySelectorAll(`${FIGURES}, .jp-OutputArea-child`).length);
  if (!afresh && fits() && stage.dataset.contents === String(contents)) return;
  stage.dataset.contents = contents;
  set("--slide-scale", 1);
  largestThatFits("--figure-scale", FIGURE_SCALES);
  if (!fits()) {
    largestThatFits("--slide-scale", [SLIDE_SCALES[0], 1]);
  } else if (!cells.some((cell) => cell.querySelector(FIGURES))) {
    const code = cells.flatMap((cell) => [...cell.querySelectorAll(".cm-content, pre")]);
    const unscaled = code.map((block) => block.offsetHeight);
    const wrapsCode = () => code.some((block, index) => block.offsetHeight > unscaled[index] + 15);
    largestThatFits("--slide-scale", [1, SLIDE_SCALES[1]], () => fits() && !wrapsCode());
  }
}
