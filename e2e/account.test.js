import assert from "node:assert/strict";
import { test } from "node:test";

import { LOW_RES_LAPTOP, PHONE, WebClient, launchBrowser, link } from "./support/browser.js";
import { winByForfeit } from "./support/forfeits.js";
import { scoped } from "./support/scope.js";
import { startServer } from "./support/server.js";

const AS_A_GUEST = /^Title\. You are (?!Ada\.)/;
const WITH_ONE_WIN =
  /^Player\. You are Ada\. 1 match in 1 game, .* Five Point Five: Best 0, .* Wins 1 \(1st\) · 1 first place/;

test("a player is named, moves to a second device, and is deleted from both", { timeout: 180_000 }, () =>
  scoped(async (scope) => {
    const server = await startServer(scope);
    const browser = await launchBrowser(scope);
    const laptop = await WebClient.create(scope, browser, LOW_RES_LAPTOP);
    await winByForfeit(scope, server, laptop);
    await laptop.press("Back to lobby");
    await laptop.leave();

    await laptop.press("Your player");
    await rename(laptop);
    await laptop.sees(WITH_ONE_WIN);
    await laptop.press("Matches");
    await laptop.press(/^Watch: Five Point Five, 1st vs Rival/);
    await laptop.sees(/^Replay\. Players: Rival, Ada\. Game: Five Point Five, \d+ \w+ \d+\./);
    const replay = laptop.page.url();
    await laptop.press("Close replay");
    await laptop.press("Use a recovery code");
    await laptop.sees(/^Use a code\..* Ada and their matches will be left behind/);
    await laptop.press("Back");
    const code = await getCode(laptop);

    const phone = await WebClient.create(scope, browser, PHONE);
    await phone.open(link(server));
    await useCode(phone, code);
    await phone.page.reload();
    await phone.sees(/^Player\. You are Ada\./);
    await phone.press("Back");
    await deletePlayer(phone);

    // The laptop still holds a token of the deleted player. Opening the same address would be a reload, and keep the screen.
    await laptop.page.goto("about:blank");
    await laptop.open(link(server));
    await laptop.sees(/This server no longer knows your player, so you are now a new guest\./);
    await laptop.sees(AS_A_GUEST);
    await laptop.open(replay);
    await laptop.sees(/^Replay\. Players: Rival, Deleted player\./);
    assert.doesNotMatch(server.output.stderr, /WARN|ERROR/);
  }),
);

/** @param {WebClient} laptop */
async function rename(laptop) {
  laptop.expectRefusals(409);
  await laptop.press("Rename");
  await laptop.enter("RIVAL");
  await laptop.sees(/^Name\. You are [^.]+\. \w/);
  await laptop.enter("Ada");
}

/** @param {WebClient} laptop */
async function getCode(laptop) {
  await laptop.press("Get a recovery code");
  await laptop.sees(/^Recovery code\..* replaces any older one/);
  await laptop.press("Make a code");
  return (await laptop.sees(/^Recovery code\. Yours is ([\w-]{24})\./))[1];
}

/**
 * @param {WebClient} phone
 * @param {string} code
 */
async function useCode(phone, code) {
  await phone.press("Your player");
  await phone.sees(/^Player\..* Finish a match/);
  await phone.press("Use a recovery code");
  await phone.sees(/^Use a code\..* to this device\.$/);
  phone.expectRefusals(404);
  await phone.enter([...code].reverse().join(""));
  await phone.sees(/^Use a code\..* to this device\. \w/);
  await phone.enter(code.toLowerCase().replaceAll("-", " "));
  await phone.sees(WITH_ONE_WIN);
}

/** @param {WebClient} phone */
async function deletePlayer(phone) {
  await phone.press("Your player");
  await phone.press("Delete your player");
  await phone.press("Keep");
  await phone.sees(WITH_ONE_WIN);
  await phone.press("Delete your player");
  await phone.sees(/^Delete your player\? Ada will be gone/);
  await phone.press("Delete");
  await phone.sees(/Ada is deleted\./);
  await phone.sees(AS_A_GUEST);
}
