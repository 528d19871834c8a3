// The admin page: signing in, and showing the section that the address names after its #.

import { get, isSignedIn, loadGameNames, setToken } from "./api.js";
import { field } from "./dialogs.js";
import { announce, button, element, group } from "./dom.js";
import { drawHealth, drawWebhook } from "./health.js";
import { drawInvites } from "./invites.js";
import { revokeOwnKey } from "./keys.js";
import { drawLog } from "./log.js";
import { drawPlayer } from "./player.js";
import { drawPlayers } from "./players.js";
import { drawRooms } from "./rooms.js";
import { drawSeasons } from "./seasons.js";

const REFRESH_MS = 3000;

/** @type {Record<string, { label: string, draw: (id: string, query: URLSearchParams) => Promise<Node> }>} */
const SECTIONS = {
  live: { label: "Live", draw: drawLive },
  players: { label: "Players", draw: (id, query) => (id ? drawPlayer(id) : drawPlayers(query)) },
  invites: { label: "Invites", draw: drawInvites },
  seasons: { label: "Seasons", draw: drawSeasons },
  log: { label: "Log", draw: drawLog },
};

const [main, nav, signOut] = ["main", "#sections", "#sign-out"].map((selector) => /** @type {HTMLElement} */ (document.querySelector(selector)));
/** Counts the calls of {@link show}, so that a slow answer cannot replace a later one. */
let turn = 0;

addEventListener("hashchange", () => show().then(() => scrollTo(0, 0)));
addEventListener("redraw", show);
// A link to where the page already is causes no hashchange.
addEventListener("click", ({ target }) => target instanceof HTMLAnchorElement && target.href === location.href && show());
signOut.addEventListener("click", async () => {
  await revokeOwnKey().catch(({ message }) => announce(`This browser's read key is not revoked. ${message}`, "bad"));
  setToken("");
  show();
});
show();

async function show() {
  const ownTurn = ++turn;
  const [path, query] = location.hash.slice(1).split("?");
  const [named, id] = path.split("/");
  const current = Object.hasOwn(SECTIONS, named) ? named : "live";
  const drawn = isSignedIn() ? await SECTIONS[current].draw(id, new URLSearchParams(query)).catch(drawFailure) : drawSignIn("");
  if (ownTurn !== turn) return;
  const links = Object.entries(SECTIONS).map(([key, { label }]) => element("a", { href: `#${key}`, ariaCurrent: key === current ? "true" : null }, label));
  nav.replaceChildren(...(isSignedIn() ? links : []));
  signOut.hidden = !isSignedIn();
  main.replaceChildren(drawn);
  main.querySelector("input[type=password]")?.closest("label")?.focus();
}

/** @param {Error} error */
function drawFailure({ message }) {
  if (!isSignedIn()) return drawSignIn(message);
  return element("section", "problem", element("p", { role: "alert" }, message), element("p", "actions", button("Try again", show, "primary")));
}

/** @param {string} refusal */
function drawSignIn(refusal) {
  const problem = element("p", { className: "refusal", role: "alert" }, refusal);
  const form = element(
    "form",
    "panel sign-in",
    element("h1", {}, "Admin"),
    element("p", "muted", "The admin token is in the server's settings, as SEEDCADE_ADMIN_TOKEN. On a device that others use, sign out when you are done."),
    field("Admin token", { name: "token", type: "password", autocomplete: "current-password", required: true }),
    problem,
    element("button", "button primary", "Sign in"),
  );
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    // A token has no spaces, and may have been copied with the rest of its line.
    const typed = String(new FormData(form).get("token")).replace(/^.*SEEDCADE_ADMIN_TOKEN\s*=/, "").replace(/[\s\p{Cf}“”‘’]/gu, "");
    try {
      if (!/^[!-~]+$/.test(typed)) throw new Error("An admin token has only ASCII letters, digits and signs.");
      setToken(typed);
      await get("admin/health");
      await show();
    } catch (error) {
      setToken("");
      problem.textContent = /** @type {Error} */ (error).message;
    }
  });
  return form;
}

async function drawLive() {
  const parts = await Promise.all([
    live("admin/health", async (health) => drawHealth(health)),
    live("admin/rooms", async ({ rooms }) => drawRooms(rooms, await loadGameNames())),
    live("admin/webhook", async (webhook) => drawWebhook(webhook)),
  ]);
  return group(element("h1", {}, "Live"), ...parts);
}

/**
 * A part of the page that reads its data again while it is shown. It changes only if the data has, so a button stays under
 * the finger that is on its way to it.
 * @param {string} path
 * @param {(data: any) => Promise<Node>} draw
 */
async function live(path, draw) {
  const [part, ownTurn] = [element("section", {}), turn];
  let shown = "";
  async function update() {
    const data = await get(path);
    if (JSON.stringify(data) !== shown) part.replaceChildren(await draw(data));
    shown = JSON.stringify(data);
  }
  /** @param {Error} error */
  function showFailure({ message }) {
    if (!isSignedIn()) return show();
    shown = "";
    part.replaceChildren(element("p", "panel warning", message));
  }
  async function keepUpdating() {
    if (ownTurn !== turn) return;
    if (!document.hidden || shown === "") await update().catch(showFailure);
    setTimeout(keepUpdating, REFRESH_MS);
  }
  await keepUpdating();
  return part;
}
