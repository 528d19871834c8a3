// Calls the API with the admin token. The token stays in this tab, and is in no cookie, so no other site can use it.

/** @typedef {{ id: string, name: string, program: boolean }} Player */

const STORAGE_KEY = `seedcade.admin:${location.pathname}`;
/** The server gives an action a minute. */
const TIMEOUT_MS = 65_000;

/** Its message is a sentence for the admin. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} [status] It is missing if no answer came.
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

let token = "";
try {
  token = sessionStorage.getItem(STORAGE_KEY) ?? "";
} catch {
  // Where storage is blocked, a reload asks for the token again.
}

export function isSignedIn() {
  return token !== "";
}

/** @param {string} newToken An empty one signs out. */
export function setToken(newToken) {
  token = newToken;
  try {
    sessionStorage.setItem(STORAGE_KEY, token);
  } catch {
    // As above.
  }
}

/**
 * @param {"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} method
 * @param {string} path It is relative to /api/v1/.
 * @param {object} [body]
 * @returns {Promise<any>} The answer's JSON, if it has any.
 */
export async function call(method, path, body) {
  const request = { method, headers: { Authorization: `Bearer ${token}` }, body: body && JSON.stringify(body) };
  const answer = await fetch(`api/v1/${path}`, { ...request, signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(() => null);
  if (!answer) throw new Refusal("The server cannot be reached.");
  const json = await answer.json().catch(() => undefined);
  if (answer.ok) return json;
  if (answer.status === 401) {
    setToken("");
    throw new Refusal("That is not this server's admin token.", answer.status);
  }
  throw new Refusal(json?.detail ?? `The answer (HTTP ${answer.status}) did not come from a Seedcade server.`, answer.status);
}

/**
 * @param {string} path
 * @param {Record<string, string | null | undefined>} [query] Those without a value are left out.
 */
export function get(path, query = {}) {
  const given = Object.entries(query).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return call("GET", `${path}?${new URLSearchParams(given)}`);
}

/** @type {Map<string, string>} */
const gameNames = new Map();

/** Gives a function from a game's id to its name. */
export async function loadGameNames() {
  if (gameNames.size === 0) for (const { id, name } of (await get("games")).games) gameNames.set(id, name);
  return (/** @type {string} */ id) => gameNames.get(id) ?? id;
}
