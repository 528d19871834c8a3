// The process that is measured. It is the game server, with counters added.

import { createHistogram } from "node:perf_hooks";
import { TICK_RATE } from "./arena.js";
import { clocks, handleCommands } from "./child.js";
import { ArenaRoom, serve } from "./room.js";

const TICK_MS = 1000 / TICK_RATE;
/** `setFixedTimestep` drops its backlog after this many steps in a row. */
const MAX_CATCH_UP = 5;

/** @type {import("node:net").Socket[]} */
const sockets = [];
const totals = { ticks: 0, rocks: 0, bullets: 0 };
/** How late each step starts, in microseconds. */
const lateness = createHistogram();

class MeasuredRoom extends ArenaRoom {
  /** When the timer last fired. One firing can run several steps. */
  frame = 0;
  /** When the next step should start. */
  due = 0;
  stepsInFrame = 0;

  /** @param {import("./room.js").RoomOptions} options */
  onCreate(options) {
    super.onCreate(options);
    this.frame = this.clock.currentTime;
    this.due = this.frame + TICK_MS;
  }

  step() {
    const frame = this.clock.currentTime;
    lateness.record(Math.max(1, Math.round((Date.now() - this.due) * 1000)));
    this.stepsInFrame = frame === this.frame ? this.stepsInFrame + 1 : 1;
    this.frame = frame;
    this.due = (this.stepsInFrame === MAX_CATCH_UP ? frame : this.due) + TICK_MS;

    super.step();
    totals.ticks++;
    totals.rocks += this.arena.rocks.length;
    totals.bullets += this.arena.bullets.length;
  }
}

handleCommands({
  async listen() {
    const { http, url } = await serve(MeasuredRoom);
    http.on("upgrade", (request) => sockets.push(request.socket));
    return url;
  },

  /** The counters run from the start. Lateness covers only the time since the previous sample. */
  sample() {
    const sample = {
      ...clocks(),
      ...totals,
      rss: process.memoryUsage.rss(),
      bytesDown: sockets.reduce((sum, socket) => sum + socket.bytesWritten, 0),
      bytesUp: sockets.reduce((sum, socket) => sum + socket.bytesRead, 0),
      lateP50: lateness.percentile(50) / 1000,
      lateP99: lateness.percentile(99) / 1000,
    };
    lateness.reset();
    return sample;
  },
});
