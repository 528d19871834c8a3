// The live rooms.

import { call, get } from "./api.js";
import { ask, closer, open } from "./dialogs.js";
import { button, element, group, heading, list, name, playerLink, row, tag } from "./dom.js";
import { visit } from "./keys.js";
import { count } from "./wording.js";

/** @typedef {{ code: string, game: string, host: string | null, players: number, playing: boolean, public: boolean }} Room */

const MOST_SHOWN = 100;

/**
 * @param {Room[]} rooms
 * @param {(id: string) => string} gameName
 */
export function drawRooms(rooms, gameName) {
  // A room keeps its place when people come and go, so that a tap does not land on its neighbour.
  const shown = rooms.length > MOST_SHOWN ? [...rooms].sort((one, other) => other.players - one.players).slice(0, MOST_SHOWN) : rooms;
  const rows = shown.map((room) =>
    row(
      [`${room.code} · ${gameName(room.game)} `, room.playing && tag("Playing", "good"), " ", room.public && tag("Public", "muted")],
      [count(room.players, "player"), room.host && " · host ", room.host && name(room.host)],
      button("Who", () => showPlayers(room.code)),
      button("Watch", () => visit("./", { watch: room.code })),
      button("Close", () => close(room), "danger"),
    ),
  );
  const rest = rooms.length > MOST_SHOWN && element("p", "note", `These are the fullest of ${count(rooms.length, "room")}.`);
  return group(heading("Rooms"), list(rows, "No room is open."), rest);
}

/** @param {string} code */
async function showPlayers(code) {
  /** @type {{ players: (import("./api.js").Player & { status: string })[] }} */
  const { players } = await get(`rooms/${code}`);
  const rows = players.map((player) => row([playerLink(player)], [player.status.replaceAll("_", " ")]));
  open([`Room ${code}`], list(rows, "Nobody is in it."), element("div", "buttons", closer("Done")));
}

/** @param {Room} room */
function close({ code }) {
  ask({
    title: [`Close room ${code}?`],
    text: "Everyone is taken out of it. A match that is running ends, and does not count.",
    answer: "Close the room",
    isDangerous: true,
    act: () => call("DELETE", `admin/rooms/${code}`).then(() => `Room ${code} is closed.`),
  });
}
