// Plays the frames that `ann/ui/stage/player.py` makes, and asks for more, one request at a time.

/** @import {Command, Frame, Moment, Reply} from "./wire.js" */
/** @import {Screen} from "./screen.js" */
/** @typedef {"next" | "back" | Command} Intent */

const RETRY_MILLISECONDS = 2000;
const MOST_QUEUED = 100; // a hidden tab plays none, and so stops asking
const MOST_HELD = 48;
const MOST_WAITING = 24;

export class Player {
  /** Sends a request to Python. @type {(request: object) => void} */
  send = () => {};
  dark = false;
  playing = false;

  #edition = "";
  #serial = "";
  #server = "";
  /** @type {Frame | null} */
  #shown = null;
  /** The moment that is, or is about to be, on the screen. @type {Moment} */
  #at = [0, 0];
  /** Frames to play. @type {Frame[]} */
  #queue = [];
  /** Frames to step to, by moment. @type {Map<string, Frame>} */
  #held = new Map();
  /** What the user asked for, in order, that is not yet done. @type {Intent[]} */
  #intents = [];
  /** Where each Step came from, so that Back undoes it exactly. @type {Moment[]} */
  #trail = [];
  /** @type {{id: string, command: boolean, outdates: boolean, forPlay: boolean, void?: boolean} | null} */
  #request = null;
  #reported = "";
  #look = "";
  #retry = 0;
  #wasNoticed = false;
  /** Whether Play or Pause was the user's last word, which no earlier command may overrule. */
  #toggledLast = false;
  #due = 0;
  #ahead = 0;
  #ticking = false;

  /** @param {Screen} screen */
  constructor(screen) {
    this.screen = screen;
  }

  toggle() {
    this.#toggledLast = true;
    this.#setPlaying(!this.playing);
    this.proceed();
  }

  /** @param {Intent} intent */
  intend(intent) {
    const last = this.#intents.at(-1);
    this.#toggledLast = false;
    if (typeof intent === "string") this.#setPlaying(false);
    else if (intent.do === "scrub" && typeof last === "object" && last.do === "scrub") {
      this.#intents.pop(); // only the latest place of a drag matters
    }
    this.#halt(); // a change applies at the moment on the screen, so the screen waits for it
    if (this.#intents.length < MOST_WAITING) this.#intents.push(intent);
    this.proceed();
  }

  /** @param {Reply} reply */
  receive(reply) {
    if (reply.serial === this.#serial) return;
    this.#serial = reply.serial;
    this.#ahead = reply.ahead ?? 0;
    const request = reply.answers === this.#request?.id ? this.#request : null;
    if (request) {
      this.#request = null;
      clearInterval(this.#retry);
    }
    if (reply.scenery && this.#server && reply.scenery.server !== this.#server) {
      this.#reopen(reply.scenery.server, reply.edition);
    } else if (reply.scenery && reply.edition !== this.#edition) {
      this.#renew(reply, reply.scenery, Boolean(request?.command));
    } else if (request && !request.forPlay) {
      for (const frame of reply.frames) this.#hold(frame);
    } else if (request && !request.void) {
      this.#queue.push(...reply.frames);
    }
    this.proceed();
  }

  /** Do whatever can be done now, and ask Python for whatever cannot. */
  proceed() {
    while (!this.#request?.outdates && this.#isSettled() && this.#move()) this.#intents.shift();
    if (this.playing && !this.#ticking && this.#queue.length) this.#tick(performance.now());
    if (!this.#request && this.#edition) this.#askIfNeeded();
    const owed = this.#intents.length > 0 || Boolean(this.#request?.outdates);
    this.screen.tell(this.playing, !this.playing && (owed || !this.#isSettled()));
  }

  /** Return whether the screen shows all of its moment, painting that first if it is at hand. */
  #isSettled() {
    const frame = this.playing ? null : this.#held.get(String(this.#at));
    if (frame && frame !== this.#shown) this.#show(frame);
    return Boolean(frame);
  }

  /** Carry out the first intent if it is a Step or a Back. */
  #move() {
    const [intent] = this.#intents;
    if (typeof intent !== "string" || !this.#shown) return false;
    const from = this.#at;
    if (String(this.#trail.at(-1)) === String(from)) this.#trail.pop(); // that Step went nowhere
    this.#at = (intent === "back" && this.#trail.pop()) || this.#shown[intent];
    if (intent === "next") this.#trail.push(from);
    this.screen.notify("");
    return true;
  }

  #askIfNeeded() {
    const [intent] = this.#intents;
    const look = JSON.stringify([this.screen.sizes, this.dark]);
    if (typeof intent === "object") {
      this.#intents.shift();
      this.#ask(intent);
    } else if (look !== this.#look) {
      this.#halt();
      this.#ask(null);
    } else if (this.playing) {
      const buffered = this.#queue.reduce((sum, frame) => sum + frame.hold, 0);
      const hasRoom = buffered <= this.#ahead && this.#queue.length < MOST_QUEUED;
      if (hasRoom && !this.#queue.at(-1)?.stop) this.#ask(null);
    } else {
      const near = [this.#at, this.#shown?.next, this.#shown?.back];
      const lacks = near.some((moment) => !this.#held.has(String(moment)));
      if (lacks || this.#reported !== String(this.#at)) this.#ask(null);
    }
  }

  /** @param {Command | null} command */
  #ask(command) {
    const [sizes, dark, playing] = [this.screen.sizes, this.dark, this.playing];
    const id = Math.random().toString(36).slice(2);
    const start = this.#queue.at(-1)?.moment ?? this.#at;
    const held = [...this.#held.keys()].map((moment) => moment.split(",").map(Number));
    const body = {
      id,
      edition: this.#edition,
      at: this.#at,
      start,
      held,
      playing,
      command,
      sizes,
      dark,
    };
    const look = JSON.stringify([sizes, dark]);
    const outdates = Boolean(command) || look !== this.#look;
    this.#request = { id, command: Boolean(command), outdates, forPlay: playing };
    this.#look = look;
    this.#reported = playing ? "" : String(this.#at);
    let attempt = 0;
    const send = () => this.send({ ...body, attempt: attempt++ });
    this.#retry = setInterval(send, RETRY_MILLISECONDS);
    send();
  }

  /** The server has started anew and knows nothing of this run, but the address does. */
  #reopen(/** @type {string} */ server, /** @type {string} */ edition) {
    this.#server = server;
    this.#edition = `before ${edition}`;
    this.#request = null;
    clearInterval(this.#retry);
    this.#setPlaying(false);
    this.#intents = [{ do: "reopen", value: this.screen.writeAddress() }];
  }

  /** Start over from a reply whose edition outdates every frame. */
  #renew(/** @type {Reply} */ reply, /** @type {any} */ scenery, /** @type {boolean} */ commanded) {
    const [first] = reply.frames;
    this.#edition = reply.edition;
    this.#server = scenery.server;
    this.#held.clear();
    this.#halt();
    if (String(first?.moment) !== String(this.#at) || commanded) this.#trail = [];
    this.screen.set(scenery, reply.edition);
    if (commanded || scenery.notice) this.screen.notify(reply.notice ?? scenery.notice ?? "");
    else if (this.#wasNoticed) this.screen.notify("");
    this.#wasNoticed = Boolean(scenery.notice);
    if (reply.order && !(commanded && this.#toggledLast)) this.#setPlaying(reply.order === "play");
    if (!first) return;
    if (first.stop) this.#setPlaying(false);
    this.#show(first);
    for (const frame of reply.frames) {
      if (!frame.hold && frame.progress === null) this.#hold(frame);
      else if (frame !== first && this.playing && !this.#intents.length) this.#queue.push(frame);
    }
  }

  #tick = (/** @type {number} */ now) => {
    const frame = now >= this.#due - 4 ? this.#queue.shift() : undefined;
    if (frame) {
      this.#due = Math.max(this.#due, now - 12) + frame.hold;
      if (frame.stop) this.#setPlaying(false);
      if (frame.stop) this.#hold(frame);
      this.#show(frame);
    }
    this.#ticking = this.playing && this.#queue.length > 0;
    if (this.#ticking) requestAnimationFrame(this.#tick);
    if (frame) this.proceed();
  };

  /** @param {Frame} frame */
  #show(frame) {
    this.#shown = frame;
    this.#at = frame.moment;
    if (frame.asked) this.#held.set(String(frame.moment), frame); // keeps the cause on the screen
    this.screen.show(frame, this.playing);
  }

  /** @param {Frame} frame */
  #hold(frame) {
    this.#held.set(String(frame.asked ?? frame.moment), frame);
    if (this.#held.size > MOST_HELD) this.#held.delete([...this.#held.keys()][0]);
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    if (playing === this.playing) return;
    this.playing = playing;
    this.#due = 0;
    this.#halt();
    if (!playing) return;
    this.#trail = [];
    this.#intents = this.#intents.filter((intent) => typeof intent === "object");
  }

  /** Drop the frames still to play, and any that are on their way. */
  #halt() {
    this.#queue = [];
    if (this.#request) this.#request.void = true;
  }
}
