// What the admin has done.

import { get } from "./api.js";
import { element, group, name, pagedList, playerLink, row } from "./dom.js";
import { minute } from "./wording.js";

/** @typedef {{ at: string, action: string, subject: string, player_name: string | null, note: string | null }} Action */

/** The words that come before each action's subject. @type {Record<string, string>} */
const WORDS = {
  close_room: "Closed room",
  rename_player: "Renamed",
  unlock_name: "Unlocked the name of",
  ban_player: "Banned",
  unban_player: "Lifted the ban on",
  delete_player: "Deleted",
  issue_recovery_code: "Made a recovery code for",
  void_player: "Voided all the matches of",
  void_match: "Voided the match",
  create_invite: "Made the invite",
  revoke_invite: "Revoked the invite",
  create_key: "Made the key",
  revoke_key: "Revoked the key",
  create_season: "Made the season",
  delete_season: "Deleted the season",
  test_webhook: "Tested the webhook, in the format",
};

export async function drawLog() {
  /** @param {string} [cursor] */
  async function load(cursor) {
    const { actions, next } = await get("admin/log", { cursor });
    return { rows: actions.map(actionRow), next };
  }
  return group(element("h1", {}, "Log"), await pagedList(load, "Whatever is done with the admin token is listed here."));
}

/** @param {Action} action */
function actionRow({ at, action, subject, player_name: playerName, note }) {
  const words = `${WORDS[action] ?? action} `;
  if (!subject.startsWith("p_")) return row([words, name(note ?? subject)], [minute(at)]);
  const player = playerName ? playerLink({ id: subject, name: playerName }) : "a player who is now gone";
  return row([words, player], [minute(at), note && " · the name was ", note && name(note)]);
}
