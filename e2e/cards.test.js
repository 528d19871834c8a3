import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { after, test } from "node:test";

import { launchBrowser } from "./support/browser.js";
import { JsonClient } from "./support/json-client.js";
import { scoped } from "./support/scope.js";
import { chooseAcornMove, chooseGame, openTwoPages, playToResults, startMatch } from "./support/two-pages.js";
import { until } from "./support/until.js";

/** @import { WebClient } from "./support/browser.js" */
/** @import { Server } from "./support/server.js" */

const timeout = 300_000;

/**
 * Restarts the server, and checks that both pages come back to what they showed.
 * @param {{ server: Server, both: WebClient[] }} pages
 */
async function restart({ server, both }) {
  const shown = () => Promise.all(both.map(async (player) => (await player.status()).text));
  const before = await shown();
  for (const player of both) player.expectOutage();
  await server.stop("SIGTERM");
  await server.startAgain();
  await Promise.all(both.map((player) => player.sees(/Going on in/)));
  await until(`the pages to show ${before} again`, async () => String(await shown()) === String(before));
}

/**
 * @param {string} status
 * @param {string[]} buttons
 */
function chooseStanceMove(status, buttons) {
  if (status.includes("Waiting for")) return undefined;
  const wanted = [/^(Show my cards|Go on)/, status.includes("(0 taken)") && /^Take/, status.includes("nothing") && /^Place (Kick|Jab|Move)/, /^(Done|Fight)$/];
  return wanted.map((pattern) => buttons.find((name) => pattern && pattern.test(name))).find(Boolean);
}

const browser = await launchBrowser({ defer: after });

test("two pages play Acorn to the end, through a restart in mid-turn, and its deal can be checked", { timeout }, () =>
  scoped(async (scope) => {
    const pages = await openTwoPages(scope, browser);
    const { server, host, both } = pages;
    const room = await startMatch(pages, "Acorn");
    const announced = (await JsonClient.enter(scope, server, "watch", room)).latest.lobby?.seed_hash;
    await until("acorns to be at risk", async () => {
      for (const player of both) {
        const { text } = await player.status();
        if (/Your turn.* [12] acorns? at risk/.test(text)) return true;
        if (text.includes("Your turn")) await player.pressIfThere("Flip card 2");
      }
    });
    for (const player of both) await player.sees(/ [12] acorns? at risk/);
    await restart(pages);

    await playToResults(both, chooseAcornMove);
    await host.sees(/Saved\. It counts for the leaderboard\./);
    const { entries } = await server.api("leaderboards/acorn?board=wins");
    const { seed, standings } = await server.api(`matches/${entries[0].match}`);
    assert.ok(standings[0].stats.acorns >= 10 && standings[1].stats.acorns < 10);
    assert.equal(createHash("sha256").update(seed).digest("hex"), announced);
    await host.press("Watch replay");
    await host.sees(/^Replay\..* has [1-9]\d* acorns? at risk/);
  }),
);

test("two pages play Stance to the end, through a restart in mid-plan, and one device hides each hand", { timeout }, () =>
  scoped(async (scope) => {
    const pages = await openTwoPages(scope, browser);
    const { host, friend, both } = pages;
    await startMatch(pages, "Stance", { "Bouts to win": 1, Health: 10 });
    await host.play("My deck");
    await host.press("Read Block");
    await host.play("Remove Block");
    await host.play("Done");
    // The status ends with the tip once the notices about the options have gone.
    await friend.sees(/is ready\. Tip: Add two cards.* its damage\.$/);
    for (const name of ["Done", "Go on"]) await friend.play(name);
    await Promise.all(both.map((player) => player.sees(/turn 1 of 8.* Your plan: nothing/)));
    await host.press("Slot 3");
    const card = (await host.buttons()).find((name) => name.startsWith("Place")) ?? "";
    await host.play(card);
    await host.sees(new RegExp(`Your plan: nothing, nothing, ${card.slice("Place ".length)}, nothing, nothing\\.`));
    await restart(pages);

    await playToResults(both, chooseStanceMove);
    for (const player of both) await player.sees(/^Results\..* Not on the leaderboard\./);

    await friend.play("Back to lobby");
    await friend.leave();
    await chooseGame(friend, "Stance");
    for (const name of ["Play offline", "Remove Bot Nova", "Add a player on this device", "Ready"]) await friend.play(name);
    for (const seat of ["P1", "P2", "P1"]) {
      await friend.sees(new RegExp(`Pass the device to [^.]*\\(${seat}\\)`));
      assert.deepEqual(await friend.buttons(), ["Show my cards", "Pause"]);
      await friend.play("Show my cards");
      await friend.play((await friend.buttons()).includes("Done") ? "Done" : "Fight");
      await friend.press("Go on");
    }
  }),
);
