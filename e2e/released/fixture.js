// The files of a pinned release. Its folder is named for its commit, and has a folder for each database with:
//
//   data.tar.gz       the server's data folder, as it was left
//   database.sql.gz   for PostgreSQL, a dump made after the server had stopped
//   expected.json     tokens, room codes, and what the released server answered

import assert from "node:assert/strict";
import { mkdir, readFile, readdir, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync, gzipSync } from "node:zlib";

import { createDatabase } from "../support/database.js";
import { run } from "../support/programs.js";
import { temporaryFolder } from "../support/scope.js";

/** @import { PinnedRoom } from "./rooms.js" */
/**
 * @typedef {object} Expected
 * @property {import("./accounts.js").Account[]} accounts
 * @property {Record<string, unknown>} answers By their path under /api/v1.
 * @property {Record<string, string>} replayHashes The SHA-256 of each stored match's replay, newest first.
 * @property {PinnedRoom} lobby
 * @property {PinnedRoom[]} running
 * @property {{ result: import("../support/json-client.js").Result, replayHash: string }} [spooled]
 */
/** @typedef {{ dataFolder: string, databaseUrl?: string }} Storage */

export const RELEASES = fileURLToPath(new URL(".", import.meta.url));
export const DATABASES = ["sqlite", "postgres"];

/** Newer versions of pg_dump write these lines, and older versions of psql or PostgreSQL refuse them. */
const UNPORTABLE_LINES = /^(\\(un)?restrict |SET transaction_timeout ).*\n/gm;

export async function pinnedReleases() {
  const entries = await readdir(RELEASES, { withFileTypes: true });
  return entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
}

/**
 * @param {string} fixture
 * @param {Storage} storage Its server must have stopped.
 */
export async function saveStorage(fixture, { dataFolder, databaseUrl }) {
  await mkdir(fixture, { recursive: true });
  const anonymous = ["--owner=0", "--group=0", "--numeric-owner"];
  await run("tar", ["-czf", join(fixture, "data.tar.gz"), ...anonymous, "-C", dataFolder, ...(await readdir(dataFolder))]);
  if (!databaseUrl) return;
  const { stdout } = await run("pg_dump", ["--no-owner", "--no-privileges", databaseUrl], { maxBuffer: 2 ** 26 });
  await writeFile(join(fixture, "database.sql.gz"), gzipSync(stdout.replace(UNPORTABLE_LINES, ""), { level: 9 }));
}

/**
 * @param {import("../support/scope.js").Scope} scope
 * @param {string} fixture
 * @param {string} database
 * @returns {Promise<Storage>}
 */
export async function restoreStorage(scope, fixture, database) {
  const dataFolder = await temporaryFolder(scope);
  await run("tar", ["-xzf", join(fixture, "data.tar.gz"), "-C", dataFolder]);
  if (database === "sqlite") return { dataFolder };

  const dump = gunzipSync(await readFile(join(fixture, "database.sql.gz"))).toString();
  const script = join(await temporaryFolder(scope), "database.sql");
  await writeFile(script, await assignRoomsTo(dataFolder, dump));
  const databaseUrl = await createDatabase(scope);
  await run("psql", ["--no-psqlrc", "--set", "ON_ERROR_STOP=1", "--single-transaction", "--file", script, databaseUrl]);
  return { dataFolder, databaseUrl };
}

/**
 * A server's id ends in the birth time of its `server-id` file, so that a copy of its folder cannot take its rooms.
 * An upgrade keeps the file, but unpacking makes a new one. So the dump is given the new file's birth time.
 * @param {string} dataFolder
 * @param {string} dump
 */
async function assignRoomsTo(dataFolder, dump) {
  const file = join(dataFolder, "server-id");
  const [id, { birthtimeMs }] = await Promise.all([readFile(file, "utf8"), stat(file, { bigint: true })]);
  assert.ok(dump.includes(id), "The dump does not belong to this data folder.");
  return dump.replaceAll(new RegExp(`${id}-\\d+`, "g"), `${id}-${birthtimeMs}`);
}

/**
 * @param {string} fixture
 * @param {Expected} expected
 */
export function saveExpected(fixture, expected) {
  return writeFile(join(fixture, "expected.json"), `${formatExpected(expected)}\n`);
}

/**
 * JSON with a line for each account, answer and room. Indenting all of it would double its size.
 * @param {Expected} expected
 */
function formatExpected(expected) {
  const sections = Object.entries(expected).map(([name, section]) => {
    const isList = Array.isArray(section);
    const lines = Object.entries(section).map(([key, value]) => (isList ? "" : `"${key}": `) + JSON.stringify(value));
    const [open, close] = isList ? "[]" : "{}";
    return `  "${name}": ${open}\n    ${lines.join(",\n    ")}\n  ${close}`;
  });
  return `{\n${sections.join(",\n")}\n}`;
}

/**
 * @param {string} fixture
 * @returns {Promise<Expected>}
 */
export async function readExpected(fixture) {
  return JSON.parse(await readFile(join(fixture, "expected.json"), "utf8"));
}
