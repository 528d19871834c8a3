// Starts the game and lends it the browser. The other half is src/platform/web.rs.

import * as files from "./files.js";
import * as fonts from "./fonts.js";
import * as page from "./page.js";
import { Socket } from "./socket.js";

const TOKEN_KEY = `seedcade.token:${new URL(".", location.href).pathname}`;
const FETCH_TIMEOUT_MS = 10_000;

const socket = new Socket();
/** @type {Uint8Array[]} */
const notices = [];
const queues = [notices, socket.events];

/**
 * @param {object | string} notice
 * @param {Uint8Array} [bytes] They follow the line of JSON.
 */
function notify(notice, bytes = new Uint8Array()) {
  const line = new TextEncoder().encode(`${JSON.stringify(notice)}\n`);
  const whole = new Uint8Array(line.length + bytes.length);
  whole.set(line);
  whole.set(bytes, line.length);
  notices.push(whole);
}

/**
 * @param {number} start
 * @param {number} length
 */
function read(start, length) {
  return new Uint8Array(globalThis.wasm_memory.buffer, start, length).slice();
}

/**
 * @param {number} start
 * @param {number} length
 */
function readText(start, length) {
  return new TextDecoder().decode(read(start, length));
}

const imports = {
  now: () => performance.now(),
  /** @param {number} queue */
  peek: (queue) => queues[queue][0]?.length ?? 0,
  /** @type {(queue: number, start: number) => void} */
  take_into(queue, start) {
    new Uint8Array(globalThis.wasm_memory.buffer).set(queues[queue].shift() ?? [], start);
  },
  /** @type {(start: number, length: number) => void} */
  send_message: (start, length) => socket.send(read(start, length)),
  /** @type {(start: number, length: number) => void} */
  run_command(start, length) {
    const command = JSON.parse(readText(start, length));
    // Moving the focus fires events at once, and the game cannot be entered in the middle of a frame.
    queueMicrotask(() => run(command));
  },
  /** @type {(start: number, length: number) => number} */
  measure_text: (start, length) => fonts.measure(readText(start, length)),
  /** @type {(...numbers: number[]) => void} */
  draw_text(start, length, pixels, x, y, picture, width, height) {
    const rgba = fonts.draw(readText(start, length), { pixels, x, y, width, height });
    new Uint8Array(globalThis.wasm_memory.buffer).set(rgba, picture);
  },
};

/** @param {Command} command */
function run(command) {
  switch (command.kind) {
    case "connect":
      return socket.connect(command.value);
    case "disconnect":
      return socket.disconnect();
    case "fetch":
      return request(command.value.id, command.value.request);
    case "save_token":
      return withStorage((storage) => storage.setItem(TOKEN_KEY, command.value));
    case "copy":
      return page.copy(command.value);
    case "accept_files":
      return files.listen(command.value.limit, (bytes) => notify("file_opened", bytes));
    case "pick_file":
      return files.pick();
    case "describe":
      return page.describe(command.value);
  }
}

/**
 * @param {number} id
 * @param {GameRequest} request
 */
async function request(id, { method, path, token, body }) {
  const headers = new Headers();
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (body) headers.set("Content-Type", "application/json");
  try {
    const answer = await fetch(path, { method, headers, body, signal: AbortSignal.timeout(FETCH_TIMEOUT_MS) });
    notify({ fetched: { id, status: answer.status } }, new Uint8Array(await answer.arrayBuffer()));
  } catch {
    notify({ fetched: { id, status: null } });
  }
}

/**
 * Where storage is blocked, the player lasts as long as the page.
 * @template T
 * @param {(storage: Storage) => T} use
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

/** A hidden page gets no more frames, so it runs one now to tell the server. */
function releaseControls() {
  globalThis.wasm_exports.focus(false);
  globalThis.wasm_exports.frame();
}

async function start() {
  // gl.js gets this same context. The shader smooths its own edges, so multisampling would be waste.
  if (!page.canvas.getContext("webgl", { alpha: false, antialias: false, depth: false })) {
    throw new Error("This browser has WebGL turned off.");
  }
  const download = await fetch("seedcade.wasm");
  if (!download.ok) throw new Error(`The server answered ${download.status} when asked for the game.`);
  const allImports = { ...globalThis.importObject, seedcade: imports };
  const { instance } = await WebAssembly.instantiate(await download.arrayBuffer(), allImports);
  globalThis.wasm_exports = /** @type {GameExports & WebAssembly.Exports} */ (instance.exports);
  globalThis.wasm_memory = globalThis.wasm_exports.memory;

  const token = withStorage((storage) => storage.getItem(TOKEN_KEY));
  notify({ launched: { link: location.href, token, touch: matchMedia("(pointer: coarse)").matches } });
  notify({ resized: page.insets() });
  globalThis.wasm_exports.main();

  page.listen((event) => notify({ page: event }));
  addEventListener("resize", () => notify({ resized: page.insets() }));
  addEventListener("storage", ({ key, newValue }) => key === TOKEN_KEY && notify({ token_changed: newValue }));
  addEventListener("blur", releaseControls);
  document.addEventListener("visibilitychange", releaseControls);
  page.canvas.addEventListener("blur", () => globalThis.wasm_exports.focus(false));
  page.canvas.addEventListener("webglcontextlost", () => page.fail("The graphics were reset. Reload to go on."));
  addEventListener("error", ({ error }) => {
    if (error instanceof WebAssembly.RuntimeError) page.fail("Seedcade has crashed. Reload to go on.");
  });
}

start().catch((error) => page.fail(`Seedcade cannot start. ${error.message}`));
