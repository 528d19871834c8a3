// The native client in a real window, on a virtual screen.

import { run, setting, start } from "./programs.js";
import { startProxy } from "./proxy.js";
import { temporaryFolder } from "./scope.js";

/** X display number N listens on this TCP port plus N. */
const FIRST_X_PORT = 6000;

/**
 * @param {import("./scope.js").Scope} scope
 * @param {string[]} args
 * @param {Record<string, string>} [variables]
 * @param {string} [layout] The keyboard's, if it is not US.
 */
export async function openNativeClient(scope, args, variables, layout) {
  const screen = start(scope, "Xvfb", ["-displayfd", "1", "-screen", "0", "640x360x24", "-nolisten", "tcp", "-noreset"]);
  const [, display] = await screen.prints("stdout", /^(\d+)\n/);
  // A home of its own keeps the token out of the developer's.
  const home = await temporaryFolder(scope);
  // LP_NUM_THREADS keeps software drawing to one thread.
  const env = { PATH: process.env.PATH, HOME: home, DISPLAY: `:${display}`, LP_NUM_THREADS: "0", ...variables };
  if (layout) await run("setxkbmap", [layout], { env });
  // A virtual screen has no refresh rate, so the client would use a whole core. Each frame waits for an answer from the
  // screen, so a slow link to the screen limits the frame rate.
  const { port } = await startProxy(scope, `/tmp/.X11-unix/X${display}`, { delayMs: 20, jitterMs: 0, seed: 0 });
  const client = start(scope, setting("SEEDCADE_CLIENT"), args, { env: { ...env, DISPLAY: `127.0.0.1:${port - FIRST_X_PORT}` } });
  /** @param {string[]} words */
  const xdotool = (...words) => run("xdotool", words, { env, timeout: 60_000 });

  await client.prints("stdout", /\n/);
  // With no window manager, nothing else fits the window to the screen or gives it the keys.
  const fit = ["windowmove", "0", "0", "windowsize", "640", "360", "windowfocus", "--sync"];
  await xdotool("search", "--sync", "--onlyvisible", "--name", "Seedcade", ...fit);

  return {
    xdotool,
    output: client.output,
    /**
     * Waits for a status line.
     * @param {RegExp} pattern
     */
    says: (pattern) => client.prints("stdout", new RegExp(pattern, "m")),
  };
}
