// The game's one WebSocket. Each event is queued as a tag byte and then the message, if any.

const OPENED = 0;
const RECEIVED = 1;
const CLOSED = 2;

// A hidden tab gets messages but no frames. With more than this many waiting, which is about three
// minutes of a busy match, the game reconnects instead of catching up.
const QUEUE_LIMIT = 4096;
const BACKLOG_LIMIT_BYTES = 64 * 1024;
/** The server closes a socket that says no hello in time, so one that the game has not taken is given up first. */
const LONGEST_AHEAD_MS = 5000;

export class Socket {
  /** @type {Uint8Array[]} */
  events = [];
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {WebSocket | null} */
  #ahead = null;
  #mayOpen;
  #hasOpened;
  #hasEvent;

  /**
   * @param {() => Promise<boolean>} mayOpen It is asked before the game hears that a socket has opened.
   * @param {() => void} hasOpened It is called once that event is queued.
   * @param {() => void} hasEvent It is called for each event that is queued.
   */
  constructor(mayOpen, hasOpened, hasEvent) {
    this.#mayOpen = mayOpen;
    this.#hasOpened = hasOpened;
    this.#hasEvent = hasEvent;
  }

  /**
   * Starts the connection that the game is about to ask for.
   * @param {string} url
   */
  connectAhead(url) {
    this.#ahead = new WebSocket(url);
    setTimeout(() => this.#ahead?.close(), LONGEST_AHEAD_MS);
  }

  /** @param {string} url */
  connect(url) {
    this.disconnect();
    const socket = this.#ahead?.url === url && this.#ahead.readyState <= WebSocket.OPEN ? this.#ahead : new WebSocket(url);
    if (socket === this.#ahead) this.#ahead = null;
    socket.binaryType = "arraybuffer";
    const announce = async () => {
      if (!(await this.#mayOpen())) socket.close();
      if (socket.readyState !== WebSocket.OPEN) return;
      this.#queue(Uint8Array.of(OPENED));
      this.#hasOpened();
    };
    if (socket.readyState === WebSocket.OPEN) announce();
    socket.onopen = announce;
    socket.onclose = () => this.#queue(Uint8Array.of(CLOSED));
    socket.onmessage = ({ data }) => this.#receive(new Uint8Array(data));
    this.#socket = socket;
  }

  /** Closes the socket and drops its waiting events. */
  disconnect() {
    this.events.length = 0;
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
      this.#socket.close();
      this.#socket = null;
    }
  }

  /** @param {BufferSource} message */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    if (this.#socket.bufferedAmount > BACKLOG_LIMIT_BYTES) this.#overflow();
    else this.#socket.send(message);
  }

  /** @param {Uint8Array} message */
  #receive(message) {
    if (this.events.length >= QUEUE_LIMIT) {
      this.#overflow();
      return;
    }
    const event = new Uint8Array(1 + message.length);
    event[0] = RECEIVED;
    event.set(message, 1);
    this.#queue(event);
  }

  /** @param {Uint8Array} event */
  #queue(event) {
    this.events.push(event);
    this.#hasEvent();
  }

  #overflow() {
    this.disconnect();
    this.#queue(Uint8Array.of(CLOSED));
  }
}
