// The browser's storage, which a player or a policy may have blocked.

/** The path of the arcade's page. One host can have several arcades. */
export const ARCADE_PATH = new URL(".", location.href).pathname;

/**
 * Runs `use`, or returns null where storage is blocked.
 * @template T
 * @param {"localStorage" | "sessionStorage"} kind
 * @param {(storage: Storage) => T} use
 */
export function withStorage(kind, use) {
  try {
    return use(window[kind]);
  } catch {
    return null;
  }
}
