// The stage's browser side. It paints and plays what Python computed, and computes nothing.

import { listen } from "./controls.js";
import { Player } from "./player.js";
import { Screen } from "./screen.js";
import { unpack } from "./wire.js";

const SHEETS = ["controls", "stage", "panels", "teaching", "narrow"];

/** @param {string} tag @param {object} properties */
function load(tag, properties) {
  return new Promise((onload, onerror) => {
    document.head.append(
      Object.assign(document.createElement(tag), properties, { onload, onerror }),
    );
  });
}

/** @param {string} file */
const beside = (file) => new URL(file, import.meta.url).href;

await Promise.all([
  ...SHEETS.map((name) => load("link", { rel: "stylesheet", href: beside(`${name}.css`) })),
  load("script", { src: beside("plotly/plotly.min.js") }),
  document.fonts.load('14px "Source Sans"'),
  document.fonts.load('600 14px "Source Sans"'),
]);

// These live in the module, because Streamlit may mount the component anew at any time.
const root = Object.assign(document.createElement("div"), { className: "stage" });
const screen = new Screen(root, Reflect.get(window, "Plotly"));
const player = new Player(screen);
const resizes = new ResizeObserver(() => {
  screen.measure();
  player.proceed();
});
listen(root, player);
addEventListener("resize", () => screen.measure());

/**
 * Streamlit calls this with each reply, and when the theme changes.
 * @param {{data: Uint8Array, parentElement: HTMLElement, setStateValue: Function}} component
 */
export default function mount({ data, parentElement, setStateValue }) {
  if (root.parentElement !== parentElement) parentElement.append(root);
  player.send = (request) => setStateValue("request", request);
  player.dark = isDark(getComputedStyle(parentElement).getPropertyValue("--st-background-color"));
  player.receive(unpack(data));
  player.proceed();
  for (const view of screen.all("[data-view]")) resizes.observe(view);
}

/** @param {string} colour  As #rrggbb. */
function isDark(colour) {
  return Number.parseInt(colour.trim().slice(3, 5), 16) < 128;
}
