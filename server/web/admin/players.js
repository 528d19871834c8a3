// The search for players, and the list of bans.

import { get } from "./api.js";
import { element, group, name, pagedList, report, tag } from "./dom.js";
import { count, minute } from "./wording.js";

/**
 * @typedef {import("./api.js").Player & {
 *   created: string,
 *   banned: string | null,
 *   name_locked: boolean,
 *   played: number,
 *   invite: { id: string, name: string | null } | null,
 *   room_invite: { code: string, host: import("./api.js").Player | null } | null,
 * }} Account
 */

const TYPING_PAUSE_MS = 250;
const PLAYER_ID = /p_[0-9a-f]{16}/;

/** @param {URLSearchParams} query It has a `name`, an `invite`, `banned` or nothing. */
export async function drawPlayers(query) {
  const input = element("input", { type: "search", value: query.get("name") ?? "", placeholder: "A name, or its start", ariaLabel: "Name", dir: "auto" });
  const found = element("div", {}, await drawList(query));
  const form = element("form", { role: "search" }, input);
  let timer = 0;

  async function search() {
    clearTimeout(timer);
    const typed = input.value;
    // The link to a player's page, as someone might send it with a complaint, leads straight to them.
    const id = PLAYER_ID.exec(typed)?.[0];
    if (id) return void (location.hash = `players/${id}`);
    const wanted = new URLSearchParams(typed.trim() ? { name: typed } : {});
    const drawn = await drawList(wanted).catch(report);
    if (!drawn || typed !== input.value || !input.isConnected) return;
    found.replaceChildren(drawn);
    history.replaceState(null, "", `#players?${wanted}`);
  }

  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(search, TYPING_PAUSE_MS);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    search();
  });
  return group(element("h1", {}, "Players"), form, found);
}

/** @param {URLSearchParams} query */
async function drawList(query) {
  const [isBans, typed, invite] = [query.has("banned"), query.get("name"), query.get("invite")];
  /** @param {string} [cursor] */
  async function load(cursor) {
    const { players, next } = await (isBans ? get("admin/bans", { cursor }) : get("admin/players", { name: typed, invite, cursor }));
    return { rows: players.map(playerRow), next };
  }
  /** @type {(label: string, href: string, isCurrent: boolean) => HTMLElement} */
  const tab = (label, href, isCurrent) => element("a", { href, ariaCurrent: isCurrent ? "true" : null }, label);
  const tabs = element(
    "nav",
    { className: "tabs", ariaLabel: "Which players" },
    tab("Newest", "#players", !isBans && !typed && !invite),
    tab("Banned", "#players?banned", isBans),
    invite && tab("From one invite", `#players?${query}`, true),
  );
  const ifEmpty = isBans ? "Nobody is banned." : typed ? "No name starts like that." : "Nobody has come yet.";
  return group(tabs, await pagedList(load, ifEmpty));
}

/** @param {Account} account */
function playerRow(account) {
  const { id, banned, created, played } = account;
  const detail = `${banned ? `Banned ${minute(banned)}` : `Came ${minute(created)}`} · ${count(played, "match", "matches")}`;
  const text = element("div", "titles", element("strong", {}, name(account.name), tags(account)), element("small", {}, detail));
  return element("li", {}, element("a", { href: `#players/${id}`, className: "whole" }, text));
}

/** @param {Account} account */
export function tags({ banned, name_locked: isLocked, program }) {
  const all = [banned && tag("Banned", "bad"), isLocked && tag("Name locked", "muted"), program && tag("Program")];
  return group(...all.flatMap((one) => (one ? [" ", one] : [])));
}
