// A program that plays one match of Five Point Five. It needs nothing but Node 22 or later.
// Usage: node bot.js [SERVER or INVITE LINK]. Set SEEDCADE_TOKEN to be the same player as last time.

/** @typedef {{ pos: [number, number], vel: [number, number] }} Body */
/** @typedef {Body & { seat: number, status: string, heading: number }} Ship */
/** @typedef {{ arena: [number, number], phase: string, ships: Ship[], rocks: Body[] }} State */

const BULLET_SPEED = 720;
const link = new URL(process.argv[2] ?? "http://localhost:8080/");
const room = link.searchParams.get("room");

/** @returns {Promise<string>} The token of a new player, which is marked as a program. */
async function register() {
  const answer = await fetch(new URL("api/v1/players", link), { method: "POST", body: '{"program":true}' });
  const { name, token, detail } = await answer.json();
  if (!answer.ok) throw new Error(detail);
  console.log(`I am ${name}. To play as me again: SEEDCADE_TOKEN=${token}`);
  return token;
}

/** The shortest form of a distance, since the arena wraps. @param {number} gap @param {number} length */
const wrap = (gap, length) => gap - length * Math.round(gap / length);

/** Gives the distance to a body, and the degrees to turn to hit it. @param {State} state @param {Ship} me @param {Body} body */
function sight({ arena }, me, body) {
  const gap = [0, 1].map((axis) => wrap(body.pos[axis] - me.pos[axis], arena[axis]));
  const distance = Math.hypot(...gap);
  const [x, y] = gap.map((now, axis) => now + ((body.vel[axis] - me.vel[axis]) * distance) / BULLET_SPEED);
  return { distance, turn: wrap((Math.atan2(y, x) * 180) / Math.PI - me.heading, 360) };
}

/** Attacks the nearest rock, or in the duel the nearest ship. @param {State} state @param {Ship} me */
function steer(state, me) {
  const rivals = state.ships.filter((ship) => ship !== me && ship.status === "flying");
  const targets = (state.phase === "duel" ? rivals : state.rocks).map((body) => sight(state, me, body));
  const [nearest] = targets.sort((one, other) => one.distance - other.distance);
  if (!nearest) return {};
  const { distance, turn } = nearest;
  const isFacing = Math.abs(turn) < 25;
  return { left: turn < -6, right: turn > 6, thrust: isFacing && distance > 400, fire: isFacing };
}

const token = process.env.SEEDCADE_TOKEN ?? (await register());
const socket = new WebSocket(new URL("ws?format=json", link).href.replace("http", "ws"));
/** @param {string | object} message */
const send = (message) => socket.send(JSON.stringify(message));
/** @type {number | null} */
let seat = null;
let hasPlayed = false;

socket.onopen = () => send({ hello: { token } });
socket.onerror = () => fail(`The connection to ${link.origin} failed.`);
socket.onmessage = (/** @type {{ data: string }} */ { data }) => {
  const { welcome, lobby, view, result, saved, error } = JSON.parse(data);
  if (error) fail(error.message);
  if (welcome) send(room ? { join: { room } } : { quick: { game: "five-point-five" } });
  if (lobby) seat = lobby.seat;
  if (seat === null) return; // A match is already running, so this bot waits for the next one.
  if (lobby && !hasPlayed) send("ready");
  if (view) send({ input: steer(view.state, view.state.ships[seat]) });
  if (result) hasPlayed = true;
  if (saved && hasPlayed) {
    console.log(`The result and the replay: ${new URL(`leaderboard/matches/${saved.match}`, link)}`);
    send("leave");
    socket.close();
  }
};

/** @param {string} why */
function fail(why) {
  console.error(why);
  process.exit(1);
}
