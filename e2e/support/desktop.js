// A virtual screen with a window manager, a mouse, a keyboard and a clipboard.

import { run, start } from "./programs.js";
import { temporaryFolder } from "./scope.js";
import { until } from "./until.js";

/**
 * @param {import("./scope.js").Scope} scope
 * @param {{ width: number, height: number }} size
 */
export async function startDesktop(scope, { width, height }) {
  const screen = start(scope, "Xvfb", ["-displayfd", "1", "-screen", "0", `${width}x${height}x24`, "-nolisten", "tcp", "-noreset"]);
  const [, display] = await screen.prints("stdout", /^(\d+)\n/);
  // The programs must not touch the developer's own home folder. LP_NUM_THREADS keeps software drawing to one thread.
  const env = { PATH: process.env.PATH, HOME: await temporaryFolder(scope), DISPLAY: `:${display}`, LP_NUM_THREADS: "0" };
  await start(scope, "openbox", ["--startup", "echo ready"], { env }).prints("stdout", /ready/);
  const options = { env, timeout: 60_000 };

  /** @param {(string | number)[]} words */
  const xdotool = async (...words) => (await run("xdotool", words.map(String), options)).stdout;
  /** @param {string} name */
  const readSelection = (name) => run("xclip", ["-out", "-selection", name], options).then(({ stdout }) => stdout, () => "");

  return {
    env,
    xdotool,
    /** The text on the clipboard, as another program gets it. */
    clipboard: () => readSelection("clipboard"),
    selectedText: () => readSelection("primary"),
    /**
     * Waits for a window with this in its title to be shown, and gives its id.
     * @param {string} title
     */
    async findWindow(title) {
      // The search fails while there is no such window. Its own --sync gives up if any window closes meanwhile.
      const search = () => xdotool("search", "--onlyvisible", "--name", title).catch(() => "");
      return (await until(`the window ${title}`, search)).split("\n")[0];
    },
    /** @param {string} id */
    async windowSize(id) {
      const [, width, height] = /(\d+)x(\d+)/.exec(await xdotool("getwindowgeometry", id)) ?? [];
      return { width: Number(width), height: Number(height) };
    },
  };
}
