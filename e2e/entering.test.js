import assert from "node:assert/strict";
import { after, test } from "node:test";

import { LAPTOP, PHONE, Visitor, launchBrowser, link } from "./support/browser.js";
import { Guest } from "./support/guest.js";
import { scoped } from "./support/scope.js";
import { startServer } from "./support/server.js";

const timeout = 180_000;

const browser = await launchBrowser({ defer: after });

test("someone alone is playing against bots within two taps", { timeout }, () =>
  scoped(async (scope) => {
    const server = await startServer(scope);
    const phone = await Visitor.arrive(scope, browser, PHONE);
    await phone.open(link(server));
    await phone.press("Quick match");
    // The second tap, "Start now", would only cut the wait short.
    const [, room] = await phone.sees(/^Match\. Room (\w+)\. You are .* in seat 1\./);

    const spectator = await Guest.enter(scope, server, "watch", room);
    const rivals = (await spectator.hears("lobby")).seats.slice(1);
    assert.ok(rivals.length > 0 && rivals.every(({ bot }) => bot));
    await phone.staysInSync(spectator);
  }),
);

test("an unknown code and a full room are explained, and a sloppy code works", { timeout }, () =>
  scoped(async (scope) => {
    const server = await startServer(scope);
    const laptop = await Visitor.arrive(scope, browser, LAPTOP);
    await laptop.open(link(server, "CDFGH"));
    await laptop.sees(/^Title\..* No room has the code CDFGH\./);

    const full = await server.makeRoom({ seats: 2 });
    await Guest.enter(scope, server, "join", full);
    await Guest.enter(scope, server, "join", full);
    await laptop.open(link(server, full));
    await laptop.sees(new RegExp(`^Title\\..* Room ${full} is full\\.`));

    const room = await server.makeRoom({ seats: 2 });
    await laptop.press("Join a room");
    await laptop.enter(`${room.slice(0, 2)} - ${room.slice(2)}`.toLowerCase());
    await laptop.sees(new RegExp(`^Lobby\\. Room ${room}\\.`));
  }),
);
