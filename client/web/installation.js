// Lets the game be installed and opened offline, which browsers allow only on https and on localhost.

const TIMEOUT_MS = 10_000;

/** Whether the service worker loaded this page, which it does from its cache if the server does not answer. */
export const mayBeFromCache = Boolean(serviceWorkers()?.controller);
let wasCurrent = !mayBeFromCache;
let hasConnected = false;

export function offer() {
  if (!isSecureContext) return;
  document.head.append(Object.assign(document.createElement("link"), { rel: "manifest", href: "manifest.webmanifest" }));
  // Private windows and untrusted certificates make this fail. The game then works as it does on plain http.
  serviceWorkers()?.register("service-worker.js").catch(() => {});
}

/**
 * Finds out, as a socket opens, whether this page is the version that the server has now. It may have been opened offline,
 * or have stayed open through an upgrade.
 * @param {boolean} isInRoom A page that was current when it began to play is left in peace. The protocol allows that.
 * @returns {Promise<"current" | "outdated" | "unknown">}
 */
export async function compareWithServer(isInRoom) {
  const isFirst = !hasConnected;
  hasConnected = true;
  if (wasCurrent && (isFirst || isInRoom)) return "current";
  // This file's address names its version, and the service worker leaves a HEAD request alone.
  const asking = fetch(import.meta.url, { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(TIMEOUT_MS) });
  const answer = await asking.catch(() => null);
  if (answer?.status === 404) return "outdated";
  // A proxy that refuses HEAD must not keep the game offline for ever.
  wasCurrent ||= answer !== null && answer.status < 500 && answer.status !== 429;
  return wasCurrent ? "current" : "unknown";
}

function serviceWorkers() {
  try {
    return /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);
  } catch {
    // Where storage is blocked, even reading the property can throw.
    return undefined;
  }
}
