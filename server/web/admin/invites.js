// Invites.

import { call, get } from "./api.js";
import { ask, closer, copyable, field, open } from "./dialogs.js";
import { button, element, group, heading, name, pagedList, row, tag } from "./dom.js";
import { drawKeys } from "./keys.js";
import { count, minute } from "./wording.js";

/** @typedef {{ id: string, name: string | null, uses: number, used: number, created: string, expires: string, status: string }} Invite */

export async function drawInvites() {
  /** @type {import("./health.js").Health} */
  const health = await get("admin/health");
  /** @param {string} [cursor] */
  async function load(cursor) {
    const { invites, next } = await get("admin/invites", { cursor, limit: "10" });
    return { rows: invites.map(inviteRow), next };
  }
  const [invites, keys] = await Promise.all([pagedList(load, "An invite is a link and a QR code. One tap on it makes a guest a member."), drawKeys(health.url)]);
  const open = "This arcade is open to anyone, so nobody needs an invite or a key. To close it, set SEEDCADE_MEMBERS_ONLY=on and restart.";
  const rooms = "The link to a member's private room is an invite too.";
  return group(
    element("h1", {}, "Invites and keys"),
    !health.members_only && element("p", "panel warning", open),
    health.room_invites && element("p", "lead", rooms),
    heading("Invites", button("New invite", make, "primary")),
    invites,
    keys,
  );
}

/** @param {Invite} invite */
function inviteRow(invite) {
  const { id, used, uses, status } = invite;
  const isOpen = status === "open";
  return row(
    [name(invite.name ?? `Invite of ${minute(invite.created)}`), " ", tag(status.replace("_", " "), isOpen ? "good" : "muted")],
    [`${used} of ${uses} used`, isOpen && ` · until ${minute(invite.expires)}`],
    used > 0 && element("a", { className: "button", href: `#players?invite=${id}` }, "Who"),
    isOpen && button("Revoke", () => revoke(invite), "danger"),
  );
}

function make() {
  /** @type {(label: string, name: string, value: string, max: string) => HTMLElement} */
  const number = (label, name, value, max) => field(label, { name, value, max, min: "1", type: "number", inputMode: "numeric", required: true });
  ask({
    title: ["New invite"],
    text: "Anyone who has the link can join, until it is used up, expires or is revoked.",
    fields: [
      field("Who it is for (optional)", { name: "name", placeholder: "Class 7B" }),
      element("div", "pair", number("People", "uses", "30", "10000"), number("Days", "days", "7", "365")),
    ],
    answer: "Make the invite",
    act: async ({ name, uses, days }) => show(await call("POST", "admin/invites", { name, uses: Number(uses), days: Number(days) })),
  });
}

/** @param {Invite & { url: string, qr: string | null }} invite */
function show({ name: label, uses, expires, url, qr }) {
  const picture = qr && `data:image/svg+xml,${encodeURIComponent(qr)}`;
  open(
    label ? ["Invite for ", name(label)] : ["Your invite"],
    element("p", {}, `For ${count(uses, "person", "people")}, until ${minute(expires)}. It is shown only now.`),
    picture && element("img", { className: "qr", src: picture, alt: "The invite as a QR code" }),
    copyable("Link", url),
    element(
      "div",
      "buttons",
      picture && element("a", { className: "button", href: picture, download: "invite.svg" }, "Save QR"),
      element("a", { className: "button", href: `./${new URL(url).search}`, target: "_blank" }, "Use it here"),
      closer("Done"),
    ),
  );
}

/** @param {Invite} invite */
function revoke({ id, name: label }) {
  ask({
    title: label ? ["Revoke the invite for ", name(label), "?"] : ["Revoke this invite?"],
    text: "It lets nobody else in. Those who have used it stay members. This cannot be undone.",
    answer: "Revoke",
    isDangerous: true,
    act: () => call("DELETE", `admin/invites/${id}`).then(() => "The invite is revoked."),
  });
}
