// Dungeon, Flappy Duck and Squid Run, from the title screen to the leaderboard.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { FAST_FRAMES, HOST, LOW_RES_LAPTOP, PHONE, WebClient, launchBrowser } from "./support/browser.js";
import { JsonClient } from "./support/json-client.js";
import { flapThroughFirstGap } from "./support/pilot.js";
import { scoped } from "./support/scope.js";
import { assertScoreOnBoard, startRun } from "./support/score-runs.js";
import { startServer } from "./support/server.js";
import { openTwoPages, startMatch } from "./support/two-pages.js";
import { until } from "./support/until.js";

const timeout = 300_000;
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * The keys that walk a shortest path to a glyph on a map of Dungeon.
 * @param {string[]} map
 * @param {number[]} from
 * @param {string} glyph
 */
function pathTo(map, from, glyph) {
  const paths = new Map([[String(from), /** @type {string[]} */ ([])]]);
  for (const [cell, path] of paths) {
    const [x, y] = cell.split(",").map(Number);
    if (path.length > 0 && map[y][x] === glyph) return path;
    for (const [key, [across, down]] of Object.entries(STEPS)) {
      const next = String([x + across, y + down]);
      if ((map[y + down]?.[x + across] ?? "+") !== "+" && !paths.has(next)) paths.set(next, [...path, key]);
    }
  }
  return [];
}

const browser = await launchBrowser({ defer: after });

test("one page plays Dungeon onto its board", { timeout }, () =>
  scoped(async (scope) => {
    const server = await startServer(scope);
    const player = await WebClient.create(scope, browser, LOW_RES_LAPTOP);
    const spectator = await startRun(scope, server, player, "Dungeon");
    await player.press("Choose your character");
    await player.enter("R");
    await until("the character to be kept", () => player.page.evaluate(() => localStorage["seedcade.settings"]?.includes('you = "R"')));
    await player.page.getByRole("textbox").waitFor({ state: "hidden" });
    // The player goes down one floor, passes the gifts, and then waits until the moves and the health have run out.
    for (let view = await spectator.receives("view"); !view.state.ending; view = await spectator.receives("view")) {
      const { map = [], you = [], floor, offer } = view.state;
      await player.sees(offer ? /Take a gift/ : new RegExp(`Floor ${floor} (?!.*Take a gift)`));
      if (offer) await player.press(/^No gift/);
      else await player.type(floor === 1 ? pathTo(map, you, "#")[0] : "Space");
      await spectator.until("the move", () => spectator.tick > view.tick);
    }
    assert.ok((await assertScoreOnBoard(server, player, spectator, "dungeon")) >= 100);
  }),
);

test("a daily run of Flappy Duck reaches its board, starts again with one press, and can be raced as a ghost", { timeout }, () =>
  scoped(async (scope) => {
    const server = await startServer(scope);
    const player = await WebClient.create(scope, browser, LOW_RES_LAPTOP, FAST_FRAMES);
    const spectator = await startRun(scope, server, player, "Flappy Duck", "Daily run");
    await flapThroughFirstGap(player, spectator);
    const score = await assertScoreOnBoard(server, player, spectator, "flappy-duck?board=daily");
    const first = await server.api(`matches/${spectator.latest.result?.match}`);
    const flapsBefore = spectator.count("rose", 0);
    await player.sees(/^Results\./);
    await player.type("Space");
    await player.sees(new RegExp(`^Match\\..* Best ${score}\\.`));
    await player.type("Space");
    await spectator.until("a flap in the second run", () => spectator.count("rose", 0) > flapsBefore);

    const friend = await WebClient.create(scope, browser, PHONE);
    await friend.open(first.watch.replace("127.0.0.1", HOST));
    await friend.sees(new RegExp(`^Replay\\. Players: ${first.players[0].name}\\. Game: Flappy Duck, Daily run of`));
    await friend.press("Race ghost");
    await friend.sees(new RegExp(`^Match\\. Room .* Racing the ghost of ${first.players[0].name}\\.`));
    await friend.sees(/Flap to start\./);
    await friend.page.touchscreen.tap(100, 300);
    await friend.sees(/^Results\..* It counts for the leaderboard/);
    assert.equal((await server.api("leaderboards/flappy-duck?board=daily")).total, 2);
  }),
);

test("two pages race in Squid Run", { timeout }, () =>
  scoped(async (scope) => {
    const pages = await openTwoPages(scope, browser);
    const { server, host, friend } = pages;
    const spectator = await JsonClient.enter(scope, server, "watch", await startMatch(pages, "Squid Run"));
    await host.sees(/Running/);
    await host.type("Space");
    await friend.page.touchscreen.tap(100, 300);
    await spectator.until("both to jump", () => spectator.count("rose", 0) > 0 && spectator.count("rose", 1) > 0);
    for (const [seat, runner] of [host, friend].entries()) await assertScoreOnBoard(server, runner, spectator, "squid-run", seat);
  }),
);
