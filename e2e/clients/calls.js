// Calls every operation through openapi-fetch, and checks the answers.
//
// e2e/clients.test.js generates the types in "seedcade", checks this file against them, and prepares the server.
// Usage: node calls.js ORIGIN ADMIN_TOKEN

import assert from "node:assert/strict";

import createClient from "openapi-fetch";

/** @import { components, paths } from "seedcade" */
/** @typedef {components["schemas"]} Schemas */

const [baseUrl, adminToken] = process.argv.slice(2);
const game = "five-point-five";

/** @param {string} [token] */
function connect(token) {
  /** @type {import("openapi-fetch").Client<paths>} */
  const client = createClient({ baseUrl, headers: token ? { Authorization: `Bearer ${token}` } : {} });
  client.use({ onResponse: ({ request, response }) => console.log(request.method, request.url, response.status) });
  return client;
}

const [visitor, admin] = [connect(), connect(adminToken)];

/**
 * @template T
 * @param {Promise<{ data?: T, error?: unknown, response: Response }>} call
 */
async function ok(call) {
  const { data, error, response } = await call;
  assert.ok(response.ok, JSON.stringify(error));
  // An operation with two media types has the type of either, but a call that is read as JSON never gives text.
  return /** @type {[T] extends [string] ? T : Exclude<T, string | undefined>} */ (data);
}

/** @param {Promise<{ error?: Schemas["Problem"] }>} call */
async function refusal(call) {
  const { error } = await call;
  return [error?.status, error?.code, error?.reason];
}

/** @type {(csv: string, name: string) => string[]} */
function column(csv, name) {
  const [heading, ...rows] = csv.trimEnd().split("\r\n").map((line) => line.split(","));
  return rows.map((row) => row[heading.indexOf(name)]);
}

/** @param {{ player: Schemas["Player"] }[]} rows */
const names = (rows) => rows.map(({ player }) => player.name);
/** @param {string} id */
const byId = (id) => ({ params: { path: { id } } });
/** @param {paths["/api/v1/leaderboards/{game}"]["get"]["parameters"]["query"]} [query] */
const board = (query) => ok(visitor.GET("/api/v1/leaderboards/{game}", { params: { path: { game }, query } }));
/** @param {string} name */
const find = async (name) => (await ok(visitor.GET("/api/v1/players", { params: { query: { name } } }))).players[0].id;

const [ada, ben] = [await find("ada"), await find("ben")];
const [match] = (await ok(visitor.GET("/api/v1/matches"))).matches;

async function checkBoards() {
  const { entries, next } = await board({ board: "rating", limit: 1 });
  assert.deepEqual(entries.map(({ player, place, provisional, opponents }) => [player.id, place, provisional, opponents]), [[ada, 1, true, 1]]);
  assert.deepEqual(names((await board({ board: "rating", cursor: next ?? undefined })).entries), ["Ben"]);
  assert.equal((await board({ board: "rating", provisional: false })).total, 0);
  assert.deepEqual(names((await board({ board: "rating", players: [ben, ada].join() })).entries), ["Ada", "Ben"]);
  // @ts-expect-error The types refuse a wrong value, which shows that they are in force.
  await assert.rejects(board({ period: "year" }));

  const overall = visitor.GET("/api/v1/leaderboards");
  assert.deepEqual((await ok(overall)).entries[0].games, { [game]: 2 });
  const header = { "If-None-Match": (await overall).response.headers.get("ETag") ?? undefined };
  assert.equal((await visitor.GET("/api/v1/leaderboards", { params: { header } })).response.status, 304);

  const query = /** @type {const} */ ({ board: "rating", format: "csv" });
  const ratings = await ok(visitor.GET("/api/v1/leaderboards/{game}", { params: { path: { game }, query }, parseAs: "text" }));
  assert.deepEqual(column(ratings, "player"), [ada, ben]);
  const points = await ok(visitor.GET("/api/v1/leaderboards", { params: { query: { format: "csv" } }, parseAs: "text" }));
  assert.deepEqual(column(points, "value"), ["2", "1"]);
  const whole = await ok(visitor.GET("/api/v1/csv/leaderboards/{game}", { params: { path: { game }, query: { board: "rating" } }, parseAs: "text" }));
  assert.deepEqual(column(whole, "provisional"), ["true", "true"]);
  assert.deepEqual(column(await ok(visitor.GET("/api/v1/csv/leaderboards", { parseAs: "text" })), "place"), ["1", "2"]);

  /** @param {{ game: string, id: string }} path */
  const rank = (path) => visitor.GET("/api/v1/leaderboards/{game}/players/{id}", { params: { path, query: { board: "rating" } } });
  assert.equal((await ok(rank({ game, id: ben }))).rank, 2);
  assert.deepEqual(await refusal(rank({ game: "acorn", id: ada })), [404, "not_found", "not_on_board"]);
  assert.deepEqual(await refusal(rank({ game, id: "p_0000000000000000" })), [404, "not_found", "no_player"]);
  assert.deepEqual(await refusal(rank({ game: "a-later-game", id: ada })), [404, "not_found", undefined]);
}

async function checkMatches() {
  assert.deepEqual(await ok(visitor.GET("/api/v1/matches/{id}", byId(match.id))), match);
  assert.deepEqual((await ok(visitor.GET("/api/v1/matches", { params: { query: { until: match.at } } }))).matches, []);
  const csv = await ok(visitor.GET("/api/v1/matches", { params: { query: { format: "csv" } }, parseAs: "text" }));
  assert.deepEqual(column(csv, "name"), ["Ada", "Ben"]);
  assert.equal(await ok(visitor.GET("/api/v1/csv/matches", { parseAs: "text" })), csv);
  const replay = await ok(visitor.GET("/api/v1/matches/{id}/replay", { ...byId(match.id), parseAs: "arrayBuffer" }));
  assert.deepEqual(replay, await (await fetch(match.replay)).arrayBuffer());
}

async function checkPlayers() {
  assert.equal((await ok(visitor.GET("/api/v1/players/{id}", byId(ada)))).games[0].boards.rating.rank, 1);
  const [rated] = (await ok(visitor.GET("/api/v1/players/{id}/ratings", byId(ada)))).ratings;
  assert.deepEqual([rated.match, rated.rating], [match.id, 1000 + rated.change]);
  const versus = await ok(visitor.GET("/api/v1/players/{id}/versus/{other}", { params: { path: { id: ben, other: ada } } }));
  assert.deepEqual([versus.wins, versus.losses, versus.games[0].game], [0, 1, game]);
  assert.deepEqual(names((await ok(visitor.GET("/api/v1/players/{id}/rivals", byId(ada)))).rivals), ["Ben"]);
}

async function checkSeasons() {
  const until = new Date(Date.parse((await board()).today) - 1).toISOString().split("T")[0];
  const { id } = await ok(admin.POST("/api/v1/admin/seasons", { body: { name: "Winter", from: "2020-01-01", until } }));
  while ((await board()).updating);
  const season = await ok(visitor.GET("/api/v1/seasons/{id}", byId(id)));
  assert.deepEqual(season.champions.map((champion) => [champion.game, champion.player.name]), [[null, "Ada"], [game, "Ada"]]);
  assert.deepEqual((await ok(visitor.GET("/api/v1/seasons"))).seasons, [season]);
  assert.equal((await board({ season: id })).season?.status, "ended");
  await ok(admin.DELETE("/api/v1/admin/seasons/{id}", byId(id)));
  assert.deepEqual(await refusal(visitor.GET("/api/v1/seasons/{id}", byId(id))), [404, "not_found", "no_season"]);
}

async function checkAccount() {
  const guest = await ok(visitor.POST("/api/v1/players"));
  const own = connect(guest.token);
  assert.equal((await ok(own.GET("/api/v1/players/me"))).id, guest.id);
  assert.equal((await ok(own.PATCH("/api/v1/players/me", { body: { name: "Zoë" } }))).name, "Zoë");
  const recovered = await ok(visitor.POST("/api/v1/tokens", { body: await ok(own.POST("/api/v1/players/me/recovery-code")) }));
  assert.deepEqual([recovered.id, recovered.name], [guest.id, "Zoë"]);
  assert.equal((await ok(own.POST("/api/v1/players/me/page-key"))).key, null);
  assert.match(JSON.stringify(await ok(own.GET("/api/v1/players/me/data"))), /Zoë/);
  await ok(connect(recovered.token).DELETE("/api/v1/players/me"));
  assert.deepEqual(await refusal(own.GET("/api/v1/players/me")), [401, "bad_token", undefined]);
}

async function checkRooms() {
  assert.ok((await ok(visitor.GET("/api/v1/games"))).games.some(({ id }) => id === game));
  const own = connect((await ok(visitor.POST("/api/v1/players", { body: { name: "Host" } }))).token);
  const path = { code: (await ok(own.POST("/api/v1/rooms", { body: { game: "acorn" } }))).code };
  assert.equal((await ok(visitor.GET("/api/v1/rooms/{code}", { params: { path } }))).game, "acorn");
  assert.ok((await ok(admin.GET("/api/v1/admin/rooms"))).rooms.some(({ code }) => code === path.code));
  await ok(admin.DELETE("/api/v1/admin/rooms/{code}", { params: { path } }));

  // The test enters this room, and looks at its bots.
  const { code } = await ok(own.POST("/api/v1/rooms", { body: { game, bots: 2, bot_level: "hard", public: true } }));
  assert.deepEqual((await ok(visitor.GET("/api/v1/rooms"))).rooms.map((room) => [room.code, room.bots]), [[code, 2]]);
}

async function checkModeration() {
  /** @param {string} after */
  const eventsAfter = (after) => ok(visitor.GET("/api/v1/events", { params: { query: { after } } }));
  const start = (await eventsAfter("now")).next;
  assert.equal((await ok(admin.PATCH("/api/v1/admin/players/{id}", { ...byId(ben), body: { name: "Benji" } }))).name, "Benji");
  const body = await ok(admin.POST("/api/v1/admin/players/{id}/recovery-code", byId(ben)));
  assert.equal((await ok(visitor.POST("/api/v1/tokens", { body }))).id, ben);
  await ok(admin.PUT("/api/v1/admin/players/{id}/ban", byId(ben)));
  assert.deepEqual(names((await board()).entries), ["Ada"]);
  assert.deepEqual((await ok(admin.GET("/api/v1/admin/bans"))).players.map(({ id }) => id), [ben]);
  await ok(admin.DELETE("/api/v1/admin/players/{id}/ban", byId(ben)));
  assert.equal((await board()).total, 2);
  await ok(admin.POST("/api/v1/admin/matches/{id}/void", byId(match.id)));
  assert.equal((await ok(visitor.GET("/api/v1/matches/{id}", byId(match.id)))).unranked_code, "voided");

  const { events } = await eventsAfter(start);
  assert.deepEqual([events[0].type, events[0].name], ["player.renamed", "Benji"]);
  assert.ok(events.some((event) => event.type === "match.voided" && event.match === match.id));
}

async function checkAccounts() {
  const found = await ok(admin.GET("/api/v1/admin/players", { params: { query: { name: "benj" } } }));
  assert.deepEqual(found.players.map((account) => [account.id, account.name_locked, account.played]), [[ben, true, 1]]);
  await ok(admin.DELETE("/api/v1/admin/players/{id}/name-lock", byId(ben)));
  assert.equal((await ok(admin.GET("/api/v1/admin/players/{id}", byId(ben)))).name_locked, false);
  await ok(admin.POST("/api/v1/admin/players/{id}/void", byId(ben)));
  await ok(admin.DELETE("/api/v1/admin/players/{id}", byId(ben)));
  assert.equal((await ok(admin.GET("/api/v1/admin/log"))).actions[0].action, "delete_player");
}

async function checkClub() {
  const invite = await ok(admin.POST("/api/v1/admin/invites", { body: { uses: 2 } }));
  await ok(admin.DELETE("/api/v1/admin/invites/{id}", byId(invite.id)));
  assert.deepEqual((await ok(admin.GET("/api/v1/admin/invites"))).invites.map(({ uses, status }) => [uses, status]), [[2, "revoked"]]);
  const key = await ok(admin.POST("/api/v1/admin/keys", { body: { name: "Hall" } }));
  assert.equal((await ok(admin.GET("/api/v1/admin/keys"))).keys[0].name, "Hall");
  await ok(admin.DELETE("/api/v1/admin/keys/{id}", byId(key.id)));
  assert.equal((await ok(admin.GET("/api/v1/admin/health"))).database?.kind, "sqlite");
  assert.equal((await ok(admin.GET("/api/v1/admin/webhook"))).format, "json");
  assert.equal((await ok(admin.POST("/api/v1/admin/webhook/test"))).failure, null);
}

for (const check of [checkBoards, checkMatches, checkPlayers, checkSeasons, checkAccount, checkRooms, checkModeration, checkAccounts, checkClub]) await check();
