// The server's HTML pages in a real browser, behind nginx at a sub-path.

import assert from "node:assert/strict";
import { test } from "node:test";

import { HOST, launchBrowser } from "./support/browser.js";
import { playForfeit } from "./support/forfeits.js";
import { startNginx } from "./support/reverse-proxies.js";
import { scoped } from "./support/scope.js";
import { startServer } from "./support/server.js";

/** @import { Page } from "playwright-core" */

const SCREENS = [
  { viewport: { width: 360, height: 640 }, isMobile: true },
  { viewport: { width: 844, height: 390 }, isMobile: true },
  { viewport: { width: 1920, height: 1080 } },
];

test("at every size, the pages fit, name their games, and lead to each other", { timeout: 180_000 }, () =>
  scoped(async (scope) => {
    const server = await startServer(scope);
    await playForfeit(server, [await server.api("players", { name: "W".repeat(20) }), await server.api("players", {})]);
    const root = `https://${HOST}:${(await startNginx(scope, server)).port}/arcade/`;
    const { games } = await server.api("games");
    const browser = await launchBrowser(scope);
    for (const screen of SCREENS) {
      const page = await browser.newPage({ ...screen, ignoreHTTPSErrors: true });
      /** @param {string} name */
      const follow = async (name) => {
        await page.getByRole("link", { name }).first().click();
        await page.waitForLoadState();
        await assertFits(page);
      };
      assert.equal((await page.goto(`${root}leader/bord`))?.status(), 404);
      await assertFits(page);
      await follow("Leaderboards");

      if (screen.viewport.width === 360) await page.getByText("All games").click();
      for (const { name } of games) {
        const box = await page.getByRole("link", { name, exact: true }).boundingBox();
        assert.ok(box && box.x >= 0 && box.x + box.width <= screen.viewport.width, `${name} is cut off`);
        assert.ok(Math.min(box.width, box.height) >= 44, `${name} is too small to tap`);
      }
      await follow("Hoshi");
      const play = page.getByRole("link", { name: "Play Hoshi" }).first();
      assert.equal(await play.evaluate((/** @type {HTMLAnchorElement} */ link) => link.href), `${root}?game=hoshi`);
      await follow("See the details");

      await follow("Matches");
      assert.ok(await page.getByText("Five Point Five").isVisible());
      await follow("Five Point Five");
      await follow("WWW");

      await follow("API");
      await page.getByText("List the games").waitFor();
      await assertFits(page);
      await follow("Boards");
      assert.equal(page.url(), `${root}leaderboard`);
      await page.close();
    }
  }),
);

/**
 * A phone lays out a page that has no viewport 980 pixels wide, so this catches that too.
 * @param {Page} page
 */
async function assertFits(page) {
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.ok(width <= (page.viewportSize()?.width ?? 0), `${page.url()} is ${width} pixels wide`);
}
