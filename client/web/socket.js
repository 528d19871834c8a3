// The game's one WebSocket. Each event is queued as a tag byte and then the message, if any.

const OPENED = 0;
const RECEIVED = 1;
const CLOSED = 2;

// A hidden tab gets messages but no frames. With more than this many waiting, which is about three
// minutes of a busy match, the game reconnects instead of catching up.
const QUEUE_LIMIT = 4096;
const BACKLOG_LIMIT_BYTES = 64 * 1024;

export class Socket {
  /** @type {Uint8Array[]} */
  events = [];
  /** @type {WebSocket | null} */
  #socket = null;
  #mayOpen;

  /** @param {() => Promise<boolean>} mayOpen It is asked before the game hears that a socket has opened. */
  constructor(mayOpen) {
    this.#mayOpen = mayOpen;
  }

  /** @param {string} url */
  connect(url) {
    this.disconnect();
    const socket = new WebSocket(url);
    socket.binaryType = "arraybuffer";
    socket.onopen = async () => {
      if (!(await this.#mayOpen())) socket.close();
      if (socket.readyState === WebSocket.OPEN) this.events.push(Uint8Array.of(OPENED));
    };
    socket.onclose = () => this.events.push(Uint8Array.of(CLOSED));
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
    this.events.push(event);
  }

  #overflow() {
    this.disconnect();
    this.events.push(Uint8Array.of(CLOSED));
  }
}
