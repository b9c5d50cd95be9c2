// Showing the heading, the line that says what to do, and the buttons at the foot.

import { art, word } from "./art.js";
import { byId, element, emphasised, filled, setClasses, setText, signed } from "./dom.js";

const UNITS = [["day", 86_400], ["hour", 3600], ["minute", 60], ["second", 1]];
const URGENT = 60;
const MOST_PIPS = 6;

export function showHeading(session) {
  const { screen, offline, intents } = session;
  const state = offline ? "offline" : intents.length ? "saving" : "saved";
  document.title = `${screen.heading} · Railroad Ink`;
  setText(byId("heading"), screen.heading);
  setText(byId("title"), screen.title);
  setText(byId("total").lastElementChild, signed(screen.board.total));
  byId("saving").dataset.state = state;
  setText(byId("saving"), word(state));
  showClock(session);

  const seated = screen.seats.filter((seat) => !seat.left);
  const done = seated.filter((seat) => seat.done).length;
  const pips = seated.length > MOST_PIPS ? [`${done}/${seated.length}`] : seated.map((seat) => element("i", seat.done ? "done" : ""));
  byId("players").hidden = screen.seats.length < 2;
  byId("players").replaceChildren(word("boards"), element("span", "pips", ...pips));
  byId("players").lastChild.setAttribute("aria-hidden", "true");
}

export function showClock({ screen, now }) {
  const left = Math.max(0, screen.deadline - now);
  let text = screen.clock;
  if (!text && screen.deadline) {
    const [unit, length] = UNITS.find(([, seconds]) => left >= 2 * seconds) ?? UNITS.at(-1);
    const when = new Intl.RelativeTimeFormat(art.setup.language, { style: "short" }).format(Math.floor(left / length), unit);
    text = filled(word("closes"), { when });
  }
  setText(byId("clock"), text);
  setClasses(byId("clock"), { urgent: screen.deadline && left < URGENT });
}

/** The effect that a pointer or the focus is over, if any, takes the place of the usual prompt. */
export function showStatus(session, hand, draft, effect) {
  const { screen, note } = session;
  let nodes;
  if (note) nodes = [note.text];
  else if (screen.phase === "done") nodes = [screen.prompt]; // It holds names, so it takes no emphasis.
  else nodes = emphasised(effect ?? prompt(session, hand, draft));
  if (screen.hint && !note) nodes.push(element("span", "unseen", " ", screen.hint.moves.replaceAll("**", "")));
  const status = byId("status");
  const line = element("span", "", ...nodes);
  if (status.textContent !== line.textContent) status.replaceChildren(line);
  setClasses(status, { warning: note?.warning });
}

function prompt({ screen, intents }, hand, draft) {
  const owed = screen.choices.find(({ title }) => !title);
  if (intents[0]?.kind === "hint") return word("thinking");
  if (screen.lesson) return `${screen.lesson.text}\n${screen.lesson.instruction}`;
  if (hand.from) return word("moveIt");
  if (hand.space) return filled(word("pickDie"), { space: hand.space });
  if (hand.piece !== null) {
    const effects = Object.values(draft.pieces[hand.piece].effects);
    const erases = effects.some((effect) => effect.erases) && word("erases");
    const fills = effects.some((effect) => Object.keys(effect.fills).length) && word("fills");
    return [word("pickSpace"), erases, fills].filter(Boolean).join(" ");
  }
  if (screen.hint) return screen.hint.text;
  if (owed) return `**${owed.prompt}**`;
  const turns = draft.movable[hand.latest]?.[hand.latest]?.length > 1;
  return turns && !screen.mayEnd ? word("turnIt") : screen.prompt;
}

/** The green button's words and intent, and whether it can be pressed. */
export function mainAction({ screen, intents }, draft) {
  const idle = !intents.length;
  if (screen.hint && idle) return { label: word("take"), intent: { kind: "take" }, enabled: true };
  if (screen.lesson?.moves) {
    return { label: word("drawThem"), intent: { kind: "play", moves: screen.lesson.moves }, enabled: idle };
  }
  const allDrawn = draft.pieces.every(({ group, spent }) => group !== "die" || spent);
  const enabled = idle ? screen.mayEnd : allDrawn && intents.every(({ space }) => space);
  return { label: word("done"), intent: { kind: "done" }, enabled };
}

/** `resting` is true just after the green button was pressed, so that a doubled touch cannot act twice. */
export function showButtons(session, hand, draft, resting) {
  const { screen, intents } = session;
  const drawing = screen.phase === "drawing";
  const busy = intents.some(({ space }) => !space);
  const offersNext = Boolean(screen.next) && !intents.length;
  const main = mainAction(session, draft);
  const set = (id, shown, enabled = true) => Object.assign(byId(id), { hidden: !shown, disabled: !enabled });
  set("undo", screen.phase !== "over" && !(drawing && offersNext), !busy && (!drawing || screen.mayUndo || intents.length));
  set("lift", drawing && !screen.lesson && !offersNext, hand.latest);
  set("hint", drawing && screen.hints, !intents.length);
  set("next", offersNext, !resting);
  set("main", drawing || (screen.phase === "done" && !offersNext), drawing && main.enabled && !resting);
  setText(byId("hint"), word(screen.hint ? "back" : "hint"));
  setText(byId("undo"), word(drawing ? "undo" : "change"));
  setText(byId("main"), drawing ? main.label : `✓ ${word("done")}`);
  setClasses(byId("next"), { go: screen.phase === "done" });
  byId("discord").hidden = !screen.discord;
  if (screen.discord) byId("discord").href = screen.discord;
}
