// Read keys.

import { call, get } from "./api.js";
import { ask, closer, copyable, field, open } from "./dialogs.js";
import { button, element, group, heading, list, name, row } from "./dom.js";
import { minute } from "./wording.js";

/** @typedef {{ id: string, name: string, created: string }} ReadKey */

const OWN_KEY = `seedcade.admin-key:${location.pathname}`;

/** @param {string} root The server's address, as other devices reach it. */
export async function drawKeys(root) {
  /** @type {{ keys: ReadKey[] }} */
  const { keys } = await get("admin/keys");
  const rows = keys.map((key) => row([name(key.name)], [`Made ${minute(key.created)}`], button("Revoke", () => revoke(key), "danger")));
  return group(
    heading("Read keys", button("New key", () => make(root))),
    list(rows, "A read key lets a big screen, a dashboard or a board on your website read the arcade. It cannot play."),
  );
}

/** @param {string} root */
function make(root) {
  ask({
    title: ["New read key"],
    text: "Whoever has it can read every name and match. Make one for each place, so that you can revoke them one by one.",
    fields: [field("Where it is used", { name: "name", placeholder: "Hall screen", required: true })],
    answer: "Make the key",
    async act(body) {
      const key = await call("POST", "admin/keys", body);
      open(
        ["Key for ", name(key.name)],
        element("p", {}, "It is shown only now."),
        copyable("For a big screen: open it there once", `${root}?key=${key.token}`),
        copyable("For the leaderboard pages", `${root}leaderboard?key=${key.token}`),
        copyable("For a frame on your website", `${root}embed?key=${key.token}`),
        copyable("For a program", key.token),
        element("div", "buttons", closer("Done")),
      );
    },
  });
}

/** @param {ReadKey} key */
function revoke(key) {
  ask({
    title: ["Revoke the key for ", name(key.name), "?"],
    text: "Whatever uses it stops at once. This cannot be undone.",
    answer: "Revoke",
    isDangerous: true,
    act: () => call("DELETE", `admin/keys/${key.id}`).then(() => "The key is revoked."),
  });
}

/**
 * Goes to one of the arcade's pages. The admin need not be a member, so on a members-only server this browser gets a read
 * key of its own, which is in the list like any other.
 * @param {string} path
 * @param {Record<string, string>} [query]
 */
export async function visit(path, query) {
  const parameters = new URLSearchParams(query);
  if ((await get("admin/health")).members_only) {
    const own = (await ownKey()) ?? (await call("POST", "admin/keys", { name: "The admin's browser" }));
    localStorage.setItem(OWN_KEY, JSON.stringify(own));
    parameters.set("key", own.token);
  }
  location.assign(`${path}?${parameters}`);
}

/** The next person at this browser must not be able to read on. */
export async function revokeOwnKey() {
  const own = await ownKey();
  if (own) await call("DELETE", `admin/keys/${own.id}`);
}

/** @returns {Promise<{ id: string, token: string } | null>} This browser's key, unless it has been revoked. */
async function ownKey() {
  const own = JSON.parse(localStorage.getItem(OWN_KEY) ?? "null");
  /** @type {ReadKey[]} */
  const keys = own ? (await get("admin/keys")).keys : [];
  return keys.some(({ id }) => id === own.id) ? own : null;
}
