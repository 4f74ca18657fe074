// Puts frames on the screen.

import { paint, setInks } from "./canvas.js";
import { unpack } from "./wire.js";

/** @import {Frame, Scenery, View} from "./wire.js" */

const PULSE_MILLISECONDS = 700;
const ADDRESS_MILLISECONDS = 700; // browsers limit how often it may change
const [LECTURE_WIDTH, LECTURE_HEIGHT] = [1200, 640]; // more room than this enlarges the stage
const LEAST_PROJECTOR = 1000; // pixels across. Anything narrower is held in the hand.
const CHART_CONFIG = {
  displayModeBar: false,
  doubleClick: false,
  showTips: false,
  typesetMath: false,
};
const calm = matchMedia("(prefers-reduced-motion: reduce)");

export class Screen {
  /** What each slot and view shows now. @type {WeakMap<Element, string | number>} */
  #showing = new WeakMap();
  /** @type {Map<string, View>} */
  #chartsDue = new Map();
  /** @type {Frame | null} */
  #frame = null;
  #animation = 0;
  #furthest = 0;
  #waiting = false;
  /** The query that describes the run, or null to leave the address alone. @type {string | null} */
  #address = null;
  #addressDue = 0;
  /** The room of each view, once the stage is laid out. @type {object | null} */
  sizes = null;

  /** @param {HTMLElement} root @param {any} plotly */
  constructor(root, plotly) {
    this.root = root;
    this.plotly = plotly;
  }

  /** @param {string} selector @returns {any} */
  find(selector) {
    return this.root.querySelector(selector);
  }

  /** @param {string} selector @returns {any[]} */
  all(selector) {
    return [...this.root.querySelectorAll(selector)];
  }

  /** Take on the controls and colours of a new edition. @param {Scenery} scenery */
  set(scenery, /** @type {string} */ edition) {
    const { html, state, colours, inks, furthest, language } = scenery;
    for (const [name, colour] of Object.entries(colours)) {
      document.documentElement.style.setProperty(`--${name.replace("_", "-")}`, colour);
    }
    if (this.root.dataset.ink !== colours.text) {
      setInks(inks);
      for (const view of this.all("[data-view]")) this.#showing.delete(view);
    }
    Object.assign(this.root.dataset, state, { edition, ink: colours.text });
    document.documentElement.lang = language;
    this.#address = scenery.address;
    if (scenery.attention) this.root.scrollIntoView({ behavior: calm.matches ? "auto" : "smooth" });
    this.#furthest = furthest;
    if (!this.root.firstChild) this.root.innerHTML = html;
    const fresh = Object.assign(document.createElement("template"), { innerHTML: html }).content;
    for (const slot of this.all("[data-slot]")) {
      this.#refill(
        slot,
        fresh.querySelector(`[data-slot="${slot.dataset.slot}"]`)?.innerHTML ?? "",
      );
    }
    const names = [...fresh.querySelectorAll("[data-named]")].map((part) => part.ariaLabel);
    for (const [n, part] of this.all("[data-named]").entries()) part.ariaLabel = names[n];
    this.measure();
  }

  /** Show why a command was refused, and take back what was typed. @param {string} text */
  notify(text) {
    this.find(".notice").textContent = text;
    if (!text) return;
    for (const input of this.all("input[data-do]:not([type=range])"))
      input.value = input.defaultValue;
    for (const option of this.all("select[data-do] option"))
      option.selected = option.defaultSelected;
  }

  measure() {
    const fit = Math.min(Math.max(innerWidth / LECTURE_WIDTH, 1), innerHeight / LECTURE_HEIGHT);
    const isProjected = this.root.dataset.lecture === "true" && innerWidth >= LEAST_PROJECTOR;
    document.documentElement.classList.toggle("projected", isProjected);
    this.root.style.zoom = `${isProjected ? fit : 1}`;
    const views = this.all("[data-view]:not([data-view=tangent])");
    const entries = views.map((view) => [view.dataset.view, [view.clientWidth, view.clientHeight]]);
    this.sizes = views.length ? Object.fromEntries(entries) : null;
  }

  /** @param {Frame} frame @param {boolean} playing */
  show(frame, playing) {
    const moved = String(frame.moment) !== String(this.#frame?.moment);
    const duration = Math.min(playing ? frame.hold : Infinity, PULSE_MILLISECONDS);
    const wasDue = this.#chartsDue.size > 0;
    this.#frame = frame;
    this.#showReadings(frame);
    for (const [name, view] of Object.entries(frame.views)) {
      this.#chartsDue.delete(name);
      if (view.isChart) this.#chartsDue.set(name, view);
      else this.#showView(name, view, moved && !calm.matches ? duration : 0);
    }
    // On a step, the graph reaches the screen first. The charts follow within a frame.
    if (!frame.complete || !this.#chartsDue.size) this.#finish();
    else if (!wasDue) requestAnimationFrame(() => setTimeout(() => this.#finish()));
  }

  /** Show whether the player plays, or still owes the user something. */
  tell(/** @type {boolean} */ playing, /** @type {boolean} */ waiting) {
    this.#waiting = waiting;
    Object.assign(this.root.dataset, { playing, busy: waiting || this.#chartsDue.size > 0 });
  }

  #finish() {
    const charts = [...this.#chartsDue];
    this.#chartsDue.clear();
    for (const [name, view] of charts) this.#showView(name, view, 0);
    if (!this.#frame) return;
    const { moment, phase } = this.#frame;
    Object.assign(this.root.dataset, { updates: moment[0], phase, busy: this.#waiting });
    if (this.#addressDue) return;
    this.writeAddress();
    this.#addressDue = setTimeout(() => {
      this.#addressDue = 0;
      this.writeAddress();
    }, ADDRESS_MILLISECONDS);
  }

  /** Make the address bar describe the moment on the screen, and return its query. */
  writeAddress() {
    if (this.#address !== null && this.#frame) {
      const { moment, phase } = this.#frame;
      const query = this.#address && `?${this.#address}&at=${moment[0]}&phase=${phase}`;
      if (query !== location.search) history.replaceState(history.state, "", query || "?");
    }
    return location.search.slice(1);
  }

  /** @param {Frame} frame */
  #showReadings({ texts, fields, mood, phase, moment, progress }) {
    for (const [name, text] of Object.entries(texts)) {
      const element = this.find(`[data-text=${name}]`);
      if (element && element.textContent !== text) element.textContent = text;
    }
    for (const [name, value] of Object.entries(fields)) {
      const input = this.find(`[data-field=${name}]`);
      if (!input || input.defaultValue === value) continue;
      input.defaultValue = value;
      if (!input.matches(":active, [data-typing]")) input.value = value;
    }
    const status = this.find(".status");
    if (mood) Object.assign(status.dataset, { mood, travelling: progress !== null });
    if (progress !== null) status.style.setProperty("--progress", progress);

    const chips = this.all("[data-chip]");
    const now = chips.findIndex((chip) => chip.dataset.chip === phase);
    for (const [n, chip] of chips.entries()) {
      const current = n === now ? "step" : "false";
      if (chip.ariaCurrent !== current) chip.ariaCurrent = current;
      chip.classList.toggle("done", n < now);
    }

    const timeline = this.find("#timeline");
    this.#furthest = Math.max(this.#furthest, moment[0]);
    if (!texts.position) return; // fast play has no time to redraw it for every frame
    timeline.max = this.#furthest;
    if (!timeline.matches(":active, [data-typing]")) timeline.value = moment[0];
  }

  /** @param {string} name @param {View} view @param {number} duration  Of its pulses. */
  #showView(name, { stamp, packed }, duration) {
    const host = this.find(`[data-view=${name}]`);
    if (this.#showing.get(host) === stamp) return;
    this.#showing.set(host, stamp);
    const picture = unpack(packed);
    if (picture.figure) {
      this.#chart(host, picture.figure);
    } else if (picture.marks) {
      const canvas = /** @type {HTMLCanvasElement} */ (this.#child(host, "canvas"));
      if (name === "graph") this.#animate(canvas, picture, duration);
      else paint(canvas, picture, 1);
    } else {
      this.#child(host, "article").innerHTML = picture.html;
    }
  }

  /** A chart is quicker to draw without its tooltips, so it has them only under the pointer. */
  #chart(/** @type {HTMLElement} */ host, /** @type {any} */ figure) {
    const chart = this.#child(host, "div");
    const draw = (/** @type {boolean} */ isPointedAt) =>
      this.plotly.react(chart, figure.data, figure.layout, {
        ...CHART_CONFIG,
        staticPlot: !isPointedAt,
      });
    chart.onmouseenter = () => draw(true);
    draw(host.matches(":hover"));
  }

  /** @param {HTMLCanvasElement} canvas @param {any} drawing @param {number} duration */
  #animate(canvas, drawing, duration) {
    cancelAnimationFrame(this.#animation);
    const moves = duration > 0 && drawing.marks.some((/** @type {any} */ m) => m.kind === "Pulses");
    const start = performance.now();
    const draw = () => {
      const time = moves ? (performance.now() - start) / duration : 1;
      paint(canvas, drawing, time);
      if (time < 1) this.#animation = requestAnimationFrame(draw);
    };
    draw();
  }

  /** Return a view's one child, changed for another kind if need be. */
  #child(/** @type {HTMLElement} */ host, /** @type {string} */ tag) {
    if (host.firstElementChild?.localName !== tag) {
      if (host.firstElementChild?.localName === "div") this.plotly.purge(host.firstElementChild);
      host.replaceChildren(document.createElement(tag));
    }
    return /** @type {HTMLElement} */ (host.firstElementChild);
  }

  /** Replace a slot's contents, keeping the focus and whatever sheet is open. */
  #refill(/** @type {HTMLElement} */ slot, /** @type {string} */ html) {
    if (this.#showing.get(slot) === html) return;
    this.#showing.set(slot, html);
    const focused = slot.contains(document.activeElement) && document.activeElement?.id;
    const open = [...slot.querySelectorAll("details[open]")].map((sheet) => sheet.id);
    slot.innerHTML = html;
    for (const id of open) this.find(`#${id}`)?.setAttribute("open", "");
    if (focused) this.find(`#${focused}`)?.focus();
  }
}
