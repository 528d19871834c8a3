// What the child processes share. bench.js sends each one commands, and waits for the answers.

/**
 * @typedef {"idiomatic" | "tuned"} VariantName
 * @typedef {{ variant: VariantName, rooms: number, seconds: number, warmup: number, seed: number }} Options
 */

/**
 * Answers the parent's `[command, argument]` messages, and exits when the parent does.
 * @param {Record<string, (argument: any) => unknown>} commands
 */
export function handleCommands(commands) {
  process.on("message", async (/** @type {[string, unknown]} */ [name, argument]) => {
    process.send?.(await commands[name](argument));
  });
  process.on("disconnect", () => process.exit());
}

/** The wall time and the CPU time of this process so far, in milliseconds. */
export function clocks() {
  const { user, system } = process.cpuUsage();
  return { wall: performance.now(), cpu: (user + system) / 1000, kernel: system / 1000 };
}
