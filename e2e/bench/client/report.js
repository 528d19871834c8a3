// Prints figures beside their targets.

/**
 * A figure over its target makes the benchmark fail.
 * @param {string} name
 * @param {number} value
 * @param {number} [most]
 */
export function report(name, value, most) {
  const isMissed = most !== undefined && !(value <= most);
  if (isMissed) process.exitCode = 1;
  const verdict = most === undefined ? "" : `   ${isMissed ? "MISSED" : "ok"}: at most ${most}`;
  console.log(`  ${name.padEnd(56)}${value.toFixed(2).padStart(10)}${verdict}`);
}

/**
 * With no values the result is NaN, which meets no target.
 * @param {number[]} values
 * @param {number} percent
 */
export function percentile(values, percent) {
  return values.toSorted((a, b) => a - b)[Math.ceil((values.length * percent) / 100) - 1] ?? NaN;
}
