// Passes text on, through the clipboard or the system's share sheet.

import { canvas } from "./page.js";

/**
 * @param {string} text
 * @param {(event: PageEvent) => void} report It is told whether the text is on the clipboard.
 */
export async function copy(text, report) {
  try {
    await navigator.clipboard.writeText(text);
    report({ copied: true });
  } catch {
    // Plain http, as on a home network, has no clipboard API.
    report({ copied: copyBySelecting(text) });
  }
}

/**
 * Copies the link instead if the sheet does not open.
 * @param {string} url
 * @param {(event: PageEvent) => void} report
 */
export async function share(url, report) {
  try {
    await navigator.share({ url });
  } catch (error) {
    // These mean that the player closed the sheet, and that a second tap found it open already.
    const hasOpened = error instanceof DOMException && ["AbortError", "InvalidStateError"].includes(error.name);
    if (!hasOpened) await copy(url, report);
  }
}

/** @param {string} text */
function copyBySelecting(text) {
  const source = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  document.body.append(source);
  source.select();
  const hasCopied = document.execCommand("copy");
  source.remove();
  canvas.focus();
  return hasCopied;
}
