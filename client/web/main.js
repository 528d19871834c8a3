// Starts the game, and supplies the functions that its wasm module imports. The other half is src/platform/web/.

import * as controllers from "./controllers.js";
import * as files from "./files.js";
import * as fonts from "./fonts.js";
import * as page from "./page.js";
import * as screen from "./screen.js";
import { Socket } from "./socket.js";
import * as sound from "./sound.js";

const TOKEN_KEY = `seedcade.token:${new URL(".", location.href).pathname}`;
const STORAGE_KEYS = ["settings", "bests", "couch", "room", "offline", "notes"];
const FETCH_TIMEOUT_MS = 10_000;

const socket = new Socket();
/** @type {Uint8Array[]} */
const messages = [];
const queues = [messages, socket.events];

/**
 * @param {object | string} message
 * @param {Uint8Array} [bytes] Any bytes to send after the line of JSON.
 */
function notify(message, bytes = new Uint8Array()) {
  const line = new TextEncoder().encode(`${JSON.stringify(message)}\n`);
  const whole = new Uint8Array(line.length + bytes.length);
  whole.set(line);
  whole.set(bytes, line.length);
  messages.push(whole);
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
    // Commands wait until the frame is over, because moving the focus fires events that would re-enter the game.
    queueMicrotask(() => run(command));
  },
  /** @type {(start: number, length: number) => number} */
  measure_text: (start, length) => fonts.measure(readText(start, length)),
  /** @type {(...numbers: number[]) => void} */
  draw_text(start, length, pixels, x, y, picture, width, height) {
    const rgba = fonts.draw(readText(start, length), { pixels, x, y, width, height });
    new Uint8Array(globalThis.wasm_memory.buffer).set(rgba, picture);
  },
  /** @type {(...numbers: number[]) => boolean} */
  store_text: (key, keyLength, text, length) =>
    withStorage((storage) => storage.setItem(readText(key, keyLength), readText(text, length))) !== null,
  /** @type {(start: number, length: number, rate: number) => number} */
  load_sound: (start, length, rate) => sound.load(new Float32Array(globalThis.wasm_memory.buffer, start, length), rate),
  /** @type {(start: number, most: number) => number} */
  read_pads(start, most) {
    const pads = controllers.readPads().slice(0, most);
    new Float32Array(globalThis.wasm_memory.buffer, start, 4 * most).set(pads.flat());
    if (pads.some(([, buttons]) => buttons)) queueMicrotask(sound.updateOutput);
    return pads.length;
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
    case "set_fullscreen":
      return screen.setFullscreen(command.value);
    case "want_sound":
      return sound.setWanted(command.value);
    case "play":
      return sound.play(command.value.sound, command.value.voice);
    case "set_music":
      return sound.setMusic(command.value);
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
 * Runs `use`, or returns null where storage is blocked. The player then lasts only as long as the page.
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

/**
 * Releases every key, because a page that has lost the focus gets no keyup events.
 * A hidden page gets no more frames either, so one is run now to tell the server.
 */
function releaseControls() {
  globalThis.wasm_exports.focus(false);
  globalThis.wasm_exports.focus(document.hasFocus() && !document.hidden);
  if (document.hidden) globalThis.wasm_exports.frame();
}

function reportStored() {
  for (const key of STORAGE_KEYS) {
    notify({ stored: { key, text: withStorage((storage) => storage.getItem(`seedcade.${key}`)) } });
  }
}

async function start() {
  // gl.js will get this same context. The shader smooths its own edges, so multisampling would be wasted.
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
  const touch = matchMedia("(pointer: coarse)").matches;
  const motion = matchMedia("(prefers-reduced-motion)").matches ? "reduced" : "full";
  notify({ launched: { link: location.href, token, touch, motion } });
  reportStored();
  screen.listen(
    (insets) => notify({ resized: insets }),
    (fills) => notify({ fullscreen: fills }),
  );
  sound.listen((isAllowed) => notify({ sound_allowed: isAllowed }));
  globalThis.wasm_exports.main();

  page.listen((event) => notify({ page: event }));
  controllers.listenToKeys((characters) => notify({ keymap: characters }));
  addEventListener("storage", reportStored);
  addEventListener("storage", ({ key, newValue }) => key === TOKEN_KEY && notify({ token_changed: newValue }));
  addEventListener("blur", releaseControls);
  addEventListener("focus", () => globalThis.wasm_exports.focus(!document.hidden));
  document.addEventListener("visibilitychange", releaseControls);
  page.canvas.addEventListener("blur", releaseControls);
  page.canvas.addEventListener("webglcontextlost", () => page.fail("The graphics were reset. Reload to go on."));
  addEventListener("error", ({ error }) => {
    if (error instanceof WebAssembly.RuntimeError) page.fail("Seedcade has crashed. Reload to go on.");
  });
}

start().catch((error) => page.fail(`Seedcade cannot start. ${error.message}`));
