// Reads the binary messages on a page's socket. For each input it records the tick that the page asked for, and the tick
// on which the server applied it. docs/protocol.md describes the bytes.

const HOLD = 12;
const BATCH = 6;
const CHECKED_BATCH = 7;
const EARLY_BATCH = 19;
const MORE_BIT = 128;
const LONG_GAP = 15;
const HOLD_BIT = 8;
const PROBE = HOLD + 1;

/** @typedef {{ tick: number, controls: number }} Change */

/**
 * Follows the page's first socket, which must be in the match from its start.
 * @param {import("playwright-core").Page} page
 * @param {number} seat
 */
export function logInputs(page, seat) {
  /** @type {{ sent: Change[], applied: Change[] }} */
  const changes = { sent: [], applied: [] };
  let stamp = 0;
  let confirmed = 0;

  /** @param {Reader} frame */
  function sent(frame) {
    const kind = frame.unsigned();
    if (kind === HOLD || kind === PROBE) stamp += frame.signed();
    if (kind === HOLD) changes.sent.push({ tick: stamp, controls: frame.unsigned() });
  }

  /** @param {Reader} frame */
  function received(frame) {
    const kind = frame.unsigned();
    if (![BATCH, CHECKED_BATCH, EARLY_BATCH].includes(kind)) return;
    let tick = confirmed;
    confirmed += frame.unsigned();
    const log = new Reader(frame.take(frame.unsigned()));
    if (kind === EARLY_BATCH) log.take(log.bytes.findIndex((press) => !(press & MORE_BIT)) + 1);
    while (log.bytes.length > 0) {
      const [head] = log.take(1);
      tick += (head >> 4) + (head >> 4 === LONG_GAP ? log.unsigned() : 0);
      // Any other entry means that a player came or went, which happens only after the measurement.
      if (!(head & HOLD_BIT)) return;
      const controls = log.unsigned();
      if (head % HOLD_BIT === seat) changes.applied.push({ tick, controls });
    }
  }

  page.once("websocket", (socket) => {
    socket.on("framesent", ({ payload }) => sent(new Reader(Buffer.from(payload))));
    socket.on("framereceived", ({ payload }) => received(new Reader(Buffer.from(payload))));
  });
  return changes;
}

class Reader {
  /** @param {Buffer} bytes */
  constructor(bytes) {
    this.bytes = bytes;
  }

  /** @param {number} length */
  take(length) {
    const taken = this.bytes.subarray(0, length);
    this.bytes = this.bytes.subarray(length);
    return taken;
  }

  /** Reads a number that is either one byte, or a marker byte followed by two or four more. */
  unsigned() {
    const [first] = this.take(1);
    if (first < 251) return first;
    return first === 251 ? this.take(2).readUInt16LE() : this.take(4).readUInt32LE();
  }

  signed() {
    const zigzag = this.unsigned();
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }
}
