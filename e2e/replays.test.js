import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile, truncate, writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

import { LOW_RES_LAPTOP, WebClient, launchBrowser, link } from "./support/browser.js";
import { playForfeit } from "./support/forfeits.js";
import { openNativeClient } from "./support/native-client.js";
import { scoped, temporaryFolder } from "./support/scope.js";
import { startServer } from "./support/server.js";
import { until } from "./support/until.js";

/** @import { Scope } from "./support/scope.js" */

const timeout = 180_000;
/** The game's own font has none of these letters. */
const NAME = "نور 田中";
const GOLDEN = fileURLToPath(new URL("../shared/golden/five-point-five-r1-5.seedcade", import.meta.url));
const GOLDEN_PLAYERS = /^Replay\. Players: Bot Ion, Bot Nova, Bot Sol, Bot Vega, Bot Mars\./;

const browser = await launchBrowser({ defer: after });

test("a replay link plays with names and makes no player, and its file plays anywhere", { timeout }, () =>
  scoped(async (scope) => {
    const server = await startServer(scope);
    const match = await playForfeit(server, [
      await server.api("players", { name: NAME }),
      await server.api("players", { name: "Deep Rock", program: true }),
    ]);
    const ending = new RegExp(
      `^Replay\\. Players: ${NAME}, Deep Rock \\(program\\)\\. Game: Five Point Five, [^.]+\\. Ended\\. 1\\. ${NAME} 0`,
    );

    const laptop = await WebClient.create(scope, browser, LOW_RES_LAPTOP);
    /** @type {string[]} */
    const writes = [];
    laptop.page.on("request", (request) => request.method() === "GET" || writes.push(request.url()));
    laptop.page.on("websocket", (socket) => writes.push(socket.url()));
    await laptop.open(`${link(server)}?replay=${match}`);
    await laptop.sees(ending);
    assert.equal(laptop.page.url(), `${link(server)}?replay=${match}`);

    laptop.expectRefusals(404);
    await laptop.open(`${link(server)}?replay=m_0000000000000000`);
    await laptop.sees(/^No replay\. This server does not have that match\.$/);
    await laptop.open(`${link(server)}?replay=${match.slice(0, -3)}`);
    await laptop.sees(/^No replay\. This link is not whole\./);
    assert.deepEqual(writes, []);
    await laptop.press("Back");
    await laptop.sees(/^Title\. You are/);
    assert.equal(laptop.page.url(), link(server));
    // The title screen does make a player, which shows that writes are noticed.
    await until("a write from the title screen", () => writes.length > 0);

    await scoped(async (scope) => {
      await (await openNativeClient(scope, [`${server.url}?replay=${match}`])).says(ending);
    });

    const file = join(await temporaryFolder(scope), "match.seedcade");
    const download = await server.ask(`api/v1/matches/${match}/replay`);
    await writeFile(file, new Uint8Array(await download.arrayBuffer()));
    const native = await openNativeClient(scope, [file, "--server", await deadServer(scope)]);
    await native.says(/^Replay\. Players: Player 1, Player 2\. Game: Five Point Five\. Ended\. 1\. Player 1 0, 2\. Player 2 0\.$/);
  }),
);

test("a file can be paused, sped up and sought through, and a bad one is explained", { timeout }, () =>
  scoped(async (scope) => {
    const server = await startServer(scope);
    const laptop = await WebClient.create(scope, browser, LOW_RES_LAPTOP);
    // The server has never heard of this match.
    laptop.expectRefusals(404);
    await laptop.open(link(server));
    await pick(laptop, GOLDEN);
    await laptop.sees(GOLDEN_PLAYERS);
    await steerByKeys(laptop);
    await scrub(laptop);
    await laptop.press("Close replay");

    const golden = await readFile(GOLDEN);
    const huge = join(await temporaryFolder(scope), "huge.seedcade");
    await writeFile(huge, golden);
    // This is more than the game's memory could hold. The file is sparse, so it takes no room on the disk.
    await truncate(huge, 5 * 2 ** 30);
    await pick(laptop, huge);
    await laptop.sees(/^No replay\. This file is too large to be a replay\.$/);

    // The replay's final hash ends here. After it come one byte for the absent seed hash and eight for the checksum.
    const last = golden.length - 10;
    for (const [bytes, message] of /** @type {const} */ ([
      [golden.subarray(0, 5000), /^No replay\. This replay is damaged/],
      [golden.with(8, 2), /^No replay\. This replay comes from a newer Seedcade\. Update/],
      [golden.with(5000, golden[5000] ^ 1), /^No replay\. This replay is damaged/],
      [withValidChecksum(golden.with(last, golden[last] ^ 1)), /^No replay\. .* does not end as it claims\.$/],
      [new Uint8Array(), /^No replay\. This is not a Seedcade replay\.$/],
      [golden, GOLDEN_PLAYERS],
    ])) {
      await drop(laptop, bytes);
      await laptop.sees(message);
    }
  }),
);

/** @param {WebClient} laptop */
async function steerByKeys(laptop) {
  for (const [key, status] of /** @type {const} */ ([
    ["ArrowDown", /Playing at 0\.5×/],
    ["Space", /Paused at/],
    ["Home", /Paused at 0:00\.00 .* Round 1: countdown/],
    ["ArrowRight", /Paused at 0:05\.00 .* Round 1: rocks/],
    ["Period", /Paused at 0:05\.01 /],
    ["ArrowRight", /Paused at 0:10\.01 /],
    ["Comma", /Paused at 0:10\.00 /],
    ["ArrowLeft", /Paused at 0:05\.00 /],
    ["End", /Ended\. 1\. Bot/],
    ["Space", /Playing at 0\.5×\. Round 1/],
  ])) {
    await laptop.page.keyboard.press(key);
    await laptop.sees(status);
  }
  for (const speed of [1, 2, 4, 8]) {
    await laptop.press("Faster");
    await laptop.sees(new RegExp(`Playing at ${speed}×`));
  }
  await laptop.sees(/Playing at 8×\. Round \d: rocks/);
}

/**
 * Drags the knob past the end, and then back past the start.
 * @param {WebClient} laptop
 */
async function scrub(laptop) {
  const { page } = laptop;
  await laptop.press("Pause");
  await laptop.sees(/Paused at/);
  const play = page.getByRole("button", { name: "Play", exact: true });
  const { y, height } = await until("the bar", () => play.boundingBox());
  const { width } = LOW_RES_LAPTOP.viewport;
  await page.mouse.move(width / 2, y + height / 2);
  await page.mouse.down();
  await laptop.sees(/Paused at .* Round [2-9]/);
  await page.mouse.move(width - 1, y);
  await laptop.sees(/Ended\./);
  await page.mouse.move(0, y);
  await laptop.sees(/Paused at 0:00\.00 /);
  await page.mouse.up();
}

/**
 * @param {WebClient} player
 * @param {string} path
 */
async function pick(player, path) {
  const opened = player.page.waitForEvent("filechooser");
  const [chooser] = await Promise.all([opened, player.press("Open a replay file")]);
  await chooser.setFiles(path);
}

/**
 * @param {WebClient} player
 * @param {Uint8Array} bytes
 */
async function drop({ page }, bytes) {
  const dataTransfer = await page.evaluateHandle((numbers) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([Uint8Array.from(numbers)], "dropped.seedcade"));
    return transfer;
  }, Array.from(bytes));
  await page.dispatchEvent("#glcanvas", "drop", { dataTransfer });
}

/**
 * Gives an altered file a checksum that fits, as a forger would.
 * @param {Uint8Array} file
 */
function withValidChecksum(file) {
  const mix = (/** @type {bigint} */ hash, /** @type {number} */ byte) =>
    BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  const copy = Buffer.from(file);
  copy.writeBigUInt64LE(file.subarray(0, -8).reduce(mix, 0xcbf29ce484222325n), file.length - 8);
  return copy;
}

/**
 * Gives an address that closes every connection at once.
 * @param {Scope} scope
 */
async function deadServer(scope) {
  const listener = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
  scope.defer(() => listener.close());
  await once(listener, "listening");
  return `127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (listener.address()).port}`;
}
