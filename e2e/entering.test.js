import assert from "node:assert/strict";
import { after, test } from "node:test";

import { LAPTOP, PHONE, WebClient, launchBrowser, link } from "./support/browser.js";
import { JsonClient } from "./support/json-client.js";
import { scoped } from "./support/scope.js";
import { startServer } from "./support/server.js";

const timeout = 180_000;

const browser = await launchBrowser({ defer: after });

test("someone alone is playing against bots within two taps", { timeout }, () =>
  scoped(async (scope) => {
    const server = await startServer(scope);
    const phone = await WebClient.create(scope, browser, PHONE);
    await phone.open(link(server));
    await phone.press("Quick match");
    // The second tap, "Start now", is left out, because the match must also start by itself.
    const [, room] = await phone.sees(/^Match\. Room (\w+)\. You are .* in seat 1\./);

    const spectator = await JsonClient.enter(scope, server, "watch", room);
    const rivals = (await spectator.receives("lobby")).seats.slice(1);
    assert.ok(rivals.length > 0 && rivals.every(({ bot }) => bot));
    await phone.staysInSync(spectator);
  }),
);

test("an unknown code is explained, a full room can be watched, and a sloppy code works", { timeout }, () =>
  scoped(async (scope) => {
    const server = await startServer(scope);
    const laptop = await WebClient.create(scope, browser, LAPTOP);
    await laptop.open(link(server, "CDFGH"));
    await laptop.sees(/^Title\..* No room has the code CDFGH\./);

    const full = await server.makeRoom({ seats: 2 });
    await JsonClient.enter(scope, server, "join", full);
    await JsonClient.enter(scope, server, "join", full);
    await laptop.open(link(server, full));
    await laptop.sees(new RegExp(`^Room ${full} is full\\. You can watch it instead\\.`));
    await laptop.press("Watch");
    await laptop.sees(/^Lobby\..* You are watching\./);
    await laptop.leave();

    const room = await server.makeRoom({ seats: 2 });
    await laptop.press("Join a room");
    await laptop.enter(`${room.slice(0, 2)} - ${room.slice(2)}`.toLowerCase());
    await laptop.sees(new RegExp(`^Lobby\\. Room ${room}\\.`));
  }),
);
