// Seasons.

import { call, get } from "./api.js";
import { ask, field } from "./dialogs.js";
import { button, element, group, name, pagedList, row, tag } from "./dom.js";
import { visit } from "./keys.js";
import { day } from "./wording.js";

/** @typedef {{ id: string, name: string, from: string, until: string, status: string }} Season */

export async function drawSeasons() {
  /** @param {string} [cursor] */
  async function load(cursor) {
    const { seasons, next } = await get("seasons", { cursor, limit: "20" });
    return { rows: seasons.map(seasonRow), next };
  }
  return group(
    element("div", "heading", element("h1", {}, "Seasons"), button("New season", make, "primary")),
    await pagedList(load, "A season has boards of its own, on which everyone starts afresh, and champions at its end."),
  );
}

/** @param {Season} season */
function seasonRow(season) {
  return row(
    [name(season.name), " ", tag(season.status, season.status === "running" ? "good" : "muted")],
    [`${day(season.from)} to ${day(season.until)}`],
    season.status !== "upcoming" && button("Boards", () => visit("leaderboard/overall", { season: season.id })),
    button("Delete", () => remove(season), "danger"),
  );
}

async function make() {
  const { today, time_zone: zone } = await get("leaderboards", { limit: "1" });
  ask({
    title: ["New season"],
    text: `Both days count, in the time zone ${zone}. Matches that were played on those days count too.`,
    fields: [
      field("Name", { name: "name", placeholder: "Winter league", required: true }),
      element("div", "pair", field("First day", { name: "from", type: "date", value: today, required: true }), field("Last day", { name: "until", type: "date", required: true })),
    ],
    answer: "Make the season",
    async act(body) {
      if (body.until < body.from) throw new Error("The last day is before the first.");
      await call("POST", "admin/seasons", body);
      return "The season is made.";
    },
  });
}

/** @param {Season} season */
function remove(season) {
  ask({
    title: ["Delete the season ", name(season.name), "?"],
    text: "Its boards and champions go, and its matches stay. A new season with the same days brings the boards back.",
    answer: "Delete",
    isDangerous: true,
    act: () => call("DELETE", `admin/seasons/${season.id}`).then(() => "The season is deleted."),
  });
}
