// Requests to the bot. The address ends in #GAME/KEY, and the key leaves this page only in a header.

import { art } from "./art.js";

const [linkedGame, key = ""] = location.hash.slice(1).replace(/[^\w./-]/g, "").split("/");
const tab = Math.random().toString(36).slice(2);
const PATIENCE = { wait: 35_000, hint: 90_000, usual: 8_000 };
let game = Number(linkedGame) || 0;

/** A request that got no screen. Its message is the bot's reason, or empty if the bot did not answer. */
export class Failure extends Error {
  constructor(message = "", status = 0) {
    super(message);
    this.final = Boolean(message) && [401, 404].includes(status);
  }
}

export function switchGame(id) {
  game = id;
  history.replaceState(null, "", `#${id}/${key}`);
}

export async function request(route, fields = {}, cancel = new AbortController()) {
  const timer = setTimeout(() => cancel.abort(), PATIENCE[fields.action ?? route] ?? PATIENCE.usual);
  const known = route === "wait" ? {} : art.known();
  let response, answer;
  try {
    response = await fetch(`api/${route}`, {
      method: "POST",
      headers: { Authorization: `Bearer ${key}`, "Content-Type": "application/json" },
      body: JSON.stringify({ game, tab, ...known, ...fields }),
      signal: cancel.signal,
    });
    answer = await response.json();
  } catch {
    throw new Failure();
  } finally {
    clearTimeout(timer);
  }
  if (!response.ok) throw new Failure(answer.error, response.status);
  await art.learn(answer);
  return answer;
}
