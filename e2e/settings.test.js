import assert from "node:assert/strict";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";

import { FAST_FRAMES, LOW_RES_LAPTOP, WebClient, launchBrowser, link } from "./support/browser.js";
import { Pad } from "./support/gamepads.js";
import { FIRE, JsonClient, LEFT, THRUST } from "./support/json-client.js";
import { openNativeClient } from "./support/native-client.js";
import { scoped, temporaryFolder } from "./support/scope.js";
import { startServer } from "./support/server.js";
import { until } from "./support/until.js";

const timeout = 240_000;

/** Runs in the page, and notes each sound that starts: whether it loops, and its place from left to right. */
function recordSounds() {
  /** @type {{ loops: number, pans: number[] }} */
  const sounds = { loops: 0, pans: [] };
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function () {
    sounds.loops += Number(this.loop);
    start.call(this);
  };
  const { connect } = AudioNode.prototype;
  /** @type {WeakMap<AudioNode, AudioNode>} */
  const next = new WeakMap();
  Object.assign(AudioNode.prototype, {
    /** @this {AudioNode} @param {AudioNode} target */
    connect(target) {
      next.set(this, target);
      const panner = next.get(target);
      if (panner instanceof StereoPannerNode) sounds.pans.push(panner.pan.value);
      return Reflect.apply(connect, this, [target]);
    },
  });
  Object.assign(window, { sounds });
}

const browser = await launchBrowser({ defer: after });

test("controls are rebound, with conflicts shown, and they and the sound settings are kept", { timeout }, () =>
  scoped(async (scope) => {
    const server = await startServer(scope);
    const player = await WebClient.create(scope, browser, LOW_RES_LAPTOP, FAST_FRAMES);
    const { page } = player;
    /** @returns {Promise<{ loops: number, pans: number[] }>} */
    const sounds = () => page.evaluate(() => Reflect.get(window, "sounds"));
    await page.addInitScript(recordSounds);
    await player.open(link(server));
    await player.press("Settings");
    await until("music", async () => (await sounds()).loops === 1);
    await player.press("Full screen");
    await until("the page to fill the screen", () => page.evaluate(() => document.fullscreenElement !== null));
    await player.press("Music volume: less");
    await player.press("Controls");

    await player.press("Fire: Space or Right Shift");
    await player.sees(/Press a key\. For Fire on Keys 1\./);
    await player.type("KeyW");
    await player.sees(/Fire: W, Dash: ↓\. Conflict: W is Fire here, and also Thrust on Keys 2\./);
    await player.press("Reset Keys 1");
    await player.press("Fire: Space or Right Shift");
    await player.sees(/Press a key/);
    await player.type("Slash");
    await player.sees(/Fire: \/, Dash: ↓\. Alone/);
    await player.press("Previous controller");
    await player.sees(/^Controls\. Touch\./);
    await player.press("Back");
    await player.sees(/^Settings\./);
    let pad = await Pad.plugIn(player, 0);
    await pad.choose("Controls");
    await pad.choose("Thrust: D-pad Up or LT");
    await pad.tap("B");
    await player.sees(/^Controls\. Gamepad 1\..* Thrust: B,/);

    const room = await server.makeRoom({ seats: 2, bots: 1 });
    await player.open(link(server, room));
    await player.press("Ready");
    await player.sees(/^Match\..* Round 1/);
    const spectator = await JsonClient.enter(scope, server, "watch", room);
    pad = await Pad.plugIn(player, 0);
    await pad.hold("LT");
    for (const key of ["Space", "ArrowLeft"]) await page.keyboard.down(key);
    await spectator.seesHeld(0, LEFT);
    await pad.hold("B");
    await page.keyboard.down("Slash");
    await spectator.seesHeld(0, LEFT | THRUST | FIRE);
    await until("sounds on both sides", async () => {
      const { pans } = await sounds();
      return Math.min(...pans) < -0.1 && Math.max(...pans) > 0.1;
    });

    await player.press("Pause");
    await player.press("Settings");
    await player.press("Sound: auto");
    await player.sees(/^Settings\. Sound off, effects 80, music 40\./);
    const before = await sounds();
    await player.press("Credits");
    await player.sees(/^Credits\./);
    assert.deepEqual(await sounds(), before);
  }),
);

test("a broken setting in the browser is reported and left as it is, and so is blocked storage", { timeout }, () =>
  scoped(async (scope) => {
    const broken = "[sound]\nmusic = 10\neffects = 'loud'\n";
    const server = await startServer(scope);
    const player = await WebClient.create(scope, browser, LOW_RES_LAPTOP);
    await player.page.addInitScript((text) => localStorage.setItem("seedcade.settings", text), broken);
    await player.open(link(server));
    await player.press("Settings");
    await player.press("Music volume: more");
    await player.sees(/music 20\..* line 3: sound\.effects must be a whole number/);
    assert.equal(await player.page.evaluate(() => localStorage.getItem("seedcade.settings")), broken);

    await player.page.addInitScript(() => Object.defineProperty(window, "localStorage", { get: () => null }));
    await player.page.reload();
    await player.press("Music volume: more");
    await player.sees(/music 60\..* cannot be written: the browser blocks it/);
  }),
);

test("the native client reads a hand-edited file, flies on AZERTY, and keeps the file's comments", { timeout }, () =>
  scoped(async (scope) => {
    const config = await temporaryFolder(scope);
    const file = join(config, "seedcade", "settings.toml");
    await mkdir(join(config, "seedcade"));
    await writeFile(file, "\uFEFF# Mine\r\n[Keys2]\r\nFire = 'x' # thumb\r\nhonk = 1\r\n");
    const server = await startServer(scope);
    const room = await server.makeRoom({ seats: 2, bots: 1 });
    const native = await openNativeClient(scope, [`${server.url}?room=${room}`], { XDG_CONFIG_HOME: config }, "fr");
    await native.says(/^Lobby\./);
    const spectator = await JsonClient.enter(scope, server, "watch", room);
    // A button that has just appeared ignores Enter.
    await native.waitFrames(20);
    await native.xdotool("key", "Return");
    await native.says(/^Match\..* Round 1/);
    // These keys are where a US keyboard has A, W and X.
    await native.xdotool("keydown", "q", "keydown", "z", "keydown", "x");
    await spectator.seesHeld(0, LEFT | THRUST | FIRE);
    await native.xdotool("keyup", "q", "keyup", "z", "keyup", "x");

    for (const [keys, outcome] of /** @type {const} */ ([
      [["Escape"], / Paused\./],
      [["Down", "Right", "Return"], /^Settings\./],
      [["Up", "Return"], /^Settings\..* music 40\./],
    ])) {
      // A new screen ignores Enter for a moment. Twenty frames take at least a second here.
      await native.waitFrames(20);
      for (const key of keys) {
        await native.xdotool("key", key);
        await native.waitFrames(4);
      }
      await native.says(outcome);
    }
    const expected = "# Mine\r\n[Keys2]\r\nFire = 'x' # thumb\r\nhonk = 1\r\n\r\n[sound]\r\nmusic = 40\r\n";
    assert.equal(await readFile(file, "utf8"), expected);
    assert.equal(native.output.stderr, "", "With no sound device, it must say nothing");
  }),
);
