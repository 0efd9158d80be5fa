// Digit images, cut from the one picture that digits.py made.
import { assign, html } from "./dom.js";

const SIDE = 28;
const sheets = new WeakMap();

export function digitCanvas(columns, rows) {
  const attributes = { width: columns * SIDE, height: rows * SIDE, "aria-hidden": "true" };
  const node = /** @type {HTMLCanvasElement} */ (html("canvas.digits", attributes));
  let latest;
  function paint() {
    const [sheet, places, start] = latest;
    const [context, perRow] = [node.getContext("2d"), sheet.naturalWidth / SIDE];
    context.clearRect(0, 0, node.width, node.height);
    if (!perRow) return;
    const corner = (place, width) => [(place % width) * SIDE, Math.floor(place / width) * SIDE];
    places.forEach((place, slot) => {
      const [[fromX, fromY], [toX, toY]] = [corner(place, perRow), corner(start + slot, columns)];
      context.drawImage(sheet, fromX, fromY, SIDE, SIDE, toX, toY, SIDE, SIDE);
    });
  }
  return {
    node,
    draw(digits, group, toTheRight = false) {
      if (!sheets.has(digits))
        sheets.set(digits, assign(new Image(), { src: `data:image/png;base64,${digits.sheet}` }));
      const [sheet, places] = [sheets.get(digits), digits.groups[group]];
      latest = [sheet, places, toTheRight ? columns - places.length : 0];
      if (!sheet.complete) sheet.addEventListener("load", paint);
      paint();
    },
  };
}
