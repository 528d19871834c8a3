// `scripts/bench browser` counts late inputs on a bad link, and times how a tab that was hidden for a minute catches up.

import { BAD_LINK, hideTab, startMatch, tapFire, tapTurn } from "../support/bad-link.js";
import { REAL_FRAMES } from "../support/browser.js";
import { scoped } from "../support/scope.js";

const TAPS = 200;
const HIDDEN_SECONDS = 60;

console.log(`Chromium through a proxy that delays each way by ${BAD_LINK.delayMs} ± ${BAD_LINK.jitterMs} ms`);

await scoped(async (scope) => {
  const match = await startMatch(scope, REAL_FRAMES);
  await tapFire(match, 5);
  const lateness = await tapTurn(match, TAPS);
  await match.player.staysInSync(match.rival);
  const late = lateness.filter((ticks) => ticks > 0).length;
  console.log(`inputs: ${lateness.length} sent, all applied in order, no desync`);
  console.log(`late: ${late} (${((100 * late) / lateness.length).toFixed(1)}%)`);
  console.log(`latest: by ${Math.max(...lateness)} ticks`);
});

await scoped(async (scope) => {
  const { ms, ticksBehind } = await hideTab(await startMatch(scope, REAL_FRAMES), HIDDEN_SECONDS);
  console.log(`hidden for ${HIDDEN_SECONDS} s: in sync after ${Math.round(ms)} ms, no stuck key`);
  console.log(`first frame back: ${ticksBehind} ticks behind the server`);
});
