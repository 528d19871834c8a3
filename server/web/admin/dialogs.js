// The questions that come before an action, and the card that shows a secret once.

import { isSignedIn } from "./api.js";
import { announce, button, element, redraw, report } from "./dom.js";

/** @import { Child } from "./dom.js" */

/** The second half of a double tap must not answer the question that its first half opened. */
const STRAY_TAP_MS = 400;

/**
 * Shows a dialog until it is closed, or the admin goes to another section. One with a secret stays, since that is shown only once.
 * @param {Child[]} title
 * @param {Child[]} children
 */
export function open(title, ...children) {
  const dialog = element("dialog", "panel", element("h3", { id: "question" }, ...title), ...children);
  dialog.setAttribute("aria-labelledby", "question");
  const opened = performance.now();
  const close = () => dialog.querySelector(".copyable") ?? dialog.close();
  /** @param {MouseEvent} event */
  const ignoreStrayTap = (event) => {
    // A key's press has no `detail`.
    if (event.detail === 0 || performance.now() > opened + STRAY_TAP_MS) return;
    event.preventDefault();
    event.stopPropagation();
  };
  dialog.addEventListener("click", ignoreStrayTap, { capture: true });
  addEventListener("hashchange", close);
  dialog.addEventListener("close", () => {
    removeEventListener("hashchange", close);
    dialog.remove();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @param {string} label */
export function closer(label) {
  return element("button", { type: "button", className: "button", onclick: (event) => dialogOf(event)?.close() }, label);
}

/** @param {Event} event */
function dialogOf({ target }) {
  return target instanceof Element ? target.closest("dialog") : null;
}

/**
 * @typedef {object} Question
 * @property {Child[]} title
 * @property {string} text What will happen.
 * @property {HTMLElement[]} [fields]
 * @property {string} answer The label of the button that goes ahead.
 * @property {boolean} [isDangerous]
 * @property {(values: Record<string, string>) => Promise<unknown>} act A string that it gives is shown as the outcome.
 */

/**
 * Asks before acting. If the server refuses, the dialog stays, with the reason and all that was typed.
 * @param {Question} question
 */
export function ask({ title, text, fields = [], answer, isDangerous, act }) {
  const problem = element("p", { className: "refusal", role: "alert" });
  const submit = element("button", `button ${isDangerous ? "danger" : "primary"}`, answer);
  const form = element("form", {}, ...fields, problem, element("div", "buttons", closer("Cancel"), submit));
  const dialog = open(title, element("p", {}, text), form);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (submit.ariaBusy) return;
    submit.ariaBusy = "true";
    try {
      const outcome = await act(Object.fromEntries([...new FormData(form)].map(([key, value]) => [key, String(value)])));
      dialog.close();
      if (typeof outcome === "string") announce(outcome);
      redraw();
    } catch (error) {
      if (!isSignedIn()) dialog.close();
      if (dialog.open) problem.textContent = /** @type {Error} */ (error).message;
      else report(/** @type {Error} */ (error));
    }
    submit.ariaBusy = null;
  });
}

/**
 * @param {string} label
 * @param {Partial<HTMLInputElement>} properties
 */
export function field(label, properties) {
  return element("label", {}, element("span", "label", label), element("input", { autocomplete: "off", ...properties }));
}

/**
 * @param {string} name It is among a question's values if the box is ticked.
 * @param {Child[]} label
 */
export function tickBox(name, ...label) {
  return element("label", "tick", element("input", { type: "checkbox", name }), element("span", {}, ...label));
}

/**
 * A text with a button that copies it.
 * @param {string} label
 * @param {string} text
 */
export function copyable(label, text) {
  const input = element("input", { value: text, readOnly: true, ariaLabel: label, onclick: () => input.select() });
  const copy = button("Copy", async () => {
    input.select();
    // Plain http, as on a home network, has no clipboard API.
    const isCopied = await (navigator.clipboard?.writeText(text).then(() => true) ?? document.execCommand("copy"));
    copy.textContent = isCopied ? "Copied" : "Copy";
  });
  copy.autofocus = true;
  return element("div", "copyable", element("span", "label", label), input, copy);
}
