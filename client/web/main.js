// Starts the game, and supplies the functions that its wasm module imports. The other half is src/platform/web/.

import * as controllers from "./controllers.js";
import { game } from "./download.js";
import * as files from "./files.js";
import * as fonts from "./fonts.js";
import * as installation from "./installation.js";
import * as navigation from "./navigation.js";
import * as pacing from "./pacing.js";
import * as page from "./page.js";
import { reloadUnlessLooping } from "./reload.js";
import * as screen from "./screen.js";
import * as sharing from "./sharing.js";
import { Socket } from "./socket.js";
import * as sound from "./sound.js";
import { withStorage } from "./storage.js";
import * as token from "./token.js";
import * as wakeLock from "./wake-lock.js";

const ARCADE_NAME = document.title;
const STORAGE_KEYS = ["settings", "bests", "couch", "room", "offline", "notes"];
const FETCH_TIMEOUT_MS = 10_000;
/** A browser needs a moment to restart its graphics before it can give out a new context. */
const GRAPHICS_RESTART_MS = 1000;

/** @type {ReturnType<typeof installation.compareWithServer>[]} The check of the version that went with a connection made ahead. */
const earlyChecks = [];
// A frame runs as soon as the socket opens, so that the game's hello travels while the browser draws.
const socket = new Socket(isCurrentVersion, runFrame, pacing.askForFrame);
/** @type {Uint8Array[]} */
const messages = [];
const queues = [messages, socket.events];
/** Another tab may store an offline match every second, so a hidden tab notes only the names until its next frame. */
const unreportedKeys = new Set(STORAGE_KEYS);
const decoder = new TextDecoder();
let hasStopped = false;
let isInRoom = false;

/** Runs one of the game's frames now, without waiting for the browser's next. */
function runFrame() {
  globalThis.wasm_exports.frame();
}

/** Reloads the page if the server has a newer version of it. */
async function isCurrentVersion() {
  const version = await (earlyChecks.pop() ?? installation.compareWithServer(isInRoom));
  if (version === "outdated") {
    stop(`${ARCADE_NAME} has been updated.`);
    reloadUnlessLooping();
  }
  return version === "current";
}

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
  pacing.askForFrame();
}

/** @param {PageEvent} event */
function report(event) {
  notify({ page: event });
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
  return decoder.decode(read(start, length));
}

const imports = {
  now: () => performance.now(),
  /** @param {number} queue */
  peek(queue) {
    reportStored();
    return queues[queue][0]?.length ?? 0;
  },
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
    withStorage("localStorage", (storage) => storage.setItem(readText(key, keyLength), readText(text, length))) !== null,
  /** @type {(start: number, length: number, rate: number) => number} */
  load_sound: (start, length, rate) => sound.load(new Float32Array(globalThis.wasm_memory.buffer, start, length), rate),
  /** @type {(start: number, most: number) => number} */
  read_pads(start, most) {
    const pads = controllers.readPads().slice(0, most);
    new Float32Array(globalThis.wasm_memory.buffer, start, 6 * most).set(pads.flat());
    if (pads.some(([, buttons]) => buttons)) queueMicrotask(sound.updateOutput);
    return pads.length;
  },
};

/** @param {Command} command */
function run(command) {
  if (hasStopped) return;
  switch (command.kind) {
    case "refuse_to_start":
      return stop(`${ARCADE_NAME} cannot start: ${command.value}`);
    case "connect":
      return socket.connect(command.value);
    case "disconnect":
      return socket.disconnect();
    case "fetch":
      return request(command.value.id, command.value.request);
    case "save_token":
      return token.save(command.value);
    case "copy":
      return sharing.copy(command.value, report);
    case "share":
      return sharing.share(command.value, report);
    case "open_page":
      return isInRoom ? open(command.value, "_blank", "noopener") : location.assign(command.value);
    case "save_file":
      return files.save(command.value);
    case "accept_files":
      return files.listen(command.value.limit, (bytes) => notify("file_opened", bytes));
    case "pick_file":
      return files.pick();
    case "describe":
      isInRoom = command.value.is_in_room;
      wakeLock.setWanted(command.value.is_in_room);
      navigation.follow(command.value);
      return page.describe(command.value);
    case "show_controls":
      return page.showControls(command.value);
    case "set_fullscreen":
      return screen.setFullscreen(command.value);
    case "set_resting":
      return pacing.setResting(command.value);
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
 * Releases every key, because a page that has lost the focus gets no keyup events.
 * A hidden page gets no more frames either, so one is run now to tell the server.
 */
function releaseControls() {
  globalThis.wasm_exports.focus(false);
  globalThis.wasm_exports.focus(document.hasFocus() && !document.hidden);
  if (document.hidden) runFrame();
}

function reportStored() {
  for (const key of unreportedKeys) {
    notify({ stored: { key, text: withStorage("localStorage", (storage) => storage.getItem(`seedcade.${key}`)) } });
  }
  unreportedKeys.clear();
}

/**
 * Runs a frame inside each event that can press a button. WebKit lets a page copy, share, open a file or fill the screen
 * only during such an event, and the next animation frame would be too late.
 */
function runFramesInGestures() {
  // These listeners are on the window, so the game has been given the event by the time that they run.
  addEventListener("mouseup", runFrame);
  addEventListener("touchend", runFrame);
  addEventListener("keydown", ({ key, repeat }) => ["Enter", " "].includes(key) && !repeat && runFrame());
  addEventListener("click", ({ target }) => target instanceof HTMLButtonElement && runFrame());
}

/**
 * Ends the game for good, and says why.
 * @param {string} message
 */
function stop(message) {
  if (hasStopped) return;
  hasStopped = true;
  // gl.js cannot be told to stop calling the game, so it is given functions that do nothing.
  globalThis.wasm_exports = new Proxy(/** @type {GameExports} */ ({}), { get: () => () => {} });
  socket.disconnect();
  sound.setWanted(false);
  wakeLock.setWanted(false);
  page.fail(message);
}

/** miniquad cannot make its textures and shaders a second time, so only a reload brings the picture back. */
function recoverGraphics() {
  try {
    // This last frame lets the game pause and save, as it does when the player turns to another window.
    globalThis.wasm_exports.focus(false);
    runFrame();
  } finally {
    stop("The graphics were reset.");
    setTimeout(reloadUnlessLooping, GRAPHICS_RESTART_MS);
  }
}

function openGraphics() {
  // gl.js will get this same context. The shader smooths its own edges, so multisampling would be wasted.
  const context = page.canvas.getContext("webgl", { alpha: false, antialias: false, depth: false });
  if (!context) throw new Error("This browser has WebGL turned off.");
  // gl.js raises an alert if this extension is missing, although the game never uses it.
  const getExtension = context.getExtension.bind(context);
  Object.assign(context, { getExtension: (/** @type {string} */ name) => (name === "WEBGL_depth_texture" ? {} : getExtension(name)) });
  page.canvas.addEventListener("webglcontextlost", recoverGraphics);
}

async function start() {
  page.retry.addEventListener("click", (event) => {
    // Following the link would lose the screen that the history entry remembers.
    event.preventDefault();
    location.reload();
  });
  const link = navigation.launchLink();
  // A player who is on their way into a room is spared the round trips of connecting.
  if (token.stored() && new URL(link).searchParams.has("room")) {
    socket.connectAhead(new URL("ws", link).href.replace(/^http/, "ws"));
    earlyChecks.push(installation.compareWithServer(false));
  }
  openGraphics();
  const [wasm, savedToken] = await Promise.all([game, token.load()]);
  const instance = await WebAssembly.instantiate(wasm, { ...globalThis.importObject, seedcade: imports });
  if (hasStopped) return;
  globalThis.wasm_exports = /** @type {GameExports & WebAssembly.Exports} */ (instance.exports);
  globalThis.wasm_memory = globalThis.wasm_exports.memory;

  const touch = matchMedia("(pointer: coarse)").matches;
  const motion = matchMedia("(prefers-reduced-motion)").matches ? "reduced" : "full";
  // Another tab may have got a player during the download.
  const newestToken = token.stored() || savedToken;
  // A laptop's share sheet is less use than its clipboard.
  notify({ launched: { link, token: newestToken, touch, can_share: touch && "share" in navigator, motion } });
  screen.listen(
    (insets) => notify({ resized: insets }),
    (fills) => notify({ fullscreen: fills }),
  );
  sound.listen((isAllowed) => notify({ sound_allowed: isAllowed }));
  globalThis.wasm_exports.main();

  page.listen(report);
  navigation.listen(() => {
    report("back");
    runFrame();
  });
  runFramesInGestures();
  pacing.listen();
  controllers.listenToKeys((characters) => notify({ keymap: characters }));
  addEventListener("storage", () => STORAGE_KEYS.forEach((key) => unreportedKeys.add(key)));
  token.listen((changed) => notify({ token_changed: changed }));
  addEventListener("blur", releaseControls);
  addEventListener("focus", () => globalThis.wasm_exports.focus(!document.hidden));
  document.addEventListener("visibilitychange", releaseControls);
  page.canvas.addEventListener("blur", releaseControls);
  addEventListener("error", ({ error }) => error instanceof WebAssembly.RuntimeError && stop(`${ARCADE_NAME} has crashed.`));
  installation.offer();
}

start().catch((error) => stop(`${ARCADE_NAME} cannot start. ${error.message}`));
