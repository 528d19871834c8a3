// The elements over the canvas: the status for screen readers, an invisible copy of each button and slider, and the text field.

export const canvas = element("glcanvas", HTMLCanvasElement);
const status = element("status", HTMLElement);
const buttons = element("buttons", HTMLElement);
const field = element("field", HTMLInputElement);
export const retry = element("retry", HTMLElement);
export const safeArea = element("safe-area", HTMLElement);

/**
 * What each element last showed. Setting all of one again takes a slow phone a good part of a frame.
 * @type {WeakMap<HTMLElement, string>}
 */
const shownAs = new WeakMap();

const KEYS_THAT_LEAVE_A_SLIDER = ["Escape", "Tab"];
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
    if (!(target instanceof HTMLButtonElement)) return;
    report({ activated: Number(target.dataset.index) });
    canvas.focus();
  });
  buttons.addEventListener("input", ({ target }) => {
    if (target instanceof HTMLInputElement) report({ slid: { index: Number(target.dataset.index), value: target.valueAsNumber } });
  });
  // A slider keeps the focus while it is moved, so the game would not hear the keys that leave it.
  buttons.addEventListener("keydown", (event) => {
    if (!KEYS_THAT_LEAVE_A_SLIDER.includes(event.key)) return;
    event.preventDefault();
    report({ key: event.key });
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
}

/** @param {Control[]} controls */
export function showControls(controls) {
  showButtonsAndSliders(controls);
  showField(controls);
}

/**
 * Covers the game with a message and the Retry button.
 * @param {string} message
 */
export function fail(message) {
  document.body.className = "failed";
  status.textContent = message;
  buttons.replaceChildren();
  field.hidden = true;
  retry.focus();
}

/** @param {Control[]} controls */
function showButtonsAndSliders(controls) {
  // Elements are reused, by label where possible, so that a screen reader keeps its place as a list loads.
  const unused = new Set(/** @type {HTMLCollectionOf<HTMLElement>} */ (buttons.children));
  /** @type {(control: Control, label?: string) => HTMLElement | undefined} */
  const reuse = (control, label) => {
    const fits = (/** @type {HTMLElement} */ old) => old.localName === tagOf(control) && (!label || old.dataset.label === label);
    const found = [...unused].find(fits);
    if (found) unused.delete(found);
    return found;
  };
  const sameLabel = controls.map((control) => reuse(control, control.label));
  const shown = [];
  for (const [index, control] of controls.entries()) {
    const tag = tagOf(control);
    if (!tag) continue;
    const mirror = sameLabel[index] ?? reuse(control) ?? document.createElement(tag);
    shown.push(mirror);
    const description = JSON.stringify([index, control]);
    // The player may have moved a slider, so that is always set again.
    if (shownAs.get(mirror) === description && !control.slider) continue;
    shownAs.set(mirror, description);
    if (mirror instanceof HTMLButtonElement) showButton(mirror, control);
    if (mirror instanceof HTMLInputElement) showSlider(mirror, control);
    mirror.tabIndex = -1;
    mirror.dataset.label = control.label;
    mirror.toggleAttribute("data-guarded", control.guarded);
    place(mirror, control, index);
  }
  for (const mirror of unused) {
    if (mirror === document.activeElement) canvas.focus();
    mirror.remove();
  }
  for (const [at, mirror] of shown.entries()) {
    if (buttons.children[at] !== mirror) buttons.insertBefore(mirror, buttons.children[at] ?? null);
  }
}

/** @param {Control} control */
function tagOf({ button, slider }) {
  return (button && "button") ?? (slider && "input");
}

/**
 * @param {HTMLButtonElement} mirror
 * @param {Control} control
 */
function showButton(mirror, { label, button }) {
  if (!button) return;
  if (mirror.textContent !== label) mirror.textContent = label;
  mirror.disabled = !button.enabled;
  if (button.chosen === null) mirror.removeAttribute("aria-pressed");
  else mirror.setAttribute("aria-pressed", String(button.chosen));
}

/**
 * @param {HTMLInputElement} mirror
 * @param {Control} control
 */
function showSlider(mirror, { label, slider }) {
  if (!slider) return;
  Object.assign(mirror, { type: "range", max: slider.max, value: slider.value });
  mirror.setAttribute("aria-label", label);
  mirror.setAttribute("aria-valuetext", slider.text);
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
