import assert from "node:assert/strict";
import { after, test } from "node:test";

import { LOW_RES_LAPTOP, WebClient, launchBrowser, link } from "./support/browser.js";
import { JsonClient } from "./support/json-client.js";
import { scoped } from "./support/scope.js";
import { startServer } from "./support/server.js";

const timeout = 240_000;

const browser = await launchBrowser({ defer: after });

test("the host role passes on, and a host warms up, emotes, sets the seed and removes a player", { timeout }, () =>
  scoped(async (scope) => {
    const server = await startServer(scope);
    const room = await server.makeRoom({ seats: 3 });
    const firstHost = await JsonClient.enter(scope, server, "join", room);
    const host = await WebClient.create(scope, browser, LOW_RES_LAPTOP);
    await host.open(link(server, room));
    await host.sees(/^Lobby\./);
    await host.nextFrame();
    firstHost.send("leave");
    await host.sees(/You are the host now\./);

    const { token } = await server.api("players", { name: "Pest" });
    const pest = await JsonClient.enter(scope, server, "join", room, token);
    await host.press("Warm up");
    pest.send("ready");
    await host.sees(/^Warm-up\. 1 other in the lobby, 1 ready\. Round 1/);
    await host.press("Back to lobby");
    await host.press("Say something");
    await host.press("Good luck!");
    assert.equal((await pest.receives("emoted")).emote, "good_luck");
    pest.send({ emote: "oops" });
    await host.sees(/Pest says: Oops!/);

    await host.press("Match options");
    await host.press("Type a seed");
    await host.enter("many");
    await host.sees(/^Choose a seed\..* A seed is a whole number/);
    await host.enter("42");
    await pest.until("the seed", () => pest.latest.lobby?.seed === "42");
    await host.sees(/Next match: Seed 42\./);
    await host.press("Back");

    await host.press("Remove Pest");
    await host.press("Remove");
    await host.sees(/^Lobby\. Room \w+\. Players: [^,]* \(you, host, not ready\)\./);
    await assert.rejects(JsonClient.enter(scope, server, "join", room, token), /"removed"/);
  }),
);

test("any public room can be watched, and a latecomer watches and then has a seat", { timeout }, () =>
  scoped(async (scope) => {
    const server = await startServer(scope);
    for (let made = 0; made < 6; made++) await server.makeRoom({ public: true, bots: 2, seats: 2 });
    const last = (await server.api("rooms")).rooms.at(-1).code;
    const latecomer = await WebClient.create(scope, browser, LOW_RES_LAPTOP);
    await latecomer.open(link(server));
    await latecomer.press("Join a room");
    await latecomer.press("More rooms");
    await latecomer.press(`Watch ${last}`);
    await latecomer.sees(new RegExp(`^Match\\. Room ${last}\\. Watching\\.`));

    const room = await server.makeRoom({ flexible: true });
    const players = [await JsonClient.enter(scope, server, "join", room), await JsonClient.enter(scope, server, "join", room)];
    for (const player of players) player.send("ready");
    await players[0].receives("view");
    await latecomer.open(link(server, room));
    await latecomer.sees(/^Match\..* Watching until the next match\./);
    players[1].send("leave");
    await latecomer.press("Rematch");
    await latecomer.sees(/^Lobby\..*\(you, ready\)/);
    const notReady = latecomer.page.getByRole("button", { name: "Not ready" });
    await notReady.waitFor({ state: "attached" });

    latecomer.expectOutage();
    await server.stop("SIGKILL");
    await latecomer.sees(/ Reconnecting\.$/);
    await notReady.waitFor({ state: "detached" });
    await latecomer.leave();
    await latecomer.sees(/^Title\./);
  }),
);
