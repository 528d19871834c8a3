// The process that runs the clients. Once they have joined they count patches without decoding them, to save CPU.

import { clocks, handleCommands } from "./child.js";
import { joinMatch } from "./client.js";

const totals = { messagesDown: 0, messagesUp: 0 };

handleCommands({
  /** @param {import("./child.js").Options & { url: string }} options */
  async join({ url, variant, rooms, seed }) {
    let players = 0;
    for (let i = 0; i < rooms; i++) {
      for (const room of await joinMatch(url, variant, seed * 1000 + i, () => totals.messagesUp++)) {
        const { ws } = /** @type {{ ws: WebSocket }} */ (/** @type {unknown} */ (room.connection.transport));
        ws.onmessage = () => totals.messagesDown++;
        players++;
      }
    }
    return players;
  },

  sample: () => ({ ...clocks(), ...totals }),
});
