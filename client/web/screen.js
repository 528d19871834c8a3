// The canvas's place on the screen: its size, notches, and filling the screen.

import { canvas, safeArea } from "./page.js";

/**
 * @param {(notches: ReturnType<typeof insets>) => void} resized
 * @param {(fills: boolean) => void} filled It is never called where the browser has no full screen.
 */
export function listen(resized, filled) {
  // A phone that is turned may announce its resize before it has laid the page out again.
  const observer = new ResizeObserver(() => {
    window.onresize?.(new UIEvent("resize"));
    resized(insets());
  });
  observer.observe(canvas);
  observer.observe(safeArea);
  // When a phone is turned from one side to the other, its size stays the same but its notch moves.
  screen.orientation?.addEventListener("change", () => resized(insets()));
  resized(insets());
  // Safari zooms on a pinch whatever the style sheet says.
  document.addEventListener("gesturestart", (event) => event.preventDefault());

  if (!document.fullscreenEnabled) return;
  const tell = () => filled(document.fullscreenElement !== null);
  document.addEventListener("fullscreenchange", tell);
  tell();
}

/** @param {boolean} fills */
export function setFullscreen(fills) {
  const change = fills ? document.documentElement.requestFullscreen({ navigationUI: "hide" }) : document.exitFullscreen();
  // A browser may refuse a request that came from a gamepad, because it does not count that as a user gesture.
  change.catch(() => {});
}

function insets() {
  const whole = canvas.getBoundingClientRect();
  const { left, top, right, bottom } = safeArea.getBoundingClientRect();
  return { left, top, right: whole.right - right, bottom: whole.bottom - bottom };
}
