// A notebook's cells as slides, by their standard slideshow metadata.
const slideType = (cell) => cell.model.getMetadata("slideshow")?.slide_type;

export const isCode = (cell) => cell.model.type === "code";
export const sourceOf = (cell) => cell.model.sharedModel.getSource();

/** Each step has its slide's number, all the cells of that slide, those of them that show by now, and the notes. */
export function stepsOf(cells) {
  const slides = [];
  for (const cell of cells) {
    const type = slideType(cell);
    if (type === "skip") continue;
    if (type === "notes") slides.at(-1)?.notes.push(cell);
    else if (type === "slide" || type === "subslide" || !slides.length) slides.push({ steps: [[cell]], notes: [] });
    else if (type === "fragment") slides.at(-1).steps.push([cell]);
    else slides.at(-1).steps.at(-1).push(cell);
  }
  return slides.flatMap(({ steps, notes }, slide) =>
    steps.map((added, step) => ({
      slide: slide + 1,
      cells: steps.flat(),
      shown: steps.slice(0, step + 1).flat(),
      added,
      notes,
    })),
  );
}

/** Long code is listed as text on the step before its output. This gives the cell that really runs it. */
export function codeListedIn(cell, cells) {
  const next = cells.slice(cells.indexOf(cell)).find(isCode);
  return !isCode(cell) && sourceOf(cell).startsWith("```python") ? next : undefined;
}
