// A members-only server, as its host and its guests meet it. server/tests/binary/club.rs has the API's side of it.

import assert from "node:assert/strict";
import { copyFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";

import { AdminPage } from "./support/admin-page.js";
import { HOST, LOW_RES_LAPTOP, PHONE, WebClient, launchBrowser, link } from "./support/browser.js";
import { createDatabase } from "./support/database.js";
import { JsonClient } from "./support/json-client.js";
import { openNativeClient } from "./support/native-client.js";
import { run } from "./support/programs.js";
import { scoped, temporaryFolder } from "./support/scope.js";
import { GAME, startServer } from "./support/server.js";
import { Stranger } from "./support/stranger.js";

/** @import { Scope } from "./support/scope.js" */

const CLOSED = { SEEDCADE_MEMBERS_ONLY: "on" };
const RUDE_NAME = "<img src=x> Rude";

test("a club's first day, during which a stranger can read nothing", { timeout: 300_000 }, () =>
  scoped(async (scope) => {
    const browser = await launchBrowser(scope);
    const [dataFolder, settings] = [await temporaryFolder(scope), {}];
    const server = await startServer(scope, { dataFolder, settings });
    const founder = await server.api("players", { name: "Founder" });
    await server.stop("SIGTERM");
    Object.assign(settings, CLOSED);
    await server.startAgain();
    const stranger = await Stranger.create(scope, browser, server);
    await stranger.readsNothing({ players: [founder] });

    const admin = await AdminPage.signIn(scope, browser, server);
    const invite = await admin.invite("Class 7B", 5);
    await admin.page.goBack();
    assert.equal(await scanQrCode(scope, admin), invite);
    await admin.press("Done");
    const [ada, ben] = [await guest(scope, browser, PHONE, invite, "Ada"), await guest(scope, browser, LOW_RES_LAPTOP, invite, RUDE_NAME)];
    await stranger.readsNothing(await admin.ask("admin/players"));

    const { code: room } = await server.api("rooms", { game: GAME, seats: 2 }, founder.token);
    for (const player of [ada, ben]) {
      await player.open(link(server, room));
      await player.press("Ready");
    }
    await ben.sees(/^Match\./);
    await admin.go("Live");
    await admin.sees(`${room} · Five Point Five Playing`);
    await stranger.cannotEnter(room);
    await ben.press("Menu");
    await ben.leave();
    await ada.sees(/^Results\..* Saved\./);
    const [match] = (await admin.ask("matches")).matches;
    await stranger.readsNothing({ match: match.id, room });

    const page = await ada.page.context().newPage();
    const namesInTheMatch = async () => {
      await page.goto(`${link(server)}leaderboard/matches/${match.id}`);
      return page.locator("main").innerText();
    };
    assert.ok((await namesInTheMatch()).includes(RUDE_NAME), "A member reads the pages with no second sign-in");

    await admin.openPlayer(RUDE_NAME);
    await admin.sees("with the invite for Class 7B");
    await admin.answer("Rename", "Rename", { "New name": "Ben" });
    await admin.sees("Ben Name locked");
    ben.expectRefusals(403);
    await rename(ben, RUDE_NAME);
    await ben.sees(/^Name\. You are Ben\. .*host/);
    await stranger.readsNothing();

    await ben.open(link(server, room));
    await ben.sees(/^Lobby\./);
    await admin.answer("Ban", "Ban");
    await ben.sees(/^Banned\./);
    assert.doesNotMatch(await namesInTheMatch(), /Ben|Rude/);
    await stranger.readsNothing();

    await admin.go("Invites");
    await admin.answer("Revoke", "Revoke");
    await admin.sees("Class 7B revoked");
    await stranger.isRefused(invite, /withdrawn/);
    await stranger.readsNothing();

    const backup = join(await temporaryFolder(scope), "first day.sqlite");
    await run(server.program, ["backup", backup, "--data-dir", dataFolder], { env: {} });
    await stranger.readsNothing();
    for (const client of [ada, ben]) await client.page.goto("about:blank");
    await server.stop("SIGKILL");
    const newFolder = await temporaryFolder(scope);
    await copyFile(backup, join(newFolder, "seedcade.sqlite"));
    const restored = await startServer(scope, { dataFolder: newFolder, settings, port: server.port });

    await stranger.readsNothing();
    await stranger.isRefused(invite, /withdrawn/);
    assert.match(await namesInTheMatch(), /Ada/);
    await ben.open(link(server));
    await ben.sees(/^Banned\./);
    ben.expectRefusals(401);
    await ben.press("Delete your player");
    await ben.press("Delete");
    await ben.sees(/Members only\./);
    await admin.go("Log");
    await admin.sees(/Revoked the invite Class 7B[^]*Banned a player who is now gone[^]*Renamed[^]*Made the invite Class 7B/);
    for (const { output } of [server, restored]) assert.doesNotMatch(output.stderr, /WARN|ERROR/);
  }),
);

test("in a cluster, an invite and a key that one node made work on another until they are revoked", { timeout: 180_000 }, () =>
  scoped(async (scope) => {
    const [browser, databaseUrl] = [await launchBrowser(scope), await createDatabase(scope)];
    const settings = { ...CLOSED, SEEDCADE_CLUSTER: "127.0.0.1:0" };
    const [one, other] = [await startServer(scope, { databaseUrl, settings }), await startServer(scope, { databaseUrl, settings })];
    const admin = await AdminPage.signIn(scope, browser, one);
    const onTheOther = (/** @type {string} */ url) => link(other) + new URL(url).search;
    const invite = onTheOther(await admin.invite("Office", 2));
    await admin.press("Done");
    await admin.answer("New key", "Make the key", { "Where it is used": "Hall" });
    const key = await admin.page.getByLabel("For a program").inputValue();
    await admin.press("Done");

    const { token } = await one.api("players", { name: "Ada", invite });
    const { code: room } = await one.api("rooms", { game: GAME, party: true }, token);
    await JsonClient.enter(scope, one, "join", room, token);
    const native = await openNativeClient(scope, [`${invite.replace(HOST, "127.0.0.1")}&room=${room}`]);
    await native.says(new RegExp(`^Lobby\\. Room ${room}\\.`));
    const screen = await WebClient.create(scope, browser, LOW_RES_LAPTOP);
    await screen.open(`${link(other)}?watch=${room}&key=${key}`);
    await screen.sees(/Ada/);

    const board = await (await browser.newContext()).newPage();
    await board.goto(`${link(other)}embed?key=${key}`);
    await board.getByText("Overall").first().waitFor();

    screen.expectRefusals(401);
    await admin.page.getByRole("listitem").filter({ hasText: "Hall" }).getByRole("button", { name: "Revoke" }).click();
    await admin.confirm("Revoke");
    await screen.sees(/Members only\./);
    await board.getByText("It may have been revoked").waitFor();
    const stranger = await Stranger.create(scope, browser, other);
    await stranger.isRefused(invite, /used up/);
    await admin.openPlayer("Ada");
    await admin.press("Ban");
    await admin.page.getByLabel("Also revoke their invite for Office").press("Space");
    await admin.confirm("Ban");
    await stranger.isRefused(invite, /withdrawn/);
    await stranger.readsNothing({ room, ...(await admin.ask("admin/players")) });
  }),
);

/**
 * Follows an invite, and chooses a name.
 * @param {Scope} scope
 * @param {import("playwright-core").Browser} browser
 * @param {import("playwright-core").BrowserContextOptions} device
 * @param {string} invite
 * @param {string} name
 */
async function guest(scope, browser, device, invite, name) {
  const client = await WebClient.create(scope, browser, device);
  await client.open(invite);
  await rename(client, name);
  await client.until("the name", ({ text }) => text.startsWith(`Player. You are ${name}.`));
  return client;
}

/**
 * @param {WebClient} client
 * @param {string} name
 */
async function rename(client, name) {
  await client.press("Your player");
  await client.press("Rename");
  await client.enter(name);
}

/**
 * @param {Scope} scope
 * @param {AdminPage} admin
 */
async function scanQrCode(scope, admin) {
  const file = join(await temporaryFolder(scope), "invite.png");
  await writeFile(file, await admin.page.getByAltText("The invite as a QR code").screenshot());
  return (await run("zbarimg", ["--quiet", "--raw", file])).stdout.trim();
}
