// The loop behind scripts/dev. Its arguments are the server's program and its flags.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { watch } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "playwright-core";

const [program, ...flags] = process.argv.slice(2);
const SOURCES = ["bundle", "client", "migrations", "server", "shared/src"];
/** An editor saves in several steps, and they should cause one build. */
const SETTLE_MS = 200;

/** Builds the server with the browser client inside, and tells whether that worked. */
async function build() {
  const cargo = spawn("cargo", ["build", "--profile", "quick", "--package", "seedcade-server"], { stdio: "inherit" });
  const [status] = await once(cargo, "exit");
  return status === 0;
}

/**
 * Starts the server, and waits until it listens.
 * @param {number} port The port to use, or 0 for any.
 */
async function startServer(port) {
  // The server inherits no settings, so that it cannot use the developer's own DATABASE_URL.
  const server = spawn(program, ["--bind", `127.0.0.1:${port}`, ...flags], { env: {}, stdio: ["ignore", "ignore", "pipe"] });
  const exited = once(server, "exit");
  /** @type {number} */
  const boundPort = await new Promise((resolve, reject) => {
    createInterface(server.stderr).on("line", (line) => {
      console.error(line);
      const [, number] = /listening on 127\.0\.0\.1:(\d+)/.exec(line) ?? [];
      if (number) resolve(Number(number));
    });
    exited.then(() => reject(new Error("The server stopped before it was listening.")));
  });
  return { port: boundPort, stop: () => (server.kill(), exited) };
}

let hasChanged = false;
for (const folder of SOURCES) watch(folder, { recursive: true }, () => (hasChanged = true));

if (!(await build())) process.exit(1);
let server = await startServer(0);
const browser = await chromium.launch({ executablePath: process.env.SEEDCADE_CHROMIUM, headless: false });
const context = await browser.newContext({ viewport: null });
await (await context.newPage()).goto(`http://localhost:${server.port}/`);

while (browser.isConnected() && context.pages().length > 0) {
  const isDue = hasChanged;
  await sleep(SETTLE_MS);
  if (!isDue) continue;
  hasChanged = false;
  // A build that fails leaves the last server running. One that works keeps its rooms, as any restart does.
  if (!(await build())) continue;
  await server.stop();
  server = await startServer(server.port);
  await Promise.all(context.pages().map((page) => page.reload()));
  console.error("Reloaded.");
}
await Promise.all([browser.close(), server.stop()]);
