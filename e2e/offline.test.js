import assert from "node:assert/strict";
import { test } from "node:test";

import { FAST_FRAMES, LOW_RES_LAPTOP, WebClient, launchBrowser, link } from "./support/browser.js";
import { LONGEST_ROUND_MS } from "./support/json-client.js";
import { scoped } from "./support/scope.js";
import { startServer } from "./support/server.js";

/** Runs in the page. An offline match follows this clock, but advances at most a tenth of a second in each frame. */
function speedUpClock() {
  const now = performance.now.bind(performance);
  performance.now = () => now() * 6;
}

/** @param {WebClient} player */
async function playToOneWin(player) {
  await player.press("Play offline");
  await player.press("Match options");
  await player.press("Rounds to win: less");
  await player.sees(/Rounds to win: 1\./);
  await player.press("Back");
}

test("with the server gone, a match is played, paused and finished, and its score is kept", { timeout: 4 * LONGEST_ROUND_MS }, () =>
  scoped(async (scope) => {
    const server = await startServer(scope);
    const player = await WebClient.create(scope, await launchBrowser(scope), LOW_RES_LAPTOP, FAST_FRAMES);
    await player.page.addInitScript(speedUpClock);
    await player.open(link(server));
    const [, name] = await player.sees(/^Title\. You are ([^.]+)\./);
    player.expectOutage();
    await server.stop("SIGKILL");

    await playToOneWin(player);
    await player.sees(/^Lobby\. Offline\..* No scores yet/);
    await player.press("Ready");
    await player.sees(/^Match\. Offline\..* Round 1: rocks/);
    await player.setTab("hide");
    await player.setTab("show");
    await player.sees(/ Paused\.$/);
    await player.press("Resume");
    await player.sees(/Round 1: \w+\.$/);
    await player.type("Escape");
    await player.sees(/ Paused\.$/);
    await player.type("Escape");

    for (const key of ["ArrowLeft", "Space"]) await player.page.keyboard.down(key);
    await player.until("the match to end", ({ text }) => !text.startsWith("Match."), 3 * LONGEST_ROUND_MS);
    await player.sees(/^Final kill, in slow motion\./);
    // The party's points follow the standings, so the first number after the name is the score.
    const [, score] = await player.sees(new RegExp(`^Results\\. Offline\\..*?\\d\\. ${name} (\\d+)[,.].* A new best on this device!`));
    assert.equal((await player.status()).desyncs, 0);
    await player.press("Watch replay");
    await player.sees(new RegExp(`^Replay\\. Players: ${name}, Bot`));

    await server.startAgain();
    await player.page.reload();
    await player.sees(/^Results\. Offline\./);
    await player.press("Back to lobby");
    await player.sees(new RegExp(`Best on this device: ${score} \\(\\d\\w\\w of 4\\)\\.$`));
    await player.leave();
    await player.sees(new RegExp(`^Title\\. You are ${name}\\.`));
    assert.deepEqual((await server.api("matches")).matches, []);
  }),
);
