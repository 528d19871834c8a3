// A program at a party. It plays whichever game comes, and outlasts a restart of the server.

import { Autoplayer } from "../released/autoplay.js";
import { JsonClient } from "./json-client.js";

/** @import { Scope } from "./scope.js" */
/** @import { ApiClient } from "./server.js" */

const ACT_EVERY_MS = 25;

export class PartyGuest {
  /** @type {{ match: string, player: Autoplayer } | undefined} */
  #playing;

  /**
   * @param {Scope} scope
   * @param {ApiClient} server
   * @param {string} room
   * @param {{ name: string, ticks: number }} guest In real time it stops playing after `ticks`, so that its run ends.
   */
  static async join(scope, server, room, { name, ticks }) {
    const { token } = await server.api("players", { name, program: true });
    const enter = () => JsonClient.enter(scope, server, "join", room, token);
    const guest = new PartyGuest(await enter(), enter);
    const timer = setInterval(() => guest.#act(ticks), ACT_EVERY_MS);
    scope.defer(() => clearInterval(timer));
    return guest;
  }

  /**
   * @param {JsonClient} client
   * @param {() => Promise<JsonClient>} enter
   */
  constructor(client, enter) {
    this.client = client;
    this.enter = enter;
  }

  async rejoin() {
    this.client = await this.enter();
    this.#playing = undefined;
  }

  /** @param {number} ticks */
  #act(ticks) {
    const { client } = this;
    const { lobby, error } = client.latest;
    if (error || !lobby?.playing || lobby.paused || lobby.seat === null) return;
    if (this.#playing?.match !== lobby.playing) {
      delete client.latest.result;
      this.#playing = { match: lobby.playing, player: new Autoplayer(client, lobby.game) };
    }
    if (client.latest.view?.legal || client.tick < ticks) this.#playing.player.act();
    else client.send({ input: {} });
  }
}
