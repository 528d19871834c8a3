// Numbers and times, as people write them. Times are in this device's zone.

/**
 * @param {number} value
 * @param {string} one
 * @param {string} [many]
 */
export function count(value, one, many = `${one}s`) {
  return `${value.toLocaleString("en-GB")} ${value === 1 ? one : many}`;
}

/** @param {string} time */
export function minute(time) {
  return new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
}

/** @param {string} date Such as 2026-01-31. */
export function day(date) {
  return new Date(date).toLocaleDateString("en-GB", { dateStyle: "medium", timeZone: "UTC" });
}

/** @param {number} bytes */
export function size(bytes) {
  const [unit, factor] = bytes < 1e6 ? ["kB", 1e3] : bytes < 1e9 ? ["MB", 1e6] : ["GB", 1e9];
  return `${(bytes / factor).toLocaleString("en-GB", { maximumSignificantDigits: 3 })} ${unit}`;
}
