// Checks how the real Docker Compose reads docker-compose.yml and a .env file. No Docker engine is needed.

import assert from "node:assert/strict";
import { copyFile, readFile, writeFile } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { run, setting } from "./support/programs.js";
import { scoped, temporaryFolder } from "./support/scope.js";

/** @typedef {Record<string, string>} Variables */

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const BUNDLED = "postgres://seedcade@database/seedcade";
const EXTERNAL = "postgres://arcade@db.example.org/arcade";
const FIXED = { SEEDCADE_BIND: "0.0.0.0:8080", SEEDCADE_DATA_DIR: "/data", SEEDCADE_GUESS_ADDRESS: "off" };
/** Stands in for the server, and prints what it was started with. */
const FAKE_SERVER = `#!/bin/sh\nexec "${process.execPath}" -p 'JSON.stringify({ env: process.env, args: process.argv.slice(1) })' -- "$@"\n`;

/** @param {Variables} variables */
const asDotEnv = (variables) => Object.entries(variables).map(([name, value]) => `${name}='${value}'\n`).join("");

/** .env.example with every setting turned on. */
const wholeExample = async () => (await readFile(join(ROOT, ".env.example"), "utf8")).replaceAll(/^#(?=[A-Z_]+=)/gm, "");

/** The variables that `seedcade-server --help` names. */
async function serverSettings() {
  const { stdout } = await run(setting("SEEDCADE_SERVER"), ["--help"], { env: {} });
  const names = [...new Set(stdout.match(/SEEDCADE_[A-Z_]+/g))];
  assert.ok(names.includes("SEEDCADE_MAX_ROOMS"), stdout);
  return names;
}

/**
 * Has Compose read a copy of the file, then runs the server's entrypoint as its container would.
 * @param {{ dotEnv?: string, shell?: Variables, args?: string[] }} host
 * @returns {Promise<{ services: Record<string, any>, env: Variables, args: string[], log: string }>}
 */
function startUnderCompose({ dotEnv, shell, args = [] }) {
  return scoped(async (scope) => {
    const cwd = await temporaryFolder(scope);
    const PATH = cwd + delimiter + process.env.PATH;
    await copyFile(join(ROOT, "docker-compose.yml"), join(cwd, "docker-compose.yml"));
    if (dotEnv !== undefined) await writeFile(join(cwd, ".env"), dotEnv);
    const config = await run(setting("SEEDCADE_COMPOSE"), ["config", "--format", "json"], { cwd, env: { PATH, HOME: cwd, ...shell } });
    assert.equal(config.stderr, "");
    // Compose prints each $ doubled, so that its output is a compose file too.
    const { services } = JSON.parse(config.stdout.replaceAll("$$", "$"));

    const { entrypoint, environment } = services.server;
    const [program, ...first] = entrypoint ?? ["seedcade-server"];
    await writeFile(join(cwd, "seedcade-server"), FAKE_SERVER, { mode: 0o755 });
    const variables = Object.fromEntries(Object.entries(environment).filter(([, value]) => value !== null));
    const { stdout, stderr } = await run(program, [...first, ...args], { env: { ...variables, PATH } });
    return { services, ...JSON.parse(stdout), log: stderr };
  });
}

test("with no .env, the server gets the bundled database and its own arguments", async () => {
  const args = ["copy-to-postgres", "--data-dir", "/old data"];
  const started = await startUnderCompose({ args });
  assert.equal(started.env.DATABASE_URL, BUNDLED);
  assert.equal(started.env.PGPASSWORD, started.services.database.environment.POSTGRES_PASSWORD);
  assert.deepEqual([started.args, started.log], [args, ""]);
});

test("every setting in .env reaches the server, even one that is added later", async () => {
  const names = [...(await serverSettings()), "DATABASE_URL", "SEEDCADE_DATABASE_URL", "PGPASSWORD", "SEEDCADE_ADDED_LATER"];
  const wanted = Object.fromEntries(names.filter((name) => !(name in FIXED)).map((name) => [name, `$ome #${name}`]));
  const { env } = await startUnderCompose({ dotEnv: asDotEnv(wanted) });
  assert.deepEqual(Object.fromEntries(Object.keys(wanted).map((name) => [name, env[name]])), wanted);
});

test("a setting that would lose the port, the volume or the invites is ignored with a warning", async () => {
  const mistakes = { SEEDCADE_BIND: "127.0.0.1:9000", SEEDCADE_DATA_DIR: "/dev/shm", SEEDCADE_GUESS_ADDRESS: "on" };
  const { env, log } = await startUnderCompose({ dotEnv: asDotEnv(mistakes) });
  for (const [name, value] of Object.entries(FIXED)) {
    assert.equal(env[name], value);
    assert.match(log, new RegExp(`^warning: ${name} is ignored`, "m"));
  }
});

test("the bundled database keeps its password, whatever is empty, left over or in the shell", async () => {
  const password = `p@ss $w#rd "/`;
  const { services, env } = await startUnderCompose({
    dotEnv: asDotEnv({ POSTGRES_PASSWORD: password, DATABASE_URL: "", SEEDCADE_DATABASE_URL: "", PGPASSWORD: "left over" }),
    shell: { DATABASE_URL: EXTERNAL, PGPASSWORD: "another project's" },
  });
  assert.deepEqual([env.SEEDCADE_DATABASE_URL, env.DATABASE_URL, env.PGPASSWORD], ["", BUNDLED, password]);
  assert.equal(services.database.environment.POSTGRES_PASSWORD, password);
});

test("either database variable selects another database, with its own password", async () => {
  for (const name of ["DATABASE_URL", "SEEDCADE_DATABASE_URL"]) {
    const { env } = await startUnderCompose({ dotEnv: asDotEnv({ [name]: EXTERNAL, PGPASSWORD: "theirs", POSTGRES_PASSWORD: "ours" }) });
    assert.deepEqual([env.SEEDCADE_DATABASE_URL ?? env.DATABASE_URL, env.PGPASSWORD], [EXTERNAL, "theirs"]);
  }
});

test("nothing in .env.example gives the server a SEEDCADE_ variable that it does not know", async () => {
  const { env } = await startUnderCompose({ dotEnv: await wholeExample() });
  assert.equal(env.SEEDCADE_LOG_FORMAT, "json");
  const known = await serverSettings();
  assert.deepEqual(Object.keys(env).filter((name) => name.startsWith("SEEDCADE_") && env[name] && !known.includes(name)), []);
});

test("the server's image is built or loaded, and never pulled", async () => {
  const { image, build, pull_policy } = (await startUnderCompose({})).services.server;
  assert.deepEqual([image, build.dockerfile, pull_policy], ["seedcade", "server/Dockerfile", "never"]);
});

test("Caddy trusts Cloudflare only when .env asks, and then the same ranges as nginx", async () => {
  /** @param {string} dotEnv */
  const rangesWith = async (dotEnv) =>
    (await startUnderCompose({ dotEnv: `COMPOSE_PROFILES=https\n${dotEnv}` })).services.caddy.environment.SEEDCADE_CLOUDFLARE_RANGES;
  const nginx = await readFile(join(ROOT, "deploy/nginx-cloudflare.conf"), "utf8");
  assert.equal(await rangesWith(""), "");
  assert.deepEqual((await rangesWith(await wholeExample())).split(" "), nginx.match(/(?<=^set_real_ip_from )[^;]+/gm));
});
