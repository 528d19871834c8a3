// `scripts/bench outside-game` checks that a game can be made away from the checkout. It builds examples/swarm against
// this repository's last commit, plays it in two browsers through a restart, and follows its score to the board.

import assert from "node:assert/strict";
import { cp, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

import { FAST_FRAMES, LOW_RES_LAPTOP, PHONE, WebClient, launchBrowser, link } from "../support/browser.js";
import { Pad } from "../support/gamepads.js";
import { JsonClient } from "../support/json-client.js";
import { run, setting } from "../support/programs.js";
import { scoped, temporaryFolder } from "../support/scope.js";
import { startServer } from "../support/server.js";
import { step } from "../support/step.js";

/** @import { Scope } from "../support/scope.js" */
/** @import { Server } from "../support/server.js" */

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
/** Builds of the same commit reuse this folder. */
const TARGET = join(setting("CARGO_TARGET_DIR"), "outside-game");
const SWARM_SERVER = join(TARGET, "debug/swarm-server");
/** An angle has this many units in a quarter turn. */
const QUARTER_TURN = 16_384;
const LONGEST_MATCH_MS = 360_000;

await scoped(async (scope) => {
  const [source, dataFolder] = [await temporaryFolder(scope), await temporaryFolder(scope)];
  await step("it builds away from the checkout, from a git URL", () => build(source));
  const server = await startServer(scope, { program: SWARM_SERVER, dataFolder });
  await server.prints("stdout", /The Hive is at http/);

  const { laptop, phone, room } = await step("two browsers start a match", () => startMatch(scope, server));
  await step("keys and mouse, two sticks and two thumbs each move and aim", async () =>
    tryControls(await JsonClient.enter(scope, server, "watch", room), laptop, phone),
  );
  await step("the match goes on after the server is killed", () => restart(server, [laptop, phone]));
  const match = await step("both scores are on the board", () => finish(server, [laptop, phone]));
  await step("the replay verifies, and plays in the browser", () => verify(server, match, laptop, source));

  await step("a server without the game opens its database, and lists the match", async () => {
    await Promise.all([laptop, phone].map(({ page }) => page.close()));
    await server.stop("SIGTERM");
    const stock = await startServer(scope, { dataFolder });
    assert.deepEqual((await stock.api("matches?game=swarm")).matches.map((/** @type {any} */ it) => it.id), [match]);
    assert.equal((await stock.api("leaderboards/swarm?board=score&team=2")).entries[0].match, match);
    assert.match(await (await stock.ask(`leaderboard/matches/${match}`)).text(), /Swarm/);
  });
  const balance = ["run", "--release", "--package", "swarm-rules", "--example", "balance"];
  console.log(`\nHeadless play, on one core:\n\n${(await cargo(source, balance)).stdout}`);
});

/**
 * @param {string} folder
 * @param {string[]} args
 */
function cargo(folder, args) {
  return run("cargo", args, { cwd: folder, env: { ...process.env, CARGO_TARGET_DIR: TARGET } });
}

/** @param {string} folder */
async function build(folder) {
  await cp(join(ROOT, "examples/swarm"), folder, { recursive: true, filter: (path) => !path.endsWith("/swarm/target") });
  await cp(join(ROOT, "Cargo.lock"), join(folder, "Cargo.lock"));
  const manifest = join(folder, "Cargo.toml");
  const fromGit = (await readFile(manifest, "utf8")).replaceAll(/path = "[^"]*"/g, `git = "${pathToFileURL(ROOT).href}"`);
  await writeFile(manifest, fromGit);
  await cargo(folder, ["build", "--workspace"]);
  assert.match((await run(join(TARGET, "debug/swarm-client"), ["--version"])).stdout, /^swarm \d/);
}

/**
 * @param {Scope} scope
 * @param {Server} server
 */
async function startMatch(scope, server) {
  const browser = await launchBrowser(scope);
  const [laptop, phone] = await Promise.all([LOW_RES_LAPTOP, PHONE].map((device) => WebClient.create(scope, browser, device, FAST_FRAMES)));
  await laptop.open(link(server));
  assert.equal(await laptop.page.title(), "The Hive");
  await laptop.press("Make a room");
  await laptop.press("Got it");
  const [, room] = await laptop.sees(/^Lobby\. Room (\w+)\./);
  await phone.open(link(server, room));
  await phone.press("Got it");
  await phone.play("Ready");
  await laptop.press("Ready");
  for (const player of [laptop, phone]) await player.sees(/^Match\..* Wave 1 of 10/);
  return { laptop, phone, room };
}

/**
 * @param {JsonClient} spectator
 * @param {WebClient} laptop
 * @param {WebClient} phone
 */
async function tryControls(spectator, laptop, phone) {
  /** @type {(what: string, seat: number, check: (ship: any) => boolean) => Promise<unknown>} */
  const shipShows = (what, seat, check) =>
    spectator.until(what, () => spectator.latest.view && check(spectator.latest.view.state.ships[seat]));
  /** @type {(ship: any, quarters: number) => boolean} */
  const aims = (ship, quarters) => Math.abs(ship.aim - quarters * QUARTER_TURN) < QUARTER_TURN / 2;

  await laptop.page.mouse.move(400, 445);
  await laptop.page.mouse.down();
  await laptop.page.keyboard.down("ArrowUp");
  await shipShows("the keys to go up and the mouse to aim down", 0, (ship) => ship.velocity.y < 0 && aims(ship, 1));
  await laptop.page.keyboard.up("ArrowUp");
  await laptop.page.mouse.up();

  const pad = await Pad.plugIn(laptop, 0);
  await pad.lean(1, 0);
  await shipShows("the left stick to go right", 0, (ship) => ship.velocity.x > 0);
  await pad.aim(-1, 0);
  await shipShows("the right stick to aim left", 0, (ship) => aims(ship, 2));
  await pad.lean(0, 0);

  const touch = await phone.page.context().newCDPSession(phone.page);
  const thumbs = [{ id: 0, x: 90, y: 560 }, { id: 1, x: 280, y: 560 }];
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: thumbs });
  await phone.nextFrame();
  await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ ...thumbs[0], x: 40 }, { ...thumbs[1], y: 510 }] });
  await shipShows("one thumb to go left and the other to aim up", 1, (ship) => ship.velocity.x < 0 && aims(ship, 3));
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  spectator.send("leave");
}

/**
 * @param {Server} server
 * @param {WebClient[]} players
 */
async function restart(server, players) {
  const [laptop] = players;
  await laptop.page.keyboard.down("Space");
  await laptop.sees(/Kills: [1-9]/);
  const { tick } = await laptop.status();
  players.forEach((player) => player.expectOutage());
  await server.stop("SIGKILL");
  await server.startAgain();
  for (const player of players) {
    await player.until("the match to go on", (status) => status.text.startsWith("Match.") && status.tick > tick + 180);
    assert.equal((await player.status()).desyncs, 0);
  }
  await laptop.page.keyboard.up("Space");
}

/**
 * Lets the enemies win, and gives the match's id.
 * @param {Server} server
 * @param {WebClient[]} players
 * @returns {Promise<string>}
 */
async function finish(server, players) {
  for (const player of players) await player.until("the results", ({ text }) => /^Results\..* Saved\./.test(text), LONGEST_MATCH_MS);
  const [, shown] = await players[0].sees(/ (\d+)\. Saved\. It counts for the leaderboard/);
  assert.ok(Number(shown) > 0);
  const { entries } = await server.api("leaderboards/swarm?board=score&team=2");
  assert.deepEqual(entries.map((/** @type {any} */ entry) => entry.value), [Number(shown), Number(shown)]);
  return entries[0].match;
}

/**
 * @param {Server} server
 * @param {string} match
 * @param {WebClient} player
 * @param {string} folder
 */
async function verify(server, match, player, folder) {
  const file = join(folder, "match.seedcade");
  await writeFile(file, new Uint8Array(await (await server.ask(`api/v1/matches/${match}/replay`)).arrayBuffer()));
  const [{ score }] = (await server.api(`matches/${match}`)).standings;
  assert.match((await run(SWARM_SERVER, ["verify", file])).stdout, new RegExp(`\\b${score}\\b`));
  await player.press("Watch replay");
  await player.sees(/^Replay\..* Wave 1 of 10/);
}
