// `scripts/bench compose [COMMAND...]` tests the real Dockerfile and compose file, under a project name of their own.
// The command is `docker compose` by default. SEEDCADE_PREBUILT names a server to put in the image in place of compiling one.
// SEEDCADE_SHELL names the shell that runs the guide's commands, such as pwsh.

import assert from "node:assert/strict";
import { copyFile, cp, readFile, rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

import { playForfeit } from "../support/forfeits.js";
import { JsonClient } from "../support/json-client.js";
import { run } from "../support/programs.js";
import { freePort } from "../support/reverse-proxies.js";
import { scoped, temporaryFolder } from "../support/scope.js";
import { GAME, apiClient } from "../support/server.js";
import { until } from "../support/until.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const COMMAND = process.argv.slice(2).map((word) => (word.includes("/") ? resolve(word) : word)).join(" ") || "docker compose";
const { SEEDCADE_PREBUILT, SEEDCADE_SHELL = "sh" } = process.env;

/**
 * Copies what Compose and the build read, so that the developer's own .env and backup stay out of this.
 * @param {string} folder
 */
async function copyProject(folder) {
  const sources = (await readFile(join(ROOT, ".dockerignore"), "utf8")).match(/(?<=^!).+/gm) ?? [];
  for (const name of [...sources, ".dockerignore", "docker-compose.yml", "deploy"]) {
    await cp(join(ROOT, name), join(folder, name), { recursive: true });
  }
  if (!SEEDCADE_PREBUILT) return;
  await copyFile(SEEDCADE_PREBUILT, join(folder, "server/seedcade-server"));
  const dockerfile = await readFile(join(ROOT, "server/Dockerfile"), "utf8");
  const lastStage = dockerfile.slice(dockerfile.lastIndexOf("\nFROM "));
  await writeFile(join(folder, "server/Dockerfile"), `FROM scratch AS build\nCOPY server/seedcade-server /${lastStage}`);
}

await scoped(async (scope) => {
  const server = apiClient(await freePort());
  const cwd = await temporaryFolder(scope);
  await copyProject(cwd);
  const settings = `SEEDCADE_PORT=127.0.0.1:${server.port}\nSEEDCADE_NETWORK=172.29.56\nPOSTGRES_PASSWORD='p@ss/w#rd$'\n`;
  await writeFile(join(cwd, ".env"), settings);
  const inherited = Object.entries(process.env).filter(([name]) => !/^(SEEDCADE|COMPOSE|POSTGRES)_/.test(name));
  const env = { ...Object.fromEntries(inherited), COMPOSE_PROJECT_NAME: "seedcade-bench" };
  /** @param {string} program @param {string} flags @param {string} script Its `docker compose` is replaced by COMMAND. */
  const runIn = (program, flags, script) => {
    const running = run(program, [flags, script.replaceAll("docker compose", COMMAND)], { cwd, env, maxBuffer: 1 << 26 });
    // Compose passes its input on to the container, and would wait for more.
    running.child.stdin?.end();
    return running;
  };
  /** @param {string} script */
  const shell = async (script) => (await runIn("bash", "-euc", script)).stdout.trim();
  /** @param {string} command It may fail. Its exit status is ignored, because Podman loses the status of `run --rm`. */
  const outputOf = (command) => shell(`${command} 2>&1 || true`);
  /** @param {string} block It goes on after a failed line, as when it is pasted. */
  const paste = async (block) => {
    const { stdout, stderr } = await runIn(SEEDCADE_SHELL, "-c", block);
    return stdout + stderr;
  };
  const whenReady = () => until("the server", () => server.ask("readyz").catch(() => false));
  const board = async () => (await server.api(`leaderboards/${GAME}?board=rating`)).entries;

  const began = performance.now();
  await shell("docker compose build");
  console.log(`ok: built in ${Math.round((performance.now() - began) / 1000)} s`);
  scope.defer(() => shell("docker compose down --volumes"));
  await shell("docker compose up -d --wait");
  assert.notEqual(await shell("docker compose exec -T server id -u"), "0");
  await WebAssembly.compileStreaming(server.ask("seedcade.wasm"));
  console.log("ok: it is healthy, is not root, and serves the client");

  const players = [await server.api("players", {}), await server.api("players", {})];
  const room = await server.makeRoom({ seats: 2 });
  const joinBoth = async () => [
    await JsonClient.enter(scope, server, "join", room, players[0].token),
    await JsonClient.enter(scope, server, "join", room, players[1].token),
  ];
  const before = await joinBoth();
  for (const client of before) client.send("ready");
  await before[0].waitTicks(300);
  await shell("docker compose down; docker compose up -d --wait");
  const [stayer, leaver] = await joinBoth();
  assert.equal((await stayer.receives("view")).tick, before[0].tick);
  await stayer.waitTicks(60);
  leaver.send("leave");
  assert.equal((await stayer.receives("saved")).match, before[0].latest.lobby?.playing);
  console.log("ok: a match went on, from the same tick, after down and up");

  const entries = await board();
  assert.equal(entries.length, 2);
  await shell("docker compose down; docker compose up -d --wait");
  assert.deepEqual(await board(), entries);
  console.log("ok: the leaderboard is the same after down and up");

  const guide = await readFile(join(ROOT, "docs/hosting.md"), "utf8");
  const [backUp, restore] = [...guide.split("## Backup and restore")[1].matchAll(/```sh\n([^`]+)```/g)].map((block) => block[1]);
  assert.doesNotMatch(backUp + restore, /[<>|&"]/, "Windows PowerShell reads these differently");
  const dump = join(cwd, "seedcade.dump");
  const startedAt = () => shell("docker compose exec -T database psql -U seedcade -Atc 'SELECT pg_postmaster_start_time()'");
  const started = await startedAt();
  assert.match(await paste(backUp), /Saved seedcade\.dump/);
  assert.equal(await startedAt(), started, "the backup restarted the database");
  const good = await readFile(dump);
  await playForfeit(server, players);
  assert.notDeepEqual(await board(), entries);
  assert.match(await paste(restore), /Restored seedcade\.dump/);
  await whenReady();
  assert.deepEqual(await board(), entries);
  await server.api("rooms", { game: GAME }, players[0].token);
  console.log("ok: the guide's backup and restore bring the leaderboard and the tokens back");

  // The board now differs from the backup, so restoring any part of that would show.
  await playForfeit(server, players);
  const later = await board();
  assert.notDeepEqual(later, entries);
  assert.match(await outputOf("docker compose run --rm restore"), /Stop the server first/);
  console.log("ok: a restore under a running server is refused");

  const utf16 = Buffer.from(`\ufeff${good.toString("latin1")}`, "utf16le");
  const overwritten = Buffer.from(good).fill("x", good.length - 200, good.length - 100);
  /** @type {[string, () => Promise<unknown>, RegExp][]} */
  const faults = [
    ["missing", () => rm(dump), /there is no seedcade\.dump/],
    ["cut short", () => writeFile(dump, good.subarray(0, -100)), /cannot be restored/],
    ["partly overwritten", () => writeFile(dump, overwritten), /cannot be restored/],
    ["in UTF-16, as Windows PowerShell's > leaves it", () => writeFile(dump, utf16), /cannot be restored/],
    ["of another database", () => shell("docker compose exec -T database pg_dump -U seedcade -Fc postgres > seedcade.dump"), /not a backup of Seedcade/],
  ];
  for (const [fault, damage, cause] of faults) {
    await damage();
    assert.match(await paste(restore), new RegExp(`${cause.source}.* Nothing was changed\\.`));
    await whenReady();
    assert.deepEqual(await board(), later);
    console.log(`ok: the database is untouched by a backup that is ${fault}`);
  }

  await shell("docker compose exec -T database createdb -U seedcade other");
  await writeFile(join(cwd, ".env"), `${settings}DATABASE_URL=postgres://seedcade@database/other\n`);
  await shell("docker compose up -d --wait");
  assert.deepEqual(await board(), []);
  assert.match(await outputOf("docker compose run --rm backup"), /only for the bundled database/);
  console.log("ok: DATABASE_URL in .env moves the server, and the bundled database is not backed up in its place");
});
