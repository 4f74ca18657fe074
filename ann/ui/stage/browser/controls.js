// Turns clicks, keys and typing into the player's intents.

/** @import {Player} from "./player.js" */

/** @type {Record<string, string>} */
const KEYS = {
  ArrowRight: "next",
  PageDown: "next",
  ArrowLeft: "back",
  PageUp: "back",
  " ": "toggle",
  ".": "toggle", // a clicker's third button sends one of these two
  b: "toggle",
};
const TYPED = "textarea, input:not([type=range], [type=checkbox]), [contenteditable]";
const STILL_PIXELS = 6;

/** @param {HTMLElement} root @param {Player} player */
export function listen(root, player) {
  let byPointer = false;

  /** @param {string} action @param {HTMLElement} source */
  function act(action, source) {
    if (action === "toggle") player.toggle();
    else if (action === "lecture") lecture(root.dataset.lecture !== "true");
    else if (action === "below") openTab(source.getAttribute("value"));
    else if (action === "enlarge") source.closest(".panel")?.classList.toggle("enlarged");
    else player.intend(action === "next" ? "next" : "back");
  }

  /** @param {boolean} on */
  function lecture(on) {
    closeSheets(root, null);
    if (on)
      document.documentElement.requestFullscreen?.().catch(() => {}); // a window will do too
    else if (document.fullscreenElement) document.exitFullscreen();
    player.intend({ do: "lecture", value: String(on) });
  }

  /** @param {any} control @param {object} values */
  function command(control, values) {
    const { do: name, layer = "", name: option = "" } = control.dataset;
    delete control.dataset.typing;
    player.intend({ do: name, layer, name: option, ...values });
  }

  /** @param {string} type @param {(target: any, event: any) => void} handle */
  const on = (type, handle) => root.addEventListener(type, (event) => handle(event.target, event));

  // A control used by pointer gives the focus back, so that Space and the arrows go on working.
  on("click", (target) => {
    const button = target.closest("button");
    if (button?.dataset.act) act(button.dataset.act, button);
    else if (button?.dataset.do) command(button, { value: button.value });
    if (byPointer) button?.blur();
  });

  on("change", (target) => {
    if (!target.dataset.do) return;
    command(target, { value: String(target.type === "checkbox" ? target.checked : target.value) });
    if (byPointer && !target.matches(TYPED)) target.blur();
  });

  on("input", (target) => {
    const { label, labels } = target.dataset;
    if (label)
      Object.assign(root.querySelector(`#${label}`) ?? {}, {
        value: labels.split("|")[target.value],
      });
    if (target.id === "timeline") command(target, { value: target.value });
    target.dataset.typing = "";
  });
  on("focusout", (target) => delete target.dataset.typing);

  on("submit", (form, event) => {
    event.preventDefault();
    command(form, Object.fromEntries(new FormData(form)));
    form.closest("details").open = false;
  });

  // Plotly covers the page between press and release, so a click on a view is put together here.
  on("pointerdown", (target, press) => {
    const view = target.closest("[data-view]:not([data-view=working], [data-view=loss])");
    if (!view || press.button !== 0) return;
    const { left, top } = view.getBoundingClientRect();
    const release = (/** @type {PointerEvent} */ { clientX: x, clientY: y }) => {
      if (Math.hypot(x - press.clientX, y - press.clientY) > STILL_PIXELS) return;
      const [across, down] = [x - left, y - top].map((side) => `${side / view.currentCSSZoom}`);
      player.intend({ do: "point", view: view.dataset.view, x: across, y: down });
      view.blur();
    };
    addEventListener("pointerup", release, { once: true });
  });

  addEventListener("pointerdown", (/** @type {any} */ { target }) => {
    byPointer = true;
    closeSheets(root, target);
    if (player.playing && target.closest(".st-key-share")) player.toggle(); // to share this moment
  });

  // In full screen the browser keeps Esc for itself.
  document.addEventListener("fullscreenchange", () => {
    if (!document.fullscreenElement && root.dataset.lecture === "true") lecture(false);
  });

  addEventListener("keydown", (/** @type {any} */ event) => {
    const { key, target } = event;
    const isClicker = key.startsWith("Page") && (root.contains(target) || !target.matches(TYPED));
    byPointer = false;
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (document.querySelector("[role=dialog]")) return; // Setup or Share is open, and has the keys
    if (root.getBoundingClientRect().bottom < innerHeight / 3) return; // reading the tabs below
    if (key === "Enter" && root.contains(target) && target.matches("input[data-do]")) {
      target.blur(); // which sends the value, and gives the clicker its keys back
    } else if (key === "Escape") {
      if (closeSheets(root, null)) return;
      const enlarged = root.querySelector(".enlarged");
      if (enlarged) enlarged.classList.remove("enlarged");
      else if (root.querySelector("#deselect")) player.intend({ do: "deselect" });
      else if (root.dataset.lecture === "true") lecture(false);
    } else if (isClicker && root.dataset.part) {
      event.preventDefault();
      player.intend({ do: "turn", value: key === "PageDown" ? "click" : "back" });
    } else if (target.dataset?.view === "graph" && key.startsWith("Arrow")) {
      event.preventDefault();
      player.intend({ do: "move_selection", value: key.slice("Arrow".length) });
    } else if (key in KEYS && (isClicker || !keeps(root, target, key))) {
      event.preventDefault();
      const isWithheld = root.dataset.part && !root.querySelector("#play")?.checkVisibility();
      if (KEYS[key] !== "toggle" || !(event.repeat || isWithheld)) act(KEYS[key], target);
    }
  });
}

/** Open one of Streamlit's tabs below the stage, and scroll to it. */
function openTab(/** @type {string | null} */ title) {
  const tabs = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[role=tab]")]);
  const tab = tabs.find((each) => each.textContent === title);
  tab?.click();
  tab?.scrollIntoView();
}

/** Return whether the focused element has its own use for a key. */
function keeps(
  /** @type {Element} */ root,
  /** @type {Element} */ focused,
  /** @type {string} */ key,
) {
  if (focused.matches("button:not([role]), summary")) return key === " ";
  if (root.contains(focused)) return focused.matches("input, select");
  return focused.matches(`${TYPED}, input, a, [role]:not([role=main], [role=tabpanel])`);
}

/** Close the open sheets, except one around `spared`. Return whether there were any. */
function closeSheets(/** @type {Element} */ root, /** @type {Node | null} */ spared) {
  const open = [...root.querySelectorAll("details[open]:not(details *)")].filter(
    (sheet) => !sheet.contains(spared),
  );
  for (const sheet of open) sheet.removeAttribute("open");
  return open.length > 0;
}
