import assert from "node:assert/strict";
import { test } from "node:test";

import { link } from "./support/browser.js";
import { chooseGame, startMatch, twoFriends } from "./support/friends.js";
import { Guest } from "./support/guest.js";
import { flyToScore } from "./support/pilot.js";
import { scoped } from "./support/scope.js";
import { until } from "./support/until.js";

/** @import { Visitor } from "./support/browser.js" */
/** @import { Scope } from "./support/scope.js" */
/** @import { Server } from "./support/server.js" */

const timeout = 300_000;
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Starts a run from the title, and gives a spectator of it.
 * @param {Scope} scope
 * @param {{ server: Server, host: Visitor }} friends
 * @param {string} game
 */
async function startRun(scope, { server, host }, game, button = "Play") {
  await host.open(link(server));
  await chooseGame(host, game);
  await host.press(button);
  const [, room] = await host.sees(/^Match\. Room (\w+)\./);
  return Guest.enter(scope, server, "watch", room);
}

/**
 * Checks that the player's result is on the board that its own button opens, and on the API's.
 * @param {Server} server
 * @param {Visitor} visitor
 * @param {Guest} spectator
 * @param {string} board
 */
async function findScore(server, visitor, spectator, board, seat = 0) {
  const { match } = await spectator.hears("saved", 120_000);
  const own = spectator.heard.result?.standings.find((standing) => standing.seat === seat);
  await visitor.sees(/^Results\..* It counts for the leaderboard/);
  assert.equal((await visitor.status()).desyncs, 0);
  await visitor.press("Leaderboard");
  await visitor.sees(new RegExp(` ${own?.score} \\(you\\)`));
  await visitor.press("Back");
  /** @type {{ entries: { player: { id: string }, value: number, match: string }[] }} */
  const { entries } = await server.api(`leaderboards/${board}`);
  const entry = entries.find(({ player }) => player.id === own?.player);
  assert.deepEqual([entry?.value, entry?.match], [own?.score, match]);
  return own?.score ?? 0;
}

/**
 * The keys of a shortest way to a glyph.
 * @param {string[]} map
 * @param {number[]} from
 * @param {string} glyph
 */
function wayTo(map, from, glyph) {
  const ways = new Map([[String(from), /** @type {string[]} */ ([])]]);
  for (const [cell, way] of ways) {
    const [x, y] = cell.split(",").map(Number);
    if (way.length > 0 && map[y][x] === glyph) return way;
    for (const [key, [across, down]] of Object.entries(STEPS)) {
      const next = String([x + across, y + down]);
      if ((map[y + down]?.[x + across] ?? "+") !== "+" && !ways.has(next)) ways.set(next, [...way, key]);
    }
  }
  return [];
}

test("one page plays Sector 7G and Dungeon onto their boards", { timeout }, () =>
  scoped(async (scope) => {
    const friends = await twoFriends(scope);
    const { server, host } = friends;
    const wingman = await startRun(scope, friends, "Sector 7G");
    await flyToScore([host], wingman, true);
    assert.ok((await findScore(server, host, wingman, "sector-7g")) > 0);

    const scribe = await startRun(scope, friends, "Dungeon");
    await host.press("Choose your character");
    await host.enter("R");
    await until("the character to be kept", () => host.page.evaluate(() => localStorage["seedcade.settings"]?.includes('you = "R"')));
    await host.page.getByRole("textbox").waitFor({ state: "hidden" });
    // Down one floor, and then about until the moves or the health run out.
    for (let view = await scribe.hears("view"); !view.state.ending; view = await scribe.hears("view")) {
      const { map = [], you = [], floor } = view.state;
      await host.sees(new RegExp(`Floor ${floor} `));
      await host.type(wayTo(map, you, floor === 1 ? "#" : ".")[0]);
      await scribe.until("the step", () => scribe.tick > view.tick);
    }
    assert.ok((await findScore(server, host, scribe, "dungeon")) >= 100);
  }),
);

test("a daily run of Flappy Duck reaches its board, starts again with one press, and can be raced as a ghost", { timeout }, () =>
  scoped(async (scope) => {
    const friends = await twoFriends(scope);
    const { server, host, friend } = friends;
    const spectator = await startRun(scope, friends, "Flappy Duck", "Daily run");
    const score = await findScore(server, host, spectator, "flappy-duck?board=daily");
    const first = await server.api(`matches/${spectator.heard.result?.match}`);
    await host.sees(/^Results\./);
    await host.type("Space");
    await host.sees(new RegExp(`^Match\\..* Best ${score}\\.`));
    await host.type("Space");
    await spectator.until("a flap", () => spectator.count("rose", 0) > 0);

    await friend.open(first.watch.replace("127.0.0.1", new URL(link(server)).hostname));
    await friend.sees(new RegExp(`^Replay\\. Players: ${first.players[0].name}`));
    await friend.press("Race ghost");
    await friend.sees(new RegExp(`^Match\\. Room .* Racing the ghost of ${first.players[0].name}\\.`));
    await friend.sees(/^Results\..* It counts for the leaderboard/);
    assert.equal((await server.api("leaderboards/flappy-duck?board=daily")).total, 2);
  }),
);

test("two pages fly Hoshi as a team, and race in Squid Run", { timeout }, () =>
  scoped(async (scope) => {
    const friends = await twoFriends(scope);
    const { server, host, friend } = friends;
    const wingman = await Guest.enter(scope, server, "watch", await startMatch(friends, "Hoshi"));
    await friend.page.touchscreen.tap(300, 500);
    await wingman.until("the friend's shot", () => wingman.count("fired", 1) > 0);
    await flyToScore([host, friend], wingman, false);
    const team = await findScore(server, host, wingman, "hoshi?team=2");
    assert.ok(team > 0);
    assert.equal(await findScore(server, friend, wingman, "hoshi?team=2", 1), team);

    await host.open(link(server));
    const judge = await Guest.enter(scope, server, "watch", await startMatch(friends, "Squid Run"));
    await host.sees(/Running/);
    await host.type("Space");
    await friend.page.touchscreen.tap(100, 300);
    await judge.until("both to jump", () => judge.count("rose", 0) > 0 && judge.count("rose", 1) > 0);
    for (const [seat, runner] of [host, friend].entries()) {
      assert.ok((await findScore(server, runner, judge, "squid-run", seat)) > 0);
    }
  }),
);
