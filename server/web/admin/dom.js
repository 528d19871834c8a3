// Builds the page's elements. Text only ever goes in as text, so a name cannot become markup.

/** @typedef {Node | string | false | null | undefined} Child Those that are false, null or undefined are left out. */

const NOTICE_MS = 6000;
const notice = /** @type {HTMLElement} */ (document.getElementById("notice"));
let noticeTimer = 0;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]> | string} properties A string is the element's class.
 * @param {Child[]} children
 */
export function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, typeof properties === "string" ? { className: properties } : properties);
  made.append(group(...children));
  return made;
}

/** @param {Child[]} children */
export function group(...children) {
  const fragment = new DocumentFragment();
  fragment.append(...children.flatMap((child) => (child ? [child] : [])));
  return fragment;
}

/**
 * Keeps a right-to-left name from reordering the text around it.
 * @param {string} text
 */
export function name(text) {
  return element("bdi", {}, text);
}

/** @param {{ id: string, name: string }} player */
export function playerLink(player) {
  return element("a", { href: `#players/${player.id}` }, name(player.name));
}

/**
 * @param {string} text
 * @param {"good" | "bad" | "muted" | ""} [kind]
 */
export function tag(text, kind = "") {
  return element("span", `tag ${kind}`, text);
}

/**
 * A row of a list.
 * @param {Child[]} title
 * @param {Child[]} detail
 * @param {Child[]} buttons
 */
export function row(title, detail, ...buttons) {
  const text = element("div", "titles", element("strong", {}, ...title), element("small", {}, ...detail));
  return element("li", {}, text, element("div", "buttons", ...buttons));
}

/**
 * @param {HTMLElement[]} rows
 * @param {string} ifEmpty
 */
export function list(rows, ifEmpty) {
  return rows.length > 0 ? element("ul", "rows panel", ...rows) : element("p", "empty", ifEmpty);
}

/**
 * A list that loads its further pages when asked.
 * @param {(cursor?: string) => Promise<{ rows: HTMLElement[], next: string | null }>} load
 * @param {string} ifEmpty
 */
export async function pagedList(load, ifEmpty) {
  let page = await load();
  const rows = list(page.rows, ifEmpty);
  const more = button("Show more", async () => {
    page = await load(page.next ?? undefined);
    rows.append(...page.rows);
    more.hidden = !page.next;
  });
  more.hidden = !page.next;
  return element("div", {}, rows, element("p", "actions", more));
}

/**
 * A heading, with the buttons for what is under it.
 * @param {string} text
 * @param {Child[]} buttons
 */
export function heading(text, ...buttons) {
  return element("div", "heading", element("h2", {}, text), ...buttons);
}

/**
 * A button that takes no second press while its action runs, and shows why that failed.
 * @param {string} label
 * @param {() => unknown} action
 * @param {"primary" | "danger" | ""} [kind]
 */
export function button(label, action, kind = "") {
  const made = element("button", { type: "button", className: `button ${kind}` }, label);
  made.addEventListener("click", async () => {
    if (made.ariaBusy) return;
    // A disabled button would lose the focus, and a dialog could not give it back.
    made.ariaBusy = "true";
    await Promise.resolve().then(action).catch(report);
    made.ariaBusy = null;
  });
  return made;
}

/**
 * Says for a moment how an action went.
 * @param {string} text
 * @param {"good" | "bad"} [kind]
 */
export function announce(text, kind = "good") {
  Object.assign(notice, { textContent: text, className: kind });
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice.replaceChildren(), NOTICE_MS);
}

/** @param {Error & { status?: number }} error */
export function report(error) {
  announce(error.message, "bad");
  // The token has been refused, or someone else has removed the thing.
  if (error.status === 401 || error.status === 404) redraw();
}

/** Has the present section read its data again. */
export function redraw() {
  dispatchEvent(new Event("redraw"));
}
