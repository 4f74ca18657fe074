// Hands a picture from `ann/ui/share.py` to the user as a file. Only the browser has the fonts.

import { unpack } from "./wire.js";

let lastSerial = "";

/** Streamlit calls this again whenever it redraws. @param {{data: Uint8Array}} component */
export default async function download({ data }) {
  const { serial, name, format, scale, figure, svg } = unpack(data);
  if (serial === lastSerial) return;
  lastSerial = serial;
  const source = svg ?? (await chartAsSvg(figure));
  const vector = new Blob([source], { type: "image/svg+xml" });
  const file = format === "png" ? await asPng(vector, scale) : vector;
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {any} figure @returns {Promise<string>} */
function chartAsSvg(figure) {
  const { width, height } = figure.layout;
  const options = { format: "svg", imageDataOnly: true, width, height };
  return Reflect.get(window, "Plotly").toImage(figure, options);
}

/** @param {Blob} vector @param {number} scale */
async function asPng(vector, scale) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(vector) });
  await image.decode();
  const canvas = new OffscreenCanvas(scale * image.width, scale * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}
