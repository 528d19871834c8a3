import assert from "node:assert/strict";
import { test } from "node:test";

import { hideTab, startMatch, tapFire, tapTurn } from "./support/bad-link.js";
import { TICKS_PER_SECOND } from "./support/json-client.js";
import { scoped } from "./support/scope.js";

test("on a bad link no tap is lost, and a hidden tab comes back in sync", { timeout: 300_000 }, () =>
  scoped(async (scope) => {
    const match = await startMatch(scope);
    await tapTurn(match, 15);
    await tapFire(match, 5);
    await match.player.staysInSync(match.rival);

    // Ten seconds is longer than either end waits on a silent socket.
    const { ticksBehind } = await hideTab(match, 10);
    assert.ok(ticksBehind < TICKS_PER_SECOND, `Its first frame was ${ticksBehind} ticks behind`);
  }),
);
