// Reads a page's bincode frames: the tick that it stamped on each input, and the tick that the server
// applied it on. This follows shared/src/protocol/messages.rs and shared/src/log.rs.

const HOLD = 12;
const BATCH = 6;
const CHECKED_BATCH = 7;
const LONG_GAP = 15;
const HOLD_BIT = 8;
const PROBE = HOLD + 1;

/** @typedef {{ tick: number, controls: number }} Change */

/**
 * Follows the page's first socket, which must be in the match from its start.
 * @param {import("playwright-core").Page} page
 * @param {number} seat
 */
export function wiretap(page, seat) {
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
    if (kind !== BATCH && kind !== CHECKED_BATCH) return;
    let tick = confirmed;
    confirmed += frame.unsigned();
    const log = new Reader(frame.take(frame.unsigned()));
    while (log.bytes.length > 0) {
      const [head] = log.take(1);
      tick += (head >> 4) + (head >> 4 === LONG_GAP ? log.unsigned() : 0);
      // Only comings and goings are not holds, and those end the stretch that is measured.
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

  /** One byte, or a marker and then two or four. */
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
