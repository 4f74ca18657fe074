// Reads what `ann/ui/stage/wire.py` packs, and names the shapes of it.

/** @typedef {[updates: number, place: number]} Moment */
/** @typedef {{stamp: number, isChart: boolean, packed: Uint8Array}} View */
/** @typedef {Record<string, string>} Command */

/**
 * @typedef {object} Frame  See `ann/ui/stage/frames.py`.
 * @property {Moment} moment
 * @property {string} phase
 * @property {Moment} next
 * @property {Moment} back
 * @property {Record<string, View>} views
 * @property {Record<string, string>} texts
 * @property {Record<string, string>} fields
 * @property {boolean} complete
 * @property {string | null} mood
 * @property {Moment | null} asked
 * @property {number} hold
 * @property {boolean} stop
 * @property {number | null} progress
 */

/**
 * @typedef {object} Reply  See `ann/ui/stage/player.py`.
 * @property {string} serial
 * @property {string} edition  Frames of another edition are out of date.
 * @property {string} [answers]  The id of the request.
 * @property {Frame[]} frames
 * @property {"play" | "pause" | null} [order]
 * @property {string | null} [notice]
 * @property {number} [ahead]  Milliseconds of frames to keep in hand while playing.
 * @property {Scenery} [scenery]  Comes with each new edition.
 */

/**
 * @typedef {object} Scenery  See `ann/ui/stage/scenery.py`.
 * @property {string} html
 * @property {Record<string, any>} state
 * @property {Record<string, string>} colours
 * @property {Uint8Array} inks  Red, green and blue for each ink.
 * @property {number} furthest
 * @property {string} language
 * @property {string | null} address
 * @property {string | null} notice
 * @property {boolean} attention
 * @property {string} server
 */

/** @type {Record<number, any>} */
const BY_ITEM_SIZE = { 1: Uint8Array, 4: Float32Array, 8: Float64Array };

/** @param {Uint8Array} bytes @returns {any} */
export function unpack(bytes) {
  const { buffer } = new Uint8Array(bytes); // a copy, so that its arrays are aligned
  const headLength = new DataView(buffer).getUint32(0, true);
  const head = new TextDecoder().decode(new Uint8Array(buffer, 8, headLength));

  /** @param {any} Type @param {number} start @param {number[]} shape @returns {any} */
  function array(Type, start, [length, ...rest]) {
    if (!rest.length) return new Type(buffer, 8 + headLength + start, length);
    const rowBytes = rest.reduce((a, b) => a * b, Type.BYTES_PER_ELEMENT);
    return Array.from({ length }, (_, row) => array(Type, start + row * rowBytes, rest));
  }

  /** @param {any} value @returns {any} */
  function revive(value) {
    if (value === null || typeof value !== "object") return value;
    if (value.$) return array(BY_ITEM_SIZE[value.$[0]], value.$[1], value.$.slice(2));
    for (const key of Object.keys(value)) value[key] = revive(value[key]);
    return value;
  }

  return revive(JSON.parse(head));
}
