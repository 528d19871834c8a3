// `scripts/bench install` checks that each way of installing gives a server that works away from the checkout.
// `cargo install` takes the last commit, not the working tree.

import assert from "node:assert/strict";
import { access, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

import { FIRE, JsonClient, LEFT } from "../support/json-client.js";
import { run, setting } from "../support/programs.js";
import { scoped, temporaryFolder } from "../support/scope.js";
import { startServer } from "../support/server.js";
import { step } from "../support/step.js";

/** @import { Scope } from "../support/scope.js" */
/** @import { Server } from "../support/server.js" */

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const ADVICE = /rustup target add wasm32-unknown-unknown/;

/** A compiler that says that its wasm library is somewhere empty, as one without the target does. */
const RUSTC_WITHOUT_WASM = `#!/bin/sh
case "$*" in
    *target-libdir*wasm32*) echo "$0.missing" ;;
    *wasm32*) echo "the wasm target is not installed" >&2; exit 1 ;;
    *) exec rustc "$@" ;;
esac
`;

await check("the archive serves the client and hosts a match", async (scope, folder) => {
  const { stdout: archive } = await run(join(ROOT, "scripts/package"), [], { cwd: folder });
  await run("tar", ["-xzf", archive.trim()], { cwd: folder });
  const unpacked = join(folder, (await readdir(folder))[0]);
  for (const file of ["README.md", "LICENSE", "docs"]) await access(join(unpacked, file));
  assert.match((await run(join(unpacked, "seedcade"), ["--version"])).stdout, /^seedcade \d/);

  const server = await startServer(scope, { program: join(unpacked, "seedcade-server") });
  await assertServesClient(server);
  await assertHostsMatch(scope, server);
});

await check("cargo install serves the client and hosts a match", async (scope, folder) => {
  const server = await startServer(scope, { program: await install(folder, {}) });
  await assertServesClient(server);
  await assertHostsMatch(scope, server);
});

await check(
  "without wasm, it hosts a match and says what to add; the scripts refuse it",
  async (scope, folder) => {
    const RUSTC = join(folder, "rustc");
    await writeFile(RUSTC, RUSTC_WITHOUT_WASM, { mode: 0o755 });
    await assert.rejects(install(folder, { RUSTC, SEEDCADE_REQUIRE_WEB: "1" }), { stderr: ADVICE });

    const server = await startServer(scope, { program: await install(folder, { RUSTC }) });
    await server.prints("stderr", ADVICE);
    assert.match(await (await server.ask("")).text(), ADVICE);
    await assertHostsMatch(scope, server);
  },
);

/**
 * @param {string} claim
 * @param {(scope: Scope, folder: string) => Promise<void>} prove
 */
function check(claim, prove) {
  return step(claim, () => scoped(async (scope) => prove(scope, await temporaryFolder(scope))));
}

/**
 * Gives the installed program.
 * @param {string} folder
 * @param {NodeJS.ProcessEnv} variables
 */
async function install(folder, variables) {
  const target = setting("CARGO_TARGET_DIR");
  const source = ["--locked", "--git", pathToFileURL(ROOT).href, "seedcade-server"];
  const env = { ...process.env, SEEDCADE_REQUIRE_WEB: undefined, ...variables };
  // The target folder is shared with other builds to reuse dependencies. A server with no client must not be left in it.
  const cleanServer = () =>
    run("cargo", ["clean", "--release", "--package", "seedcade-server"], { cwd: ROOT });
  await cleanServer();
  try {
    await run("cargo", ["install", ...source, "--root", folder, "--target-dir", target], {
      cwd: folder,
      env,
    });
  } finally {
    await cleanServer();
  }
  return join(folder, "bin/seedcade-server");
}

/** @param {Server} server */
async function assertServesClient(server) {
  await server.prints("stdout", /Seedcade is at http/);
  const page = await (await server.ask("")).text();
  const files = [...page.matchAll(/(?:src|href)="([^"]+)"/g)].map(([, file]) => file);
  assert.ok(files.some((file) => file.endsWith("/seedcade.wasm")), page);
  for (const file of files) await (await server.ask(file)).arrayBuffer();
  await WebAssembly.compileStreaming(server.ask("seedcade.wasm"));
  assert.doesNotMatch(server.output.stderr, ADVICE);
}

/**
 * @param {Scope} scope
 * @param {Server} server
 */
async function assertHostsMatch(scope, server) {
  const room = await server.makeRoom({ seats: 2 });
  const stayer = await JsonClient.enter(scope, server, "join", room);
  const leaver = await JsonClient.enter(scope, server, "join", room);
  stayer.send("ready");
  leaver.send("ready");
  await stayer.until("play to begin", () => stayer.latest.view?.state.phase === "rocks");
  stayer.send({ input: { left: true, fire: true } });
  await leaver.seesHeld(0, LEFT | FIRE);
  await leaver.seesShot(0);
  leaver.send("leave");

  const { match } = await stayer.receives("saved");
  const { standings } = await stayer.receives("result");
  assert.equal(standings[0].seat, 0);
  assert.deepEqual((await server.api(`matches/${match}`)).standings, standings);
}
