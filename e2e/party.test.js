import assert from "node:assert/strict";
import { after, test } from "node:test";

import { LOW_RES_LAPTOP, PHONE, WebClient, launchBrowser, link } from "./support/browser.js";
import { createDatabase } from "./support/database.js";
import { PartyGuest } from "./support/party-guest.js";
import { run } from "./support/programs.js";
import { scoped } from "./support/scope.js";
import { startServer } from "./support/server.js";
import { chooseAcornMove } from "./support/two-pages.js";
import { until } from "./support/until.js";

/** @typedef {{ player: string | null, place: number, score: number }} Standing */
/** @typedef {{ game: string, unranked: string | null, standings: Standing[], players: { id: string, name: string }[] }} Match */

const timeout = 400_000;
const TELEVISION = { viewport: { width: 960, height: 540 }, deviceScaleFactor: 0.5 };

const browser = await launchBrowser({ defer: after });

/**
 * Works out the party points from the stored matches, by the rule in docs/parties.md.
 * @param {Match[]} matches Each game was played for one round.
 */
function pointsByName(matches) {
  /** @type {Map<string, number>} */
  const points = new Map();
  for (const { game, standings, players } of matches) {
    const isVersus = game === "acorn";
    const field = isVersus ? standings : matches.filter((other) => other.game === game).flatMap((other) => other.standings);
    const merit = (/** @type {Standing} */ { place, score }) => (isVersus ? -place : score);
    for (const { id, name } of players) {
      const own = standings.find(({ player }) => player === id);
      assert.ok(own);
      const shares = field.filter((other) => other !== own).map((other) => (Math.sign(merit(own) - merit(other)) + 1) / 2);
      const earned = Math.round((100 * shares.reduce((sum, share) => sum + share)) / shares.length);
      points.set(name, (points.get(name) ?? 0) + earned);
    }
  }
  return points;
}

/**
 * Moves on from a result, if the page shows one, and waits for the screen after it.
 * @param {WebClient} page
 * @param {RegExp} next
 */
async function continueTo(page, next) {
  const isOnResult = async () => (await page.buttons()).includes("Continue");
  await page.until(`a result or ${next}`, async ({ text }) => next.test(text) || isOnResult());
  if (await isOnResult()) await page.press("Continue");
  await page.sees(next);
}

/**
 * Reads the places from a status, such as "Podium: 1. Ada, 2. Bo."
 * @param {WebClient} page
 */
async function podiumOn(page) {
  const [, places] = await page.sees(/Podium: ((?:\d\. [^.,]+[.,] ?)+)/);
  return places.replaceAll(" (program)", "").replace(/\. ?$/, "").split(", ").sort();
}

test("a laptop, a phone, a big screen and five programs play an evening to the right podium", { timeout }, () =>
  scoped(async (scope) => {
    const databaseUrl = await createDatabase(scope);
    const server = await startServer(scope, { databaseUrl });
    const [laptop, phone, screen] = await Promise.all(
      [LOW_RES_LAPTOP, PHONE, TELEVISION].map((device) => WebClient.create(scope, browser, device)),
    );
    const people = [laptop, phone];
    await laptop.open(link(server));
    await laptop.press("Make a room");
    const [, room] = await laptop.sees(/^Lobby\. Room (\w+)\./);
    await Promise.all([phone.open(link(server, room)), screen.open(`${link(server)}?watch=${room}`)]);
    await phone.sees(/^Lobby\./);
    /** @type {PartyGuest[]} */
    const guests = [];
    /** @param {string} name */
    const invite = async (name) => guests.push(await PartyGuest.join(scope, server, room, { name, ticks: 200 + 120 * guests.length }));
    for (const name of ["Ant", "Bee", "Cod"]) await invite(name);
    await screen.sees(/^Big screen\..* Joined: [^,]+, [^,]+, Ant \(program\), Bee \(program\), Cod \(program\)\./);

    for (const button of ["Party", "Format", "Flappy Duck", "Acorn", "Squid Run", "Start playlist"]) await laptop.press(button);
    /** @param {RegExp} game */
    const startRound = async (game) => {
      for (const page of people) {
        await continueTo(page, game);
        await page.press("Ready");
        await page.sees(/\(you,( host,)? ready\)/);
      }
      for (const guest of guests) guest.client.send("ready");
      await Promise.all(people.map((page) => page.sees(/^Match\..* You are /)));
    };
    /** @param {number} rounds */
    const hasPlayed = async (rounds) => (await server.api(`rooms/${room}`)).party.rounds === rounds;

    // Five fit at one table, and two come late.
    await startRound(/Game: Flappy Duck\. Game 1 of 3\./);
    await guests[0].client.receives("view");
    for (const name of ["Doe", "Eel"]) await invite(name);
    await until("the first round", () => hasPlayed(1));

    // Seven need four tables, and the server is killed while they play.
    await startRound(/Game: Acorn\. Game 2 of 3\./);
    await screen.sees(/Table 1: .*Table 4: /);
    await screen.sees(/Table \d, ended/);
    await screen.page.reload();
    await screen.sees(/^Big screen\..*Table 4/);
    // A kill loses what is not stored yet, and that must not be the start of the round. A room has a stored log only
    // while a match is running.
    const storedLogs = () => run("psql", ["--no-psqlrc", "--tuples-only", "--command", "SELECT 1 FROM room_logs", databaseUrl]);
    await until("a checkpoint of the round", async () => (await storedLogs()).stdout.trim());
    for (const page of [...people, screen]) page.expectOutage();
    await server.stop("SIGKILL");
    await Promise.all([...people, screen].map((page) => page.sees(/Reconnecting/)));
    await server.startAgain();
    await Promise.all(guests.map((guest) => guest.rejoin()));
    await screen.until("the big screen to be back", ({ text }) => !text.includes("Reconnecting"));
    await until("the second round", async () => {
      for (const page of people) {
        const move = chooseAcornMove((await page.status()).text, await page.buttons());
        if (move) await page.pressIfThere(move);
      }
      return hasPlayed(2);
    }, 240_000);

    // One leaves with their points, and the other six run one level at two tables.
    guests.shift()?.client.send("leave");
    await screen.sees(/Squid Run\. Score: 1\. /);
    await startRound(/Game: Squid Run\. Game 3 of 3\./);
    await until("the last round", () => hasPlayed(3), 120_000);

    const { party } = await server.api(`rooms/${room}`);
    /** @type {Match[]} */
    const matches = await until("every match to be stored", async () => {
      const stored = (await server.api(`matches?room=${room}`)).matches;
      return stored.length >= party.matches.length && stored;
    });
    const seatsByGame = matches.map(({ game, standings }) => `${game} ${standings.length}`).reverse();
    assert.deepEqual(seatsByGame, ["flappy-duck 5", ...Array(4).fill("acorn 2"), ...Array(2).fill("squid-run 3")]);
    assert.deepEqual(matches.map(({ unranked }) => unranked), Array(7).fill(null));
    const points = [...pointsByName(matches)];
    const placed = points.map(([name, own]) => ({ name, place: 1 + points.filter(([, other]) => other > own).length }));
    const podium = placed.filter(({ place }) => place <= 3).map(({ name, place }) => `${place}. ${name}`).sort();
    assert.deepEqual(await podiumOn(screen), podium);
    for (const page of people) {
      await continueTo(page, /Podium/);
      assert.deepEqual(await podiumOn(page), podium);
      assert.equal((await page.status()).desyncs, 0);
    }
    const totals = party.standings.map((/** @type {{ points: number }} */ standing) => standing.points);
    assert.deepEqual(totals, points.map(([, total]) => total).sort((one, other) => other - one));
  }),
);
