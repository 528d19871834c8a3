// WebKit lets a page copy or open a file only during the gesture that asks for it. Chromium allows both for some seconds.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { HOST } from "./support/browser.js";
import { scoped } from "./support/scope.js";
import { startServer } from "./support/server.js";
import { until } from "./support/until.js";
import { openWebKit } from "./support/webkit.js";

const timeout = 180_000;
const REPLAY = fileURLToPath(new URL("../shared/golden/five-point-five-r1-5.seedcade", import.meta.url));

for (const { origin, host, isSecure } of [
  { origin: "plain http", host: HOST, isSecure: false },
  { origin: "a secure origin", host: "localhost", isSecure: true },
]) {
  test(`WebKit copies with the mouse and with Enter, and opens a file, on ${origin}`, { timeout }, () =>
    scoped(async (scope) => {
      const server = await startServer(scope);
      const webkit = await openWebKit(scope, server, `http://${host}:${server.port}/`);
      let copies = 0;
      /** @param {string} ending */
      async function hasCopied(ending) {
        await webkit.hasSaidCopied(++copies);
        await until(`${ending} on the clipboard`, async () => (await webkit.clipboard()).endsWith(ending));
      }
      await webkit.sees(/^Title\./);
      assert.equal(webkit.isSecure(), isSecure);

      await webkit.click("Open a replay file");
      await webkit.pickFile(REPLAY);
      await webkit.sees(/^Replay\..* Bot Ion/);
      await webkit.click("Close replay");

      await webkit.click("Your player");
      await webkit.click("Get a recovery code");
      await webkit.click("Make a code");
      const [, code] = await webkit.sees(/Yours is ([\w-]+)\./);
      await webkit.choose("Copy code");
      await hasCopied(code);

      await webkit.goBack();
      await webkit.offers("Get a recovery code");
      await webkit.goBack();
      await webkit.click("Make a room");
      await webkit.click("Got it");
      const [, room] = await webkit.sees(/^Lobby\. Room (\w+)\./);
      await webkit.click("Copy link");
      await hasCopied(`/?room=${room}`);
    }),
  );
}
