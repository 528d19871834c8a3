// `scripts/bench compose [COMMAND...]`: the real Dockerfile and compose file, under a project name of their own.
// The command is `docker compose` by default.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { freePort } from "../support/fronts.js";
import { Guest } from "../support/guest.js";
import { run } from "../support/programs.js";
import { scoped, temporaryFolder } from "../support/scope.js";
import { walkover } from "../support/seed.js";
import { GAME, reach } from "../support/server.js";
import { until } from "../support/until.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const COMMAND = process.argv.slice(2).join(" ") || "docker compose";

await scoped(async (scope) => {
  const server = reach(await freePort());
  const env = {
    ...process.env,
    COMPOSE_PROJECT_NAME: "seedcade-bench",
    COMPOSE_DISABLE_ENV_FILE: "1",
    SEEDCADE_PORT: `127.0.0.1:${server.port}`,
    SEEDCADE_NETWORK: "172.29.56",
    POSTGRES_PASSWORD: "p@ss/w#rd",
  };
  const dump = join(await temporaryFolder(scope), "seedcade.dump");
  /** @param {string} script With `docker compose` in it. */
  const shell = async (script) => {
    const real = script.replaceAll("docker compose", COMMAND).replaceAll("seedcade.dump", dump);
    return (await run("bash", ["-euc", real], { cwd: ROOT, env, maxBuffer: 1 << 26 })).stdout.trim();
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
  const sitDown = async () => [
    await Guest.enter(scope, server, "join", room, players[0].token),
    await Guest.enter(scope, server, "join", room, players[1].token),
  ];
  const before = await sitDown();
  for (const guest of before) guest.send("ready");
  await before[0].letPass(300);
  await shell("docker compose down; docker compose up -d --wait");
  const [stayer, leaver] = await sitDown();
  assert.equal((await stayer.hears("view")).tick, before[0].tick);
  await stayer.letPass(60);
  leaver.send("leave");
  assert.equal((await stayer.hears("saved")).match, before[0].heard.lobby?.playing);
  console.log("ok: a match went on, from the same tick, after down and up");

  const entries = await board();
  assert.equal(entries.length, 2);
  await shell("docker compose down; docker compose up -d --wait");
  assert.deepEqual(await board(), entries);
  console.log("ok: the leaderboard is the same after down and up");

  const guide = await readFile(join(ROOT, "docs/hosting.md"), "utf8");
  const [backUp, restore] = [...guide.split("## Backup and restore")[1].matchAll(/```sh\n([^`]+)```/g)];
  await shell(backUp[1]);
  await walkover(server, players);
  assert.notDeepEqual(await board(), entries);
  await shell(restore[1]);
  await whenReady();
  assert.deepEqual(await board(), entries);
  await server.api("rooms", { game: GAME }, players[0].token);
  console.log("ok: the guide's backup and restore bring the leaderboard and the tokens back");
});
