// Starts the server and the clients in two processes, measures them for a while, and prints one line of JSON.

import { fork } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";

/** @import { Options } from "./child.js" */

const USAGE = "usage: scripts/bench peer [--variant idiomatic|tuned] [--rooms 1..500] [--seconds 5..300]"
  + " [--warmup 0..300] [--seed 0..100000] [--verify]";
const JOIN_ALLOWANCE_SECONDS = 180;
const MIB = 2 ** 20;
/** @type {import("node:child_process").ChildProcess[]} */
const children = [];

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(message);
  process.exit(1);
}

/** @returns {Options & { verify?: boolean }} */
function readOptions() {
  /** @param {string} value */
  const text = (value) => /** @type {const} */ ({ type: "string", default: value });
  const { values } = parseArgs({
    options: {
      variant: text("tuned"), rooms: text("50"), seconds: text("20"), warmup: text("20"),
      seed: text("1"), verify: { type: "boolean" },
    },
  });
  const { variant, verify } = values;
  if (variant !== "idiomatic" && variant !== "tuned") throw new Error("unknown --variant");
  /** @type {(name: "rooms" | "seconds" | "warmup" | "seed", min: number, max: number) => number} */
  const integer = (name, min, max) => {
    const value = Number(values[name]);
    if (!Number.isInteger(value) || value < min || value > max) throw new Error(`bad --${name}`);
    return value;
  };
  return {
    variant,
    verify,
    rooms: integer("rooms", 1, 500),
    seconds: integer("seconds", 5, 300),
    warmup: integer("warmup", 0, 300),
    seed: integer("seed", 0, 100000),
  };
}

/**
 * Starts a child process, and returns a function that sends it a command and waits for the answer.
 * @param {string} file
 * @returns {(command: string, argument?: object) => Promise<any>}
 */
function start(file) {
  // Nothing is inherited, because COLYSEUS_* variables can turn on cloud mode or add latency.
  const child = fork(new URL(file, import.meta.url), {
    env: { NODE_ENV: "production" },
    stdio: ["ignore", 2, 2, "ipc"],
  });
  children.push(child);
  child.on("exit", (code, signal) => fail(`${file} stopped early (${signal ?? code})`));
  return async (command, argument) => {
    child.send([command, argument]);
    return (await once(child, "message"))[0];
  };
}

/** @param {Options} options */
async function measure({ variant, rooms, seconds, warmup, seed }) {
  const server = start("server.js"), load = start("load.js");
  const sample = () => Promise.all([server("sample"), load("sample")]);

  const url = await server("listen");
  await sleep(1000);
  const idle = await server("sample");
  const players = await load("join", { url, variant, rooms, seed });
  await sleep(warmup * 1000);
  const [server0, load0] = await sample();
  await sleep(seconds * 1000);
  const [server1, load1] = await sample();

  /** @type {(from: Record<string, number>, to: Record<string, number>) => (key: string) => number} */
  const perSecond = (from, to) => (key) => ((to[key] - from[key]) * 1000) / (to.wall - from.wall);
  const serverRate = perSecond(server0, server1), loadRate = perSecond(load0, load1);
  return {
    variant, rooms, players, seconds, seed,
    bytes_down_per_client_s: serverRate("bytesDown") / players,
    bytes_up_per_client_s: serverRate("bytesUp") / players,
    msgs_down_per_client_s: loadRate("messagesDown") / players,
    msgs_up_per_client_s: loadRate("messagesUp") / players,
    cpu_ms_per_match_s: serverRate("cpu") / rooms,
    kernel_ms_per_match_s: serverRate("kernel") / rooms,
    rss_idle_mib: idle.rss / MIB,
    rss_loaded_mib: server1.rss / MIB,
    rss_per_room_mib: (server1.rss - idle.rss) / MIB / rooms,
    tick_late_p50_ms: server1.lateP50,
    tick_late_p99_ms: server1.lateP99,
    ticks_per_match_s: serverRate("ticks") / rooms,
    mean_rocks: serverRate("rocks") / serverRate("ticks"),
    mean_bullets: serverRate("bullets") / serverRate("ticks"),
    load_cores: loadRate("cpu") / 1000,
    node: process.version,
  };
}

let options;
try {
  options = readOptions();
} catch (error) {
  fail(`${error instanceof Error ? error.message : error}\n${USAGE}`);
}
process.on("exit", () => children.reverse().forEach((child) => child.kill()));
setTimeout(fail, (JOIN_ALLOWANCE_SECONDS + options.warmup + options.seconds) * 1000, "timed out");

const result = options.verify
  ? { variant: options.variant, verified: true, ...(await start("verify.js")("verify", options)) }
  : await measure(options);
/** @type {(key: string, value: unknown) => unknown} */
const round = (_key, value) => (typeof value === "number" ? Number(value.toFixed(2)) : value);
process.stdout.write(`${JSON.stringify(result, round)}\n`, () => process.exit());
