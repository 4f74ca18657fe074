// Paints the marks of `ann/figures/kit/marks.py` on a canvas.

/** @typedef {Record<string, any>} Mark */
/** @typedef {CanvasRenderingContext2D} Pen */

const FONT = '14px "Source Sans", sans-serif';
const NO_INK = 255;

/** @type {string[]} */
let inks = [];
let pixels = new Uint32Array();
/** @type {Map<string, OffscreenCanvas>} */
const scratches = new Map();

/** Return a canvas to put pixels on. Resizing one costs more than keeping a few. */
function scratchOf(/** @type {number} */ width, /** @type {number} */ height) {
  if (scratches.size > 8) scratches.clear();
  const scratch = scratches.get(`${width} ${height}`) ?? new OffscreenCanvas(width, height);
  scratches.set(`${width} ${height}`, scratch);
  return scratch;
}

/** @param {Uint8Array} table */
export function setInks(table) {
  const rows = Array.from({ length: table.length / 3 }, (_, n) => table.subarray(3 * n, 3 * n + 3));
  inks = rows.map((rgb) => `rgb(${rgb.join()})`);
  pixels = new Uint32Array(Uint8Array.from(rows.flatMap((rgb) => [...rgb, 255])).buffer);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {{marks: Mark[], size: [number, number]}} drawing
 * @param {number} time  How far the pulses have come, from 0 to 1.
 */
export function paint(canvas, { marks, size: [width, height] }, time) {
  const density = devicePixelRatio * (canvas.currentCSSZoom ?? 1);
  const [across, down] = [width, height].map((side) => Math.round(side * density));
  if (canvas.width !== across || canvas.height !== down) {
    Object.assign(canvas, { width: across, height: down });
    Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  }
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  pen.setTransform(density, 0, 0, density, 0, 0);
  pen.clearRect(0, 0, width, height);
  for (const mark of marks) PAINTERS[mark.kind](pen, mark, time);
}

/** A field holds a value per shape, or one for all. @param {any} field @param {number} n */
const at = (field, n) => (typeof field === "number" ? field : field[n]);

/** @param {Mark} mark */
const count = ({ x, y }) => x.length ?? y.length ?? 1;

/** @type {Record<string, (pen: Pen, mark: Mark, time: number) => void>} */
const PAINTERS = {
  Lines(pen, mark) {
    for (let n = 0; n < count(mark); n++) {
      pen.globalAlpha = at(mark.opacity, n);
      pen.strokeStyle = inks[at(mark.ink, n)];
      pen.lineWidth = at(mark.width, n);
      if (mark.dashed) pen.setLineDash(at(mark.dashed, n) ? [7, 3] : []);
      pen.beginPath();
      pen.moveTo(at(mark.x, n), at(mark.y, n));
      pen.lineTo(at(mark.to_x, n), at(mark.to_y, n));
      pen.stroke();
    }
    pen.globalAlpha = 1;
    pen.setLineDash([]);
  },

  Path(pen, mark) {
    Object.assign(pen, { strokeStyle: inks[mark.ink], lineWidth: mark.width, lineJoin: "round" });
    pen.beginPath();
    for (let n = 0; n < count(mark); n++) pen.lineTo(mark.x[n], mark.y[n]);
    pen.stroke();
  },

  Boxes(pen, mark) {
    for (let n = 0; n < count(mark); n++) {
      const [width, height] = [at(mark.width, n), at(mark.height, n)];
      const [left, top] = [at(mark.x, n) - width / 2, at(mark.y, n) - height / 2];
      pen.beginPath();
      pen.roundRect(left, top, width, height, at(mark.rounding, n));
      if (at(mark.fill, n) !== NO_INK) {
        pen.fillStyle = inks[at(mark.fill, n)];
        pen.fill();
      }
      if (at(mark.stroke, n) !== NO_INK) {
        pen.strokeStyle = inks[at(mark.stroke, n)];
        pen.lineWidth = at(mark.stroke_width, n);
        pen.stroke();
      }
    }
  },

  Texts(pen, mark) {
    const font = mark.bold ? `600 ${FONT}` : FONT;
    Object.assign(pen, { font, textAlign: mark.align, textBaseline: "middle" });
    for (const [n, text] of mark.text.entries()) {
      const [x, y] = [at(mark.x, n), at(mark.y, n) + 1];
      if (mark.backing !== NO_INK) {
        const { actualBoundingBoxLeft: left, width } = pen.measureText(text);
        pen.fillStyle = inks[mark.backing];
        pen.beginPath();
        pen.roundRect(x - left - 3, y - 9, width + 6, 16, 5);
        pen.fill();
      }
      pen.fillStyle = inks[at(mark.ink, n)];
      pen.fillText(text, x, y);
    }
  },

  // All of a mark's pictures go onto one sheet, since each change of a source canvas is costly.
  Images(pen, { x, y, width, height, cells, smooth }) {
    const [rows, columns] = [cells[0].length, cells[0][0].length];
    const sheet = new ImageData(columns, rows * cells.length);
    const colours = new Uint32Array(sheet.data.buffer);
    let place = 0;
    for (const row of cells.flat()) for (const ink of row) colours[place++] = pixels[ink];
    const scratch = scratchOf(sheet.width, sheet.height);
    scratch.getContext("2d")?.putImageData(sheet, 0, 0);
    pen.imageSmoothingEnabled = smooth;
    for (let n = 0; n < cells.length; n++) {
      const [left, top] = [at(x, n) - width / 2, at(y, n) - height / 2];
      pen.drawImage(scratch, 0, n * rows, columns, rows, left, top, width, height);
    }
  },

  Pulses(pen, mark, time) {
    const share = (time - mark.begin) / (mark.end - mark.begin);
    if (share < 0 || share >= 1) return;
    const way = share * share * (3 - 2 * share);
    for (let n = 0; n < count(mark); n++) {
      const x = mark.x[n] + way * (mark.to_x[n] - mark.x[n]);
      const y = mark.y[n] + way * (mark.to_y[n] - mark.y[n]);
      pen.fillStyle = inks[at(mark.ink, n)];
      pen.beginPath();
      pen.arc(x, y, mark.radius[n], 0, 2 * Math.PI);
      pen.fill();
    }
  },
};
