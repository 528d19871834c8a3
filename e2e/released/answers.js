// Records what a release's API answered, and checks that a later release still answers the same.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";

import { downloadReplay } from "../support/results.js";

/** @import { ApiClient } from "../support/server.js" */
/** @import { Account } from "./accounts.js" */
/** @typedef {{ id: string, game: string, at: string, daily: string | null }} Match */
/** @typedef {{ id: string, boards: string[], largest_team: number }} Game */

/** Without this, links in answers would carry a port that differs from run to run. Nothing connects to this address. */
export const FIXED_LINKS = { SEEDCADE_PUBLIC_URL: "http://arcade.example" };

/**
 * Asks about every match, player and board that has entries. No question depends on today's date.
 * @param {ApiClient} server
 * @param {Account[]} accounts
 */
export async function recordAnswers(server, accounts) {
  /** @type {Record<string, unknown>} */
  const answers = {};
  /** @type {Record<string, string>} */
  const replayHashes = {};
  /** @param {string} path */
  const record = async (path) => (answers[path] = await server.api(path));

  /** @type {{ matches: Match[] }} */
  const { matches } = await server.api("matches?limit=200");
  for (const { id } of matches) {
    await record(`matches/${id}`);
    replayHashes[id] = await hashOfReplay(server, id);
  }
  for (const { id } of accounts.filter(({ state }) => state === "active")) {
    for (const path of [`players/${id}`, `players/${id}/ratings`, `matches?player=${id}`]) await record(path);
  }

  const days = new Set(matches.flatMap(({ at, daily }) => [at.slice(0, 10), ...(daily ? [daily] : [])]));
  for (const game of (await server.api("games")).games) {
    for (const path of boardsOf(game, [...days])) {
      const board = await server.api(path);
      // `counts` is a sentence for people, which a later release may reword.
      if (board.total > 0) answers[path] = { ...board, counts: undefined };
    }
  }
  return { answers, replayHashes };
}

/**
 * @param {Game} game
 * @param {string[]} days
 */
function* boardsOf({ id, boards, largest_team }, days) {
  for (const board of boards) {
    const dated = (board === "daily" ? ["day"] : ["week", "day"]).flatMap((period) => days.map((day) => `period=${period}&date=${day}`));
    for (const period of board === "daily" ? dated : ["period=all", ...dated]) {
      for (let team = 1; team <= largest_team; team++) {
        for (const who of ["people", "programs"]) yield `leaderboards/${id}?board=${board}&${period}&team=${team}&who=${who}`;
      }
    }
  }
}

/**
 * @param {ApiClient} server
 * @param {string} match
 */
export async function hashOfReplay(server, match) {
  return createHash("sha256").update(await downloadReplay(server, match)).digest("hex");
}

/**
 * Like `deepEqual`, except that an object may have gained fields, and that a time must now have three decimals.
 * @param {unknown} actual
 * @param {unknown} recorded
 * @param {string} what
 */
export function assertStillHas(actual, recorded, what) {
  assert.deepEqual({ [what]: withoutNewFields(actual, recorded) }, { [what]: withThreeDecimals(recorded) });
}

/**
 * A release still named a banned player among a match's `players`. They are now left out, as a deleted player always was.
 * @param {unknown} recorded
 * @param {Account[]} accounts
 * @returns {unknown}
 */
export function withoutBannedNames(recorded, accounts) {
  const isShown = (/** @type {{ id: string }} */ player) => !accounts.some(({ id, state }) => id === player.id && state === "banned");
  return JSON.parse(JSON.stringify(recorded), (key, value) => (key === "players" ? value.filter(isShown) : value));
}

/**
 * A release left out the zeros at the end of a time's fraction.
 * @param {unknown} recorded
 * @returns {unknown}
 */
function withThreeDecimals(recorded) {
  return JSON.parse(JSON.stringify(recorded).replaceAll(/(?<=")\d{4}-\d\d-\d\dT[\d:.]+Z(?=")/g, (time) => new Date(time).toISOString()));
}

/**
 * @param {unknown} actual
 * @param {unknown} recorded
 * @returns {unknown}
 */
function withoutNewFields(actual, recorded) {
  if (!isObject(actual) || !isObject(recorded)) return actual;
  if (Array.isArray(actual)) return actual.map((item, index) => withoutNewFields(item, recorded[index]));
  return Object.fromEntries(Object.keys(recorded).map((key) => [key, withoutNewFields(actual[key], recorded[key])]));
}

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
function isObject(value) {
  return typeof value === "object" && value !== null;
}
