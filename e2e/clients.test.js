// Generates clients from the server's OpenAPI document, with each generator's default settings, and calls the whole API
// through them. The programs that make the calls and check the answers are in e2e/clients.

import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { playForfeit } from "./support/forfeits.js";
import { JsonClient } from "./support/json-client.js";
import { callsByOperation } from "./support/operations.js";
import { failWithOutput, run, runPythonTool } from "./support/programs.js";
import { scoped, temporaryFolder } from "./support/scope.js";
import { startServer } from "./support/server.js";

const timeout = 180_000;

/** @param {string} path */
const inCheckout = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

/**
 * Starts a server on which Ada beat Ben before today, so that a season with champions can be made. The date is moved on
 * by a change of time zone of 26 hours.
 * @param {import("./support/scope.js").Scope} scope
 */
async function serverWithPastMatch(scope) {
  const dataFolder = await temporaryFolder(scope);
  const receiver = createServer((request, answer) => request.resume().on("end", () => answer.end())).listen(0, "127.0.0.1");
  scope.defer(() => receiver.close());
  await once(receiver, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (receiver.address());
  const settings = { SEEDCADE_RATE_LIMITS: "off", SEEDCADE_WEBHOOK_URL: `http://127.0.0.1:${port}/` };
  /** @param {string} zone */
  const startIn = (zone) => startServer(scope, { dataFolder, settings: { ...settings, SEEDCADE_TIME_ZONE: zone } });
  const before = await startIn("Etc/GMT+12");
  await playForfeit(before, [await before.api("players", { name: "Ada" }), await before.api("players", { name: "Ben" })]);
  await before.stop("SIGTERM");
  return startIn("Etc/GMT-14");
}

/**
 * Fails unless `callAll` succeeds at every operation of the API, each change by the admin is logged, and it leaves a public room with two hard bots.
 * @param {(document: string, args: string[], cwd: string) => Promise<{ stdout: string }>} callAll It prints its calls.
 */
function callsEveryOperation(callAll) {
  return scoped(async (scope) => {
    const server = await serverWithPastMatch(scope);
    const args = [new URL(server.url).origin, server.admin.Authorization.replace("Bearer ", "")];
    const { stdout } = await callAll(`${server.url}api/v1/openapi.json`, args, await temporaryFolder(scope));

    const operations = callsByOperation(await server.api("openapi.json"), stdout);
    const missed = operations.filter(({ calls }) => calls.length === 0);
    assert.equal(missed.length, 0, `These need a call in e2e/clients: ${missed.map(({ operationId }) => operationId).join(", ")}`);
    /** @type {{ actions: { action: string }[] }} */
    const { actions } = await (await server.ask("api/v1/admin/log", { headers: server.admin })).json();
    const changes = operations.filter(({ tags, method }) => tags.includes("Admin") && method !== "get");
    const made = changes.flatMap(({ operationId, calls }) => calls.map(() => operationId));
    assert.deepEqual(actions.map(({ action }) => action).sort(), made.sort(), "Every action of the admin must be in their log");
    const [{ code }] = (await server.api("rooms")).rooms;
    const { seats } = await (await JsonClient.enter(scope, server, "watch", code)).receives("lobby");
    assert.deepEqual(seats.flatMap(({ bot }) => bot ?? []), ["hard", "hard"]);
    assert.doesNotMatch(server.output.stderr, /ERROR|panicked/);
  });
}

test("a generated Python client calls every operation", { timeout }, () =>
  callsEveryOperation(async (document, args, cwd) => {
    const generate = ["generate", "--url", document, "--meta", "none", "--output-path", "seedcade", "--fail-on-warning"];
    await runPythonTool("openapi-python-client", generate, { cwd, timeout });
    return runPythonTool("python", [inCheckout("e2e/clients/calls.py"), ...args], { cwd, timeout });
  }),
);

test("a generated TypeScript client calls every operation, and its types fit", { timeout }, () =>
  callsEveryOperation(async (document, args, cwd) => {
    /** @type {(name: string, ...args: string[]) => Promise<{ stdout: string, stderr: string }>} */
    const runTool = (name, ...args) => run(inCheckout(`node_modules/.bin/${name}`), args, { cwd, timeout }).catch(failWithOutput);
    const { stderr } = await runTool("openapi-typescript", document, "--output", "seedcade.ts");
    assert.equal(stderr, "", "The generator gave a warning");

    const program = inCheckout("e2e/clients/calls.js");
    const compilerOptions = { paths: { seedcade: ["./seedcade.ts"] }, typeRoots: [inCheckout("node_modules/@types")] };
    await writeFile(join(cwd, "tsconfig.json"), JSON.stringify({ extends: inCheckout("tsconfig.json"), compilerOptions, files: [program] }));
    await runTool("tsc");
    return run(process.execPath, [program, ...args], { timeout }).catch(failWithOutput);
  }),
);
