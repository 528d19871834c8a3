// The server's health, and its webhook.

import { call } from "./api.js";
import { announce, button, element, group, heading, list, row, tag } from "./dom.js";
import { count, size } from "./wording.js";

/**
 * @typedef {object} Health
 * @property {string} version
 * @property {boolean} members_only
 * @property {boolean} room_invites
 * @property {string} url
 * @property {number} players_online
 * @property {number} rooms
 * @property {number} room_wakes
 * @property {number} late_wakes
 * @property {number} results_waiting
 * @property {number | null} nodes
 * @property {{ kind: string, bytes: number, updating: boolean } | null} database
 */

/** Above this share of late wakes, players notice. */
const MOST_LATE = 0.01;

/** @param {Health} health */
export function drawHealth(health) {
  const { database, nodes, results_waiting: waiting } = health;
  const late = health.late_wakes / Math.max(health.room_wakes, 1);
  const about = [health.members_only ? "Members only" : "Open to anyone", nodes && count(nodes, "node"), `Seedcade ${health.version}`];
  return group(
    element("p", "lead", about.filter(Boolean).join(" · ")),
    element(
      "div",
      "tiles",
      tile("Players online", health.players_online.toLocaleString("en-GB"), count(health.rooms, "room")),
      tile("Lateness", `${(100 * late).toFixed(1)}%`, late > MOST_LATE ? "The machine is too busy" : "Rooms keep time", late > MOST_LATE),
      tile("Results waiting", String(waiting), waiting > 0 ? "Not in the database yet" : "All are stored", waiting > 0),
      database
        ? tile("Database", size(database.bytes), database.updating ? "Updating the boards…" : database.kind === "sqlite" ? "SQLite" : "PostgreSQL")
        : tile("Database", "Down", "It does not answer", true),
    ),
    Boolean(nodes) && element("p", "note", "Lateness and results are those of the node that answered."),
  );
}

/**
 * @param {string} label
 * @param {string} value
 * @param {string} note
 * @param {boolean} [isBad]
 */
function tile(label, value, note, isBad) {
  return element("div", `tile panel ${isBad ? "bad" : ""}`, element("span", "label", label), element("strong", {}, value), element("small", {}, note));
}

/** @param {{ format: "json" | "discord" | "slack" | null, waiting: number, failure: string | null }} webhook */
export function drawWebhook({ format, waiting, failure }) {
  const detail = [failure && `The last post failed: ${failure}.`, waiting > 0 ? `${count(waiting, "event")} waiting.` : "Nothing is waiting."];
  const state = failure ? tag("Failing", "bad") : tag("No failures", "good");
  const name = { json: "Your program", discord: "Discord", slack: "Slack" }[format ?? "json"];
  const rows = format ? [row([name, " ", state], [detail.filter(Boolean).join(" ")], button("Send a test", test))] : [];
  return group(heading("Webhook"), list(rows, "Results are not posted anywhere. To post them to Discord or Slack, set SEEDCADE_WEBHOOK_URL."));
}

async function test() {
  const { failure } = await call("POST", "admin/webhook/test");
  if (failure) announce(`The test failed: ${failure}.`, "bad");
  else announce("The test was accepted.");
}
