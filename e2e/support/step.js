// Reports the progress of a benchmark that checks claims.

/**
 * Proves a claim, and prints how long that took.
 * @template T
 * @param {string} claim
 * @param {() => Promise<T>} prove
 */
export async function step(claim, prove) {
  const began = performance.now();
  const outcome = await prove();
  console.log(`ok: ${claim} (${Math.round((performance.now() - began) / 1000)} s)`);
  return outcome;
}
