// Runs the game in WebKitGTK, with a real mouse, keyboard, clipboard and file dialog.
//
// WebDriver is not used, because a browser under it never shows its file dialog. Instead a proxy adds a script to the page,
// which keeps sending what the page offers to screen readers.

import { startDesktop } from "./desktop.js";
import { setting, start } from "./programs.js";
import { startRewritingProxy } from "./rewriting-proxy.js";
import { until } from "./until.js";

/**
 * @typedef {object} Report
 * @property {string} status
 * @property {boolean} isSecure
 * @property {number} copies How many times a button has begun to say "Copied", which it says only briefly.
 * @property {number} height The page's height, which is the window's without its toolbar.
 * @property {{ label: string, x: number, y: number, isCurrent: boolean }[]} buttons Those that take a press now.
 */

/** Runs in the page. */
function keepReporting() {
  // Frames are drawn in software, so they are spaced out.
  const FRAME_MS = 100;
  Object.assign(window, {
    requestAnimationFrame: (/** @type {() => void} */ frame) => setTimeout(frame, FRAME_MS),
    cancelAnimationFrame: clearTimeout.bind(window),
  });
  let [copies, saysCopied] = [0, false];
  new MutationObserver(() => {
    const before = saysCopied;
    saysCopied = [...document.querySelectorAll("#buttons button")].some((button) => button.textContent === "Copied");
    if (saysCopied && !before) copies++;
  }).observe(document, { subtree: true, childList: true });
  async function report() {
    const buttons = [...document.querySelectorAll("#buttons button:enabled:not([data-guarded])")].map((button) => {
      const { x, y, width, height } = button.getBoundingClientRect();
      return { label: button.textContent, x: x + width / 2, y: y + height / 2, isCurrent: button.ariaCurrent === "true" };
    });
    const status = document.getElementById("status")?.textContent;
    const body = JSON.stringify({ status, isSecure: isSecureContext, copies, height: innerHeight, buttons });
    await fetch("/report", { method: "POST", body });
    setTimeout(report, FRAME_MS);
  }
  report();
}

/**
 * @param {import("./scope.js").Scope} scope
 * @param {{ port: number }} server
 * @param {string} url Whatever host it names, the proxy leads to `server`.
 */
export async function openWebKit(scope, server, url) {
  /** @type {Report} */
  let page = { status: "", isSecure: false, copies: 0, height: 0, buttons: [] };
  const proxy = await startRewritingProxy(scope, server);
  proxy.rewriteText = (text) => text.replace("</title>", '</title><script src="/report.js"></script>');
  proxy.answer = (path, body) => {
    if (path === "/report.js") return `(${keepReporting})()`;
    if (path !== "/report") return undefined;
    page = JSON.parse(body);
    return "";
  };
  const desktop = await startDesktop(scope, { width: 900, height: 640 });
  const env = { ...desktop.env, NO_AT_BRIDGE: "1", GSETTINGS_BACKEND: "memory", DBUS_SESSION_BUS_ADDRESS: "disabled:" };
  start(scope, setting("SEEDCADE_WEBKIT"), [`--proxy=http://127.0.0.1:${proxy.port}`, "--geometry=800x500", url], { env });
  const window = await desktop.findWindow("Seedcade");

  /** @type {<T>(what: string, check: () => T) => ReturnType<typeof until<T>>} */
  const waitFor = (what, check) => until(() => `${what}. The page says: ${JSON.stringify(page)}`, check);
  /** @param {string} label */
  const offers = (label) => waitFor(`the button ${label}`, () => page.buttons.find((button) => button.label === label));

  return {
    ...desktop,
    offers,
    isSecure: () => page.isSecure,
    /** @param {number} times */
    hasSaidCopied: (times) => waitFor(`"Copied" for time ${times}`, () => page.copies === times),
    /** @param {RegExp} pattern */
    sees: (pattern) => waitFor(String(pattern), () => pattern.exec(page.status)),
    /** @param {string} label */
    async click(label) {
      const { x, y } = await offers(label);
      const toolbar = (await desktop.windowSize(window)).height - page.height;
      await desktop.xdotool("mousemove", "--window", window, Math.round(x), Math.round(toolbar + y), "click", 1);
    },
    /** Clicks the first button of the browser's toolbar. */
    goBack: () => desktop.xdotool("mousemove", "--window", window, 20, 20, "click", 1),
    /**
     * Waits for the file dialog, and opens a file with it.
     * @param {string} path
     */
    async pickFile(path) {
      const dialog = await desktop.findWindow("Select File");
      await desktop.xdotool("windowactivate", "--sync", dialog, "key", "ctrl+l");
      // The dialog's field drops keys while it slides into view.
      await until("the dialog's field to hold the path", async () => {
        await desktop.xdotool("key", "ctrl+a", "type", path);
        await desktop.xdotool("key", "ctrl+a");
        return (await desktop.selectedText()) === path;
      });
      // The dialog ignores its Open button until it has found the file.
      await until("the file dialog to close", async () => {
        await desktop.xdotool("key", "alt+o");
        return (await desktop.xdotool("getactivewindow").catch(() => "")).trim() === window;
      });
    },
    /**
     * Tabs to a button, and presses Enter.
     * @param {string} label
     */
    async choose(label) {
      const current = () => page.buttons.find((button) => button.isCurrent)?.label;
      await offers(label);
      await waitFor("a button to have the focus", current);
      while (current() !== label) {
        const before = current();
        await desktop.xdotool("key", "Tab");
        await waitFor("the focus to move", () => current() !== before);
      }
      await desktop.xdotool("key", "Return");
    },
  };
}
