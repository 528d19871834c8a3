// Draws text in the browser's fonts, for names in scripts that the game's own font lacks.

const FAMILY = "system-ui, sans-serif";
const MEASURING_PIXELS = 100;
/** No font has a glyph for this, so it shows what a missing one looks like. */
const NONCHARACTER = "\uffff";
const MOST_WIDTHS_KEPT = 1024;

const context = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d", { willReadFrequently: true })
);
/** Widths are cached, because the game asks in every frame. @type {Map<string, number>} */
const widths = new Map();

/**
 * The width of a line in ems, or 0 if some of it would be drawn as boxes.
 * @param {string} text
 */
export function measure(text) {
  let width = widths.get(text);
  if (width === undefined) {
    context.font = `${MEASURING_PIXELS}px ${FAMILY}`;
    const box = shapeOf(NONCHARACTER);
    const letters = text.match(/[^\p{Mark}\p{Format}\s]/gu) ?? [];
    const isDrawable = letters.every((letter) => shapeOf(letter) !== box);
    width = isDrawable ? context.measureText(text).width / MEASURING_PIXELS : 0;
    if (widths.size >= MOST_WIDTHS_KEPT) widths.clear();
    widths.set(text, width);
  }
  return width;
}

/**
 * Draws a line in white, and returns its RGBA pixels.
 * @param {string} text
 * @param {{ pixels: number, x: number, y: number, width: number, height: number }} layout
 *   The size of the em, where the baseline starts, and the size of the picture.
 */
export function draw(text, { pixels, x, y, width, height }) {
  Object.assign(context.canvas, { width, height });
  context.font = `${pixels}px ${FAMILY}`;
  context.fillStyle = "white";
  context.fillText(text, x, y);
  return context.getImageData(0, 0, width, height).data;
}

/** @param {string} letter */
function shapeOf(letter) {
  const metrics = context.measureText(letter);
  const sides = [metrics.actualBoundingBoxLeft, metrics.actualBoundingBoxRight];
  return [metrics.width, ...sides, metrics.actualBoundingBoxAscent, metrics.actualBoundingBoxDescent].join();
}
