import assert from "node:assert/strict";
import { after, test } from "node:test";

import { link } from "./support/browser.js";
import { JsonClient } from "./support/json-client.js";
import { SEASONED_NOTES } from "./support/notes.js";
import { startRewritingProxy } from "./support/rewriting-proxy.js";
import { scoped } from "./support/scope.js";
import { startServer } from "./support/server.js";
import { launchWithLocalhost, openTab } from "./support/tab.js";
import { until } from "./support/until.js";

/** @import { Scope } from "./support/scope.js" */
/** @import { Tab } from "./support/tab.js" */

const timeout = 180_000;
const SIGNED_IN = /^Title\..* You are ([^.]+)\./;
/** The versions whose folders the page has loaded files from. */
const LOADED_VERSIONS = `[...new Set(performance.getEntriesByType("resource").flatMap(({ name }) => /client\\/(\\w+)/.exec(name)?.[1] ?? []))]`;
const CACHED_VERSIONS = "caches.keys().then((names) => names.map((name) => name.split(' ').at(-1)))";
const LOSE_GRAPHICS = "document.getElementById('glcanvas').getContext('webgl').getExtension('WEBGL_lose_context').loseContext()";

const [browser, server] = await Promise.all([launchWithLocalhost({ defer: after }), startServer({ defer: after })]);

/** @type {(name: string, body: (tab: Tab, scope: Scope) => Promise<void>) => Promise<void>} */
const appTest = (name, body) => test(name, { timeout }, () => scoped(async (scope) => body(await openTab(scope, browser), scope)));

/**
 * Opens an arcade of its own at a sub-path of a secure origin, and waits until it is cached.
 * @param {Tab} tab
 * @param {Scope} scope
 */
async function install(tab, scope) {
  const arcade = await startServer(scope);
  const [, version] = /client\/(\w+)/.exec(await (await arcade.ask("")).text()) ?? [];
  const proxy = await startRewritingProxy(scope, arcade);
  /** Makes the server look like another version of itself. @param {string} name */
  function serveAs(name) {
    proxy.rewritePath = (path) => path.replace(/^\/arcade/, "").replace(/(?<=client\/)\w+/, (asked) => (asked === name ? version : "gone"));
    proxy.rewriteText = (text) => text.replaceAll(version, name);
  }
  serveAs("first");
  const root = `http://localhost:${proxy.port}/arcade/`;
  await tab.page.goto(root);
  await tab.sees(SIGNED_IN);
  await tab.has("navigator.serviceWorker.ready.then(({ active }) => active.state)", "activated");
  return { arcade, proxy, root, serveAs };
}

appTest("Back closes a screen, also after a reload, and leaves the site only from the title", async (tab) => {
  await tab.page.goto(`${link(server)}healthz`);
  await tab.page.goto(link(server));
  await tab.press("Make a room");
  await tab.press("Got it");
  await tab.sees(/^Lobby\./);
  await tab.page.reload();
  await tab.press("Settings");
  await tab.sees(/^Settings\./);
  await tab.page.goBack();
  await tab.sees(/^Lobby\./);

  await tab.page.goto(`${link(server)}healthz`);
  await tab.page.goto(link(server));
  await tab.press("Settings");
  await tab.sees(/^Settings\./);
  await tab.page.goBack();
  await tab.sees(/^Title\./);
  await tab.page.goBack();
  await tab.has("location.pathname", "/healthz");
});

appTest("the app has a manifest with its icons, opens offline, and answers for nothing but itself", async (tab, scope) => {
  const { proxy, root } = await install(tab, scope);
  const { errors, data } = await (await tab.context.newCDPSession(tab.page)).send("Page.getAppManifest");
  assert.deepEqual(errors, []);
  for (const { src, sizes } of [...JSON.parse(String(data)).icons, { src: "apple-touch-icon.png", sizes: "180x180" }]) {
    await tab.has(`fetch("${src}").then((it) => it.blob()).then(createImageBitmap).then((it) => it.width + "x" + it.height)`, sizes);
  }

  proxy.isDown = true;
  await tab.page.goto(`${root}?game=hoshi`);
  await tab.press("Play offline");
  await tab.press("Got it");
  await tab.sees(/Offline\./);
  proxy.isDown = false;
  for (const path of ["leaderboard", "api/v1/games"]) {
    const answer = await tab.page.goto(root + path);
    assert.deepEqual([answer?.status(), answer?.fromServiceWorker()], [200, false]);
  }
});

appTest("an upgraded server is met only by its own client, even by a page that was opened offline", async (tab, scope) => {
  const { arcade, proxy, serveAs } = await install(tab, scope);
  serveAs("second");
  await tab.page.reload();
  await tab.sees(SIGNED_IN);
  assert.deepEqual(await tab.page.evaluate(LOADED_VERSIONS), ["second"]);
  await tab.has(CACHED_VERSIONS, ["second"]);

  proxy.isDown = true;
  await tab.page.reload();
  await tab.sees(/^Title\./);
  assert.deepEqual(await tab.page.evaluate(LOADED_VERSIONS), ["second"]);
  serveAs("third");
  proxy.isDown = false;
  await tab.sees(SIGNED_IN);
  assert.deepEqual(await tab.page.evaluate(LOADED_VERSIONS), ["third"]);

  // This time the page stays open, and only its socket is cut. It reloads by itself at most once a minute.
  await tab.page.evaluate("sessionStorage.removeItem('seedcade.reloaded')");
  serveAs("fourth");
  await Promise.all([tab.page.waitForEvent("load"), arcade.stop("SIGTERM").then(arcade.startAgain)]);
  await tab.sees(SIGNED_IN);
  assert.deepEqual(await tab.page.evaluate(LOADED_VERSIONS), ["fourth"]);
});

appTest("lost graphics come back by themselves once, and after that by Retry, in the same room", async (tab) => {
  await tab.page.addInitScript(`{
    const { getExtension } = WebGLRenderingContext.prototype;
    WebGLRenderingContext.prototype.getExtension = function (name) {
      return name === "WEBGL_depth_texture" ? null : getExtension.call(this, name);
    };
  }`);
  await tab.page.goto(link(server));
  await tab.press("Make a room");
  await tab.press("Got it");
  const lobby = new RegExp(`^${(await tab.sees(/^Lobby\. Room \w+/))[0]}`);
  await Promise.all([tab.page.waitForEvent("load"), tab.page.evaluate(LOSE_GRAPHICS)]);
  await tab.sees(lobby);

  // A timer that is set later and runs longer fires after the page's own has decided not to reload.
  await tab.page.evaluate(LOSE_GRAPHICS);
  await tab.sees(/^The graphics were reset\.$/);
  await tab.page.evaluate("new Promise((resolve) => setTimeout(resolve, 2000))");
  await tab.sees(/^The graphics were reset\.$/);
  await tab.press("Retry");
  await tab.sees(lobby);
});

appTest("a download fills its bar, and a lobby at rest runs few frames until something happens", async (tab) => {
  await tab.context.addInitScript(`localStorage.setItem("seedcade.notes", ${JSON.stringify(SEASONED_NOTES)})`);
  // The game counts the time until it rests by this clock.
  await tab.context.addInitScript("{ const now = Date.now; Date.now = () => now() * 2; }");
  const room = await server.makeRoom({});
  await tab.page.goto(link(server, room));
  await tab.sees(/^Lobby\./);
  await tab.has("progress.max > 1e6 && progress.value === progress.max", true);

  await tab.has("blocking_event_loop", true);
  await tab.page.mouse.move(9, 9);
  await tab.has("blocking_event_loop", false);
  await tab.has("blocking_event_loop", true);
  await scoped(async (scope) => {
    await JsonClient.enter(scope, server, "join", room);
    await tab.has("blocking_event_loop", false);
  });
});

appTest("a failed download and a crash each offer Retry", async (tab) => {
  await tab.page.route("**/seedcade.wasm", (route) => route.abort());
  await tab.page.goto(link(server));
  await tab.sees(/^Seedcade cannot start\. The game could not be downloaded\./);
  await tab.page.unrouteAll();
  await tab.press("Retry");
  await tab.sees(SIGNED_IN);
  assert.equal(await tab.page.locator("link[rel=manifest]").count(), 0);

  await tab.page.evaluate("wasm_exports = { ...wasm_exports, frame() { throw new WebAssembly.RuntimeError('unreachable') } }; 0");
  await tab.sees(/^Seedcade has crashed\.$/);
  await until("the crash to be logged", () => tab.problems.pop());
  await tab.press("Retry");
  await tab.sees(SIGNED_IN);
});

appTest("each server on a host gets its own player back after the browser has deleted local storage", async (tab, scope) => {
  const neighbour = await startServer(scope);
  /** @param {{ port: number }} arcade */
  async function visitAndForget(arcade) {
    await tab.page.goto(link(arcade));
    await tab.sees(SIGNED_IN);
    const token = await tab.page.evaluate("localStorage['seedcade.token:/']");
    await until("the cookie", async () => (await tab.context.cookies()).some(({ value }) => value === token));
    await tab.page.evaluate("localStorage.clear()");
    return token;
  }
  const tokens = [await visitAndForget(server), await visitAndForget(neighbour)];
  assert.deepEqual([await visitAndForget(server), await visitAndForget(neighbour)], tokens);
  assert.deepEqual(await tab.context.cookies([link(neighbour), `${link(neighbour)}api/v1/games`]), []);
  const readNeighbour = `fetch("${link(server)}remember/http-${server.port}/token", { credentials: "include", headers: { "Seedcade-Same-Origin": "1" } })`;
  // The game's own Content Security Policy would refuse the request before CORS could, so this page has none.
  await tab.page.route("**/blank", (route) => route.fulfill({ body: "" }));
  await tab.page.goto(`${link(neighbour)}blank`);
  await assert.rejects(tab.page.evaluate(readNeighbour), /Failed to fetch/);

  // A guest that was made now would replace the player in the cookie.
  await tab.page.route("**/token", (route) => route.fulfill({ status: 503 }), { times: 1 });
  await tab.page.goto(link(server));
  await tab.sees(/^Seedcade cannot start\. The server did not answer when asked for your player\./);
  assert.equal(await visitAndForget(server), tokens[0]);

  await server.ask("api/v1/players/me", { method: "DELETE", headers: { Authorization: `Bearer ${tokens[0]}` } });
  const successor = await visitAndForget(server);
  assert.notEqual(successor, tokens[0]);
  assert.equal(await visitAndForget(server), successor);
});
