// Times rollbacks in wasm: a client's whole frame of netcode, whenever it simulated ten ticks or more again.
import { readFile } from "node:fs/promises";

const FRAME_MS = 1000 / 60;
const ROLLBACKS = 5000;

const { instance } = await WebAssembly.instantiate(await readFile(process.argv[2] ?? ""));
const step = /** @type {() => number} */ (instance.exports.step);

/** @type {number[]} */
const times = [];
for (let steps = 0; times.length < ROLLBACKS; steps++) {
  if (steps > ROLLBACKS * 100) throw new Error("the simulation stopped rolling back");
  const start = performance.now();
  const ticks = step();
  if (ticks >= 10) times.push(performance.now() - start);
}
times.sort((a, b) => a - b);

/** @param {number} percent */
const share = (percent) => (100 * (times[Math.floor((times.length * percent) / 100)] ?? NaN)) / FRAME_MS;
console.log(`${ROLLBACKS} rollbacks of ten ticks or more in wasm, as a share of a 60 Hz frame`);
console.log(`  median ${share(50).toFixed(2)}%, 99th percentile ${share(99).toFixed(2)}% (target: under 5%)`);
process.exitCode = share(99) < 5 ? 0 : 1;
