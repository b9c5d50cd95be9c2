// The screen as the bot last confirmed it, the intents still on their way, and keeping the two in step.

import { Failure, request, switchGame } from "./api.js";
import { word } from "./art.js";
import { predicted, requestFor } from "./intents.js";

const RETRY_AFTER = 1500;
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export class Session {
  screen = null;
  intents = [];
  /** `{text, warning}`: what last happened, until the next touch. */
  note = null;
  offline = false;
  /** Why this page can do no more, once that is so. */
  ended = "";
  #clockOffset = 0;
  #screensSeen = 0;
  #sending = Promise.resolve();
  #waiting = new AbortController();
  #switching = false;

  constructor(changed) {
    this.changed = changed;
  }

  get draft() {
    return predicted(this.screen, this.intents);
  }

  /** The bot's time in seconds, since a phone's clock may be wrong. */
  get now() {
    return Date.now() / 1000 + this.#clockOffset;
  }

  /** Shows an intent at once, and sends it when those before it have been saved. */
  intend(intent) {
    if (this.#switching) return;
    const last = this.intents.length > 1 && this.intents.at(-1);
    if (intent.kind === "turn" && last?.kind === "turn" && last.space === intent.space) this.intents.pop();
    this.note = null;
    if (this.intents.push(intent) === 1) this.#sending = this.#sendAll();
  }

  async openGame(id) {
    if (this.#switching) return;
    this.#switching = true;
    await this.#sending;
    switchGame(id);
    this.#screensSeen += 1;
    this.#waiting.abort();
  }

  /** Loads the game, and then follows it for as long as the page is open. */
  async follow() {
    document.addEventListener("visibilitychange", () => this.#waiting.abort());
    let present = true;
    let stale = true;
    while (!this.ended) {
      const waiting = (this.#waiting = new AbortController());
      try {
        await this.#sending;
        if (stale || this.offline || this.#switching) await this.#refresh(present || this.#switching);
        present = stale = false;
        if (document.hidden || this.screen.phase === "over") {
          if (!waiting.signal.aborted) await new Promise((resolve) => (waiting.signal.onabort = resolve));
          present = stale = !document.hidden;
          continue;
        }
        const { version } = await request("wait", { version: this.screen.version }, waiting);
        await this.#sending;
        stale = version !== this.screen.version;
      } catch (failure) {
        if (!(failure instanceof Failure)) throw failure;
        stale = !document.hidden;
        if (waiting.signal.aborted) continue;
        this.#fail(failure);
        this.changed();
        await pause(RETRY_AFTER);
      }
    }
  }

  async #refresh(present) {
    const seen = this.#screensSeen;
    const screen = await request("look", { present });
    if (seen !== this.#screensSeen || this.intents.length) return;
    // The warning stays only over a move that did not reach the bot.
    if (this.offline && (!this.note?.lostMove || screen.revision !== this.screen.revision)) this.note = null;
    this.#switching = false;
    this.#accept(screen);
    this.changed();
  }

  async #sendAll() {
    while (this.intents.length) {
      const { round, revision } = this.screen;
      const fields = requestFor(this.screen, this.intents[0]);
      try {
        const answer = fields.refusal ? fields : await request("act", { ...fields, round, revision });
        if (answer.board) this.#accept(answer);
        this.intents.shift();
        // What follows a refusal, or was meant for a round that has closed, is dropped.
        if (answer.refusal || this.screen.round !== round || this.screen.phase === "over") this.intents = [];
        if (answer.refusal) this.note = { text: answer.refusal, warning: true };
        else if (answer.note) this.note = { text: answer.note };
      } catch (failure) {
        this.intents = [];
        this.#fail(failure);
        this.note.lostMove = true;
        this.#waiting.abort();
      }
      this.changed();
    }
  }

  #accept(screen) {
    const before = this.screen;
    const sameRound = before?.game === screen.game && before.round === screen.round;
    if (sameRound && before.revision === screen.revision) screen.hint ??= before.hint;
    if (!sameRound) this.note = null;
    this.screen = screen;
    this.offline = false;
    this.#screensSeen += 1;
    this.#clockOffset = screen.now - Date.now() / 1000;
  }

  #fail(failure) {
    if (failure.final) this.ended = failure.message;
    this.offline = true;
    const text = failure.message || (this.screen ? word("lost") : "");
    this.note = { text, warning: true, lostMove: this.note?.lostMove };
  }
}
