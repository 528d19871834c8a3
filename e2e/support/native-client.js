// Runs the native client in a real window, on a virtual screen.

import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";

import { startProxy } from "./delay-proxy.js";
import { SEASONED_NOTES } from "./notes.js";
import { run, setting, start } from "./programs.js";
import { temporaryFolder } from "./scope.js";
import { until } from "./until.js";

/** X display number N listens on this TCP port plus N. */
const FIRST_X_PORT = 6000;
/** Mesa waits for the screen twice in each frame: to ask for its size, and to hand over the picture. */
const ANSWERS_PER_FRAME = 2;

/**
 * @param {import("./scope.js").Scope} scope
 * @param {string[]} args
 * @param {Record<string, string>} [variables]
 * @param {string} [layout] The keyboard layout, if it is not US.
 */
export async function openNativeClient(scope, args, variables, layout) {
  const screen = start(scope, "Xvfb", ["-displayfd", "1", "-screen", "0", "640x360x24", "-nolisten", "tcp", "-noreset"]);
  const [, display] = await screen.prints("stdout", /^(\d+)\n/);
  // The client saves its token in its home folder, which must not be the developer's.
  const home = await temporaryFolder(scope);
  const data = join(home, ".local/share/seedcade");
  await mkdir(data, { recursive: true });
  await writeFile(join(data, "notes.json"), SEASONED_NOTES);
  // LP_NUM_THREADS keeps software drawing to one thread.
  const env = { PATH: process.env.PATH, HOME: home, DISPLAY: `:${display}`, LP_NUM_THREADS: "0", ...variables };
  if (layout) await run("setxkbmap", [layout], { env });
  // A virtual screen has no refresh rate, so the client would use a whole core. Each frame waits for the screen,
  // so a slow link to the screen limits the client to at most 20 frames a second.
  const { port, countAnswers } = await startProxy(scope, `/tmp/.X11-unix/X${display}`, { delayMs: 12.5, jitterMs: 0, seed: 0 });
  // Linux gives each detached program its own share of the CPU. Chromium is detached, so the client must be too.
  // It still cannot outlive the tests, because it exits when its screen goes.
  const DISPLAY = `127.0.0.1:${port - FIRST_X_PORT}`;
  const client = start(scope, setting("SEEDCADE_CLIENT"), args, { env: { ...env, DISPLAY }, detached: true });
  /** @param {string[]} words */
  const xdotool = (...words) => run("xdotool", words, { env, timeout: 60_000 });

  await client.prints("stdout", /\n/);
  // With no window manager, nothing else fits the window to the screen or gives it the keys.
  const fit = ["windowmove", "0", "0", "windowsize", "640", "360", "windowfocus", "--sync"];
  await xdotool("search", "--sync", "--onlyvisible", "--name", "Seedcade", ...fit);

  /** @param {number} frames */
  function waitFrames(frames) {
    const end = countAnswers() + ANSWERS_PER_FRAME * frames;
    return until(`${frames} frames of the native client`, () => countAnswers() >= end);
  }

  return {
    xdotool,
    waitFrames,
    output: client.output,
    /**
     * Waits for a status line.
     * @param {RegExp} pattern
     */
    says: (pattern) => client.prints("stdout", new RegExp(pattern, "m")),
  };
}
