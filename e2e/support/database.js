// Creates an empty database in the PostgreSQL that scripts/test starts.

import { randomBytes } from "node:crypto";

import { run, setting } from "./programs.js";

/** @param {import("./scope.js").Scope} scope */
export async function createDatabase(scope) {
  const superuser = setting("SEEDCADE_TEST_POSTGRES");
  /** @param {string} statement */
  const execute = (statement) => run("psql", ["--no-psqlrc", "--command", statement, superuser]);
  const name = `e2e_${randomBytes(8).toString("hex")}`;
  await execute(`CREATE DATABASE ${name}`);
  scope.defer(() => execute(`DROP DATABASE ${name} WITH (FORCE)`));
  return Object.assign(new URL(superuser), { pathname: name }).href;
}
