// One player, and all that the admin can do about them.

import { call, get, loadGameNames } from "./api.js";
import { ask, closer, copyable, field, open, tickBox } from "./dialogs.js";
import { announce, button, element, group, heading, list, name, pagedList, playerLink, redraw, row, tag } from "./dom.js";
import { visit } from "./keys.js";
import { tags } from "./players.js";
import { count, minute } from "./wording.js";

/** @import { Account } from "./players.js" */
/** @typedef {{ id: string, game: string, at: string, unranked_code: string | null, standings: { player: string | null, place: number, score: number }[] }} Match */

/** @param {string} id */
export async function drawPlayer(id) {
  /** @type {Account} */
  const account = await get(`admin/players/${encodeURIComponent(id)}`);
  const { banned, name_locked: isLocked, played } = account;
  const path = `admin/players/${account.id}`;
  /** @type {(route: string, outcome: string) => () => Promise<void>} */
  const lift = (route, outcome) => async () => {
    await call("DELETE", `${path}/${route}`);
    announce(outcome);
    redraw();
  };
  const actions = [
    row(
      ["Name"],
      [isLocked ? "You chose it, and they cannot change it." : "A name that you choose is locked."],
      isLocked && button("Unlock", lift("name-lock", "They can change their name again.")),
      button("Rename", () => rename(account)),
    ),
    banned
      ? row(["Banned"], [`Since ${minute(banned)}. Nobody else sees their name.`], button("Lift the ban", lift("ban", "The ban is lifted.")))
      : row(["Ban"], ["Shuts them out and hides their name, until you lift it."], button("Ban", () => ban(account), "danger")),
    !banned && row(["Lost device"], ["A recovery code brings this player to another one."], button("New code", () => issueCode(account))),
    played > 0 && row(["Cheating"], ["Stops all their matches from counting."], button("Void all", () => voidAll(account), "danger")),
    row(["Delete"], ["Removes the player for good."], button("Delete", () => remove(account), "danger")),
  ];
  return group(
    element("h1", "player", name(account.name), tags(account)),
    element("p", "lead", `Came ${minute(account.created)}`, wayIn(account), ` · ${count(played, "match", "matches")}`),
    list(actions.flatMap((action) => action || []), ""),
    // A banned player's matches cannot be listed, like a deleted one's.
    !banned && played > 0 && group(heading("Matches"), await drawMatches(account)),
  );
}

/** @param {Account} account */
function wayIn({ invite, room_invite: room }) {
  if (invite) {
    return group(" with ", element("a", { href: `#players?invite=${invite.id}` }, ...(invite.name ? ["the invite for ", name(invite.name)] : ["an invite"])));
  }
  return room && group(` with the link to room ${room.code}`, room.host && " of ", room.host && playerLink(room.host));
}

/** @param {Account} account */
async function drawMatches({ id }) {
  const gameName = await loadGameNames();
  /** @param {Match} match */
  function matchRow(match) {
    const own = match.standings.find(({ player }) => player === id);
    const place = match.standings.length > 1 && `Place ${own?.place} of ${match.standings.length}`;
    const { unranked_code: unranked } = match;
    return row(
      [gameName(match.game), " ", unranked && tag(unranked === "voided" ? "Voided" : "Unranked", "muted")],
      [[minute(match.at), place, `Score ${own?.score.toLocaleString("en-GB")}`].filter(Boolean).join(" · ")],
      button("Open", () => visit(`leaderboard/matches/${match.id}`)),
      !unranked && button("Void", () => voidOne(match, gameName(match.game)), "danger"),
    );
  }
  return pagedList(async (cursor) => {
    const { matches, next } = await get("matches", { player: id, limit: "10", cursor });
    return { rows: matches.map(matchRow), next };
  }, "");
}

/** @param {Account} account */
function rename({ id, name: former }) {
  ask({
    title: ["Rename ", name(former)],
    text: "They cannot change the new name until you unlock it.",
    fields: [field("New name", { name: "name", dir: "auto", required: true })],
    answer: "Rename",
    act: (body) => call("PATCH", `admin/players/${id}`, body).then(() => "The name is changed and locked."),
  });
}

/** @param {Account} account */
function ban(account) {
  const { invite } = account;
  const again = "They could come back as a new guest while the arcade is open, or with an invite that still works.";
  ask({
    title: ["Ban ", name(account.name), "?"],
    text: `They are taken out of their rooms and off the boards, and their name is hidden. ${again}`,
    fields: invite ? [tickBox("revoke", "Also revoke their invite", invite.name && group(" for ", name(invite.name)), ". Others who have used it stay.")] : [],
    answer: "Ban",
    isDangerous: true,
    async act({ revoke }) {
      if (revoke) await call("DELETE", `admin/invites/${invite?.id}`);
      await call("PUT", `admin/players/${account.id}/ban`);
      return revoke ? "The player is banned, and the invite is revoked." : "The player is banned.";
    },
  });
}

/** @param {Account} account */
function issueCode(account) {
  ask({
    title: ["A new recovery code for ", name(account.name), "?"],
    text: "It replaces any code that they have. Whoever has it can be this player.",
    answer: "Make the code",
    async act() {
      const { recovery_code: code } = await call("POST", `admin/players/${account.id}/recovery-code`);
      const advice = "It is shown only now. In the game on the new device, they choose Use code.";
      open(["Code for ", name(account.name)], element("p", {}, advice), copyable("Recovery code", code), element("div", "buttons", closer("Done")));
    },
  });
}

/** @param {Account} account */
function voidAll(account) {
  ask({
    title: ["Void all the matches of ", name(account.name), "?"],
    text: "They stop counting for everyone who was in them, and the other matches are rated again. This cannot be undone, and is no ban.",
    answer: "Void them all",
    isDangerous: true,
    act: () => call("POST", `admin/players/${account.id}/void`).then(() => "The matches are being voided."),
  });
}

/**
 * @param {Match} match
 * @param {string} game
 */
function voidOne({ id, at }, game) {
  ask({
    title: [`Void this match of ${game}?`],
    text: `It ended on ${minute(at)}. It stops counting for everyone who was in it. This cannot be undone.`,
    answer: "Void",
    isDangerous: true,
    act: () => call("POST", `admin/matches/${id}/void`).then(() => "The match is voided."),
  });
}

/** @param {Account} account */
function remove(account) {
  ask({
    title: ["Delete ", name(account.name), "?"],
    text: "Their name, totals and places on the boards are gone for good. Their matches stay, without the name. This cannot be undone.",
    answer: "Delete",
    isDangerous: true,
    async act() {
      await call("DELETE", `admin/players/${account.id}`);
      location.replace("#players");
      return "The player is deleted.";
    },
  });
}
