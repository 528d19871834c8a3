// Follows the server's event feed.
//
// A browser opens at most six HTTP/1.1 connections to a server, so six streams would block every other request, the
// game's too. The visible pages of one browser therefore share one stream. One of them holds it, and tells the others
// what it hears. They choose it by messages, because Web Locks are missing on plain HTTP.

/** @typedef {{ id: string, type: string, game?: string }} FeedEvent */
/**
 * @typedef {{ holder: number, after: string, event?: FeedEvent }} Report
 * The holder has heard everything up to the cursor `after`, and then `event`.
 */
/**
 * @typedef {object} Listener
 * @property {(event?: FeedEvent) => void} changed It gets no event if some may have been missed.
 * @property {() => void} lost The stream has ended, or was refused. Nothing more is heard until {@link listen} is called.
 */

const REPORT_EVERY_MS = 2000;
/** A holder that is silent for this long has crashed or is frozen. */
const LONGEST_SILENCE_MS = 6000;
/** Pages wait for a random part of this time before they take the stream, so that they seldom do so together. */
const TAKEOVER_MS = 300;
/** A page that cannot share holds a stream only for this long, and then leaves the connection to others for a while. */
const TURN_MS = 500;
const BETWEEN_TURNS_MS = 10_000;

const ownNumber = Math.random();
/** @type {BroadcastChannel | null} */
let channel = null;
/** @type {Listener | null} */
let listener = null;
/** @type {EventSource | null} */
let stream = null;
let cursor = "";
let timer = 0;

/**
 * @param {string} after The cursor at which the page was drawn.
 * @param {Listener} newListener
 */
export function listen(after, newListener) {
  if (listener) return;
  [cursor, listener, channel] = [after, newListener, openChannel()];
  channel?.addEventListener("message", ({ data }) => hearOtherPage(data));
  channel?.postMessage(null);
  holdAfter(TAKEOVER_MS / 3);
}

export function stop() {
  if (stream) channel?.postMessage(null);
  channel?.close();
  [listener, channel] = [null, null];
  release();
}

/** A sandboxed frame has an origin of its own, and a browser that blocks other sites' storage may refuse a channel. */
function openChannel() {
  try {
    return origin === "null" ? null : new BroadcastChannel(`seedcade.feed:${document.baseURI}`);
  } catch {
    return null;
  }
}

/** @param {Report | null} report `null` asks whether any page holds the stream. */
function hearOtherPage(report) {
  if (!report) return stream ? tellOthers() : holdAfter(TAKEOVER_MS / 3);
  // Of two holders, the one with the higher number gives way.
  if (stream && ownNumber < report.holder) return tellOthers();
  holdAfter(LONGEST_SILENCE_MS);
  // This page was drawn at another point in the feed, so it may have missed what the holder has already heard.
  if (report.after !== cursor) listener?.changed();
  if (report.event) listener?.changed(report.event);
  cursor = report.event?.id ?? report.after;
}

/** @param {number} milliseconds */
function holdAfter(milliseconds) {
  release();
  timer = setTimeout(hold, milliseconds + Math.random() * TAKEOVER_MS);
}

function hold() {
  // On a members-only server, another site's frame gets no cookie, so its address has a read key.
  const key = new URLSearchParams(location.search).get("key");
  stream = new EventSource(`api/v1/events?${new URLSearchParams({ after: cursor, ...(key && { key }) })}`);
  stream.addEventListener("message", ({ data }) => {
    /** @type {FeedEvent} */
    const event = JSON.parse(data);
    tellOthers(event);
    cursor = event.id;
    listener?.changed(event);
  });
  // The browser would reconnect after a restart, but never after a refusal, such as that of an expired cursor.
  stream.addEventListener("error", () => {
    const last = listener;
    stop();
    last?.lost();
  });
  if (channel) {
    tellOthers();
    timer = setInterval(tellOthers, REPORT_EVERY_MS);
  } else {
    stream.addEventListener("open", () => (timer = setTimeout(holdAfter, TURN_MS, BETWEEN_TURNS_MS)));
  }
}

function release() {
  // This clears an interval too.
  clearTimeout(timer);
  stream?.close();
  stream = null;
}

/** @param {FeedEvent} [event] */
function tellOthers(event) {
  channel?.postMessage({ holder: ownNumber, after: cursor, event });
}
