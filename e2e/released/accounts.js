// Creates the players in a pinned release's data.

/** @import { Server } from "../support/server.js" */
/**
 * @typedef {object} Account
 * @property {string} id
 * @property {string} name
 * @property {boolean} program
 * @property {string[]} tokens
 * @property {"active" | "banned" | "deleted"} state
 * @property {string} [recoveryCode]
 */
/** @typedef {Record<string, Account>} Accounts */

/** Release 8faf922 gave out names that later ones refuse to newcomers. Their owners must keep them. */
const NEW_PLAYERS = {
  alice: { name: "Alice" },
  cyrillicAlice: { name: "\u0410lice" },
  nova: { name: "Bot Nova" },
  zoe: { name: "Zoe" },
  zoeWithDots: { name: "Zoë" },
  ilkay: { name: "İlkay" },
  rocket: { name: "北京 🚀" },
  unnamed: {},
  banned: { name: "Mallory" },
  deleted: { name: "Dora" },
  program: { name: "Tin Pilot", program: true },
  otherProgram: { name: "Tin Gunner", program: true },
};

/** @param {Server} server */
export async function createAccounts(server) {
  /** @type {Accounts} */
  const accounts = {};
  for (const [role, request] of Object.entries(NEW_PLAYERS)) accounts[role] = await createAccount(server, request);
  const { alice } = accounts;
  alice.recoveryCode = (await server.api("players/me/recovery-code", {}, alice.tokens[0])).recovery_code;
  alice.tokens.push((await server.api("tokens", { recovery_code: alice.recoveryCode })).token);
  return accounts;
}

/**
 * @param {Server} server
 * @param {{ name?: string, program?: boolean }} request
 * @returns {Promise<Account>}
 */
export async function createAccount(server, request) {
  const { id, name, program, token } = await server.api("players", request);
  return { id, name, program, tokens: [token], state: "active" };
}

/**
 * Call this once they have played, so that the data has matches of a banned player and of a deleted one.
 * @param {Server} server
 * @param {Accounts} accounts
 */
export async function banAndDelete(server, { banned, deleted }) {
  await server.ask(`api/v1/admin/players/${banned.id}/ban`, { method: "PUT", headers: server.admin });
  banned.state = "banned";
  await server.ask("api/v1/players/me", { method: "DELETE", headers: { Authorization: `Bearer ${deleted.tokens[0]}` } });
  deleted.state = "deleted";
}
