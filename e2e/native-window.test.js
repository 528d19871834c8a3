import { test } from "node:test";

import { startDesktop } from "./support/desktop.js";
import { setting, start } from "./support/programs.js";
import { scoped } from "./support/scope.js";
import { startServer } from "./support/server.js";
import { until } from "./support/until.js";

const SCREEN = { width: 800, height: 600 };
const WINDOW = { width: 640, height: 360 };

test("F11 makes the native client fill the screen, and gives its window back", { timeout: 180_000 }, () =>
  scoped(async (scope) => {
    const [server, desktop] = await Promise.all([startServer(scope), startDesktop(scope, SCREEN)]);
    const client = start(scope, setting("SEEDCADE_CLIENT"), [server.url], { env: desktop.env });
    await client.prints("stdout", /^Title\./);
    const window = await desktop.findWindow("Seedcade");
    /** @param {typeof SCREEN} size */
    const becomes = (size) =>
      until(`a window of ${size.width} by ${size.height}`, async () => {
        const { width, height } = await desktop.windowSize(window);
        return width === size.width && height === size.height;
      });
    await desktop.xdotool("windowsize", window, WINDOW.width, WINDOW.height);
    await becomes(WINDOW);
    for (const size of [SCREEN, WINDOW, SCREEN]) {
      await desktop.xdotool("windowactivate", "--sync", window, "key", "F11");
      await becomes(size);
    }
  }),
);
