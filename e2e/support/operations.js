// Finds which operations of the OpenAPI document a program has called.

/** @typedef {{ operationId: string, tags: string[], parameters?: { name: string, in: string }[] }} Operation */
/** @typedef {{ paths: Record<string, Record<string, Operation>> }} Document */

/**
 * Lists every operation, with the addresses of the calls to it that succeeded.
 * @param {Document} document
 * @param {string} log It has a line for each call, such as "GET http://127.0.0.1/api/v1/games 200". Others are ignored.
 */
export function callsByOperation(document, log) {
  const operations = Object.entries(document.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      ...operation,
      method,
      path,
      pattern: new RegExp(`^${method.toUpperCase()} ${path.replaceAll(/{\w+}/g, "[^/]+")}$`),
      calls: /** @type {URL[]} */ ([]),
    })),
  );
  // As on the server, /players/me wins over /players/{id}.
  operations.sort((one, other) => one.path.split("{").length - other.path.split("{").length);
  for (const [, method, address] of log.matchAll(/^([A-Z]+) (\S+) 2\d\d$/gm)) {
    const url = new URL(address);
    operations.find(({ pattern }) => pattern.test(`${method} ${url.pathname}`))?.calls.push(url);
  }
  return operations;
}
