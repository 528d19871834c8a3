// The elements over the canvas: the status for screen readers, an invisible copy of each button, and the text field.

export const canvas = element("glcanvas", HTMLCanvasElement);
const status = element("status", HTMLElement);
const buttons = element("buttons", HTMLElement);
const field = element("field", HTMLInputElement);
export const safeArea = element("safe-area", HTMLElement);

const KEYS_THAT_LEAVE_THE_FIELD = ["Enter", "Escape", "Tab", "ArrowUp", "ArrowDown"];

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page has no #${id}.`);
  return found;
}

/** @param {(event: PageEvent) => void} report Gets what the player does to the elements. */
export function listen(report) {
  buttons.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLButtonElement) report({ activated: Number(target.dataset.index) });
    canvas.focus();
  });
  field.addEventListener("focus", () => report({ activated: Number(field.dataset.index) }));
  field.addEventListener("input", () => report({ edited: field.value }));
  field.addEventListener("keydown", (event) => {
    if (event.isComposing || !KEYS_THAT_LEAVE_THE_FIELD.includes(event.key)) return;
    event.preventDefault();
    if (!event.repeat) report({ key: event.key });
  });
  // gl.js would cancel these events if they reached the window.
  for (const type of ["cut", "copy", "paste"]) {
    field.addEventListener(type, (event) => event.stopPropagation());
  }
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  // The pointer is captured, so that a drag that ends outside the window still ends for the game.
  canvas.addEventListener("pointerdown", ({ pointerId }) => canvas.setPointerCapture(pointerId));
}

/** @param {ScreenDescription} description */
export function describe(description) {
  document.body.classList.add("running");
  if (status.textContent !== description.status) status.textContent = description.status;
  status.dataset.tick = String(description.tick);
  status.dataset.desyncs = String(description.desyncs);
  showInAddress(description.query);
  showButtons(description.controls);
  showField(description.controls);
}

/**
 * Covers the game with a message.
 * @param {string} message
 */
export function fail(message) {
  document.body.classList.remove("running");
  status.textContent = message;
}

/** @param {string} text */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Plain http, as on a home network, has no clipboard API.
    const source = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
    document.body.append(source);
    source.select();
    document.execCommand("copy");
    source.remove();
    canvas.focus();
  }
}

/**
 * Keeps a room or a replay in the address bar, so that a reload returns to it.
 * @param {string} query
 */
function showInAddress(query) {
  const url = Object.assign(new URL(location.href), { search: query });
  if (url.href !== location.href) history.replaceState(null, "", url);
}

/** @param {Control[]} controls */
function showButtons(controls) {
  // Elements are reused, by label where possible, so that a screen reader keeps its place as a list loads.
  const unused = [...buttons.querySelectorAll("button")];
  const sameLabel = controls.map(({ label, button }) => {
    const at = unused.findIndex((candidate) => button && candidate.textContent === label);
    return at < 0 ? null : unused.splice(at, 1)[0];
  });
  const shown = [];
  for (const [index, control] of controls.entries()) {
    if (!control.button) continue;
    const button = sameLabel[index] ?? unused.shift() ?? document.createElement("button");
    shown.push(button);
    if (button.textContent !== control.label) button.textContent = control.label;
    button.tabIndex = -1;
    button.toggleAttribute("data-guarded", control.guarded);
    button.disabled = !control.button.enabled;
    if (control.button.chosen === null) button.removeAttribute("aria-pressed");
    else button.setAttribute("aria-pressed", String(control.button.chosen));
    place(button, control, index);
  }
  for (const button of unused) button.remove();
  for (const [at, button] of shown.entries()) {
    if (buttons.children[at] !== button) buttons.insertBefore(button, buttons.children[at] ?? null);
  }
}

/** @param {Control[]} controls */
function showField(controls) {
  const index = controls.findIndex((control) => control.field);
  const control = controls[index];
  const appearing = field.hidden;
  if (!control?.field?.focused && document.activeElement === field) canvas.focus();
  field.hidden = !control?.field;
  if (!control?.field) return;

  place(field, control, index);
  field.placeholder = control.label;
  field.setAttribute("aria-label", control.label);
  field.maxLength = control.field.limit;
  // The text is set only when the field appears. After that the game's copy is a frame behind the element's.
  if (appearing) field.value = control.field.text;
  if (control.field.focused && document.activeElement !== field) {
    field.focus();
    field.select();
  }
}

/**
 * @param {HTMLElement} target
 * @param {Control} control
 * @param {number} index
 */
function place(target, control, index) {
  const [left, top, width, height] = control.rect.map((length) => `${length}px`);
  Object.assign(target.style, { left, top, width, height });
  target.dataset.index = String(index);
  target.ariaCurrent = control.current ? "true" : null;
}
