// Puts the page together, and redraws it whenever the session or the hand changes.

import { art, word } from "./art.js";
import { BoardView } from "./board.js";
import { mainAction, showButtons, showClock, showHeading, showStatus } from "./controls.js";
import { byId, setClasses } from "./dom.js";
import { enableDragging } from "./drag.js";
import { Hand } from "./hand.js";
import { enableArrows, enableShortcuts } from "./keyboard.js";
import { Rivals } from "./rivals.js";
import { Session } from "./session.js";
import { Tray } from "./tray.js";

const DOUBLE_TOUCH = 350;
const session = new Session(show);
const hand = new Hand(session);
let board, tray, rivals;
/** The space under the pointer or the focus. */
let pointedAt = null;
let resting = false;

function show() {
  const { screen, ended, note } = session;
  const covered = Boolean(ended) || !screen;
  byId("cover").hidden = !covered;
  byId("game").hidden = covered;
  if (covered) {
    // Before the first answer the page has no words in its player's language.
    byId("cover").querySelector("p").textContent = ended || note?.text || "No connection. Trying again…";
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    return;
  }
  if (!board) build();
  hand.settle();
  const draft = hand.draft;
  const effects = draft.pieces[hand.piece]?.effects ?? {};
  const holding = hand.piece !== null || hand.from || hand.space;
  byId("game").dataset.phase = screen.phase;
  setClasses(byId("game"), { lesson: screen.lesson });
  board.show(screen.board, draft.tiles, {
    fits: hand.fits(draft),
    effects,
    suggested: session.intents.some(({ space }) => space) || holding ? {} : screen.hint?.tiles,
    movable: draft.movable,
    picked: hand.space,
    held: hand.from,
    latest: holding ? null : hand.latest,
  });
  tray.show(screen, draft.pieces, hand);
  showHeading(session);
  showStatus(session, hand, draft, effects[pointedAt]?.warning);
  showButtons(session, hand, draft, resting);
  rivals.show();
}

function build() {
  document.documentElement.lang = art.setup.language;
  for (const each of document.querySelectorAll("[data-word]")) each.textContent = word(each.dataset.word);
  for (const each of document.querySelectorAll("[data-label]")) each.setAttribute("aria-label", word(each.dataset.label));
  board = new BoardView(byId("board"), byId("parts"));
  tray = new Tray((moves) => {
    if (!session.intents.length) intend({ kind: "play", moves });
    show();
  });
  rivals = new Rivals(session);

  onClick("board", ({ target }) => {
    const space = target.closest(".space")?.dataset.space;
    if (space && session.screen.phase === "drawing") hand.touchSpace(space);
  });
  onClick("tray", ({ target, detail }) => {
    const piece = target.closest(".piece")?.dataset.piece;
    if (!piece) return;
    const space = hand.space;
    hand.touchPiece(Number(piece));
    // A click with no pointer came from the keyboard, whose next step is on the board.
    const fits = hand.fits();
    if (!detail) board.buttons.get(space ?? art.setup.spaces.find((each) => fits[each]))?.focus();
  });
  onClick("undo", () => intend({ kind: "undo" }));
  onClick("hint", () => (session.screen.hint ? delete session.screen.hint : intend({ kind: "hint" })));
  onClick("lift", () => hand.lift());
  onClick("main", () => {
    intend(mainAction(session, hand.draft).intent);
    resting = true;
    setTimeout(() => {
      resting = false;
      show();
    }, DOUBLE_TOUCH);
  });
  onClick("next", () => session.openGame(session.screen.next));
  for (const name of ["pointermove", "focusin"]) addEventListener(name, pointAt);
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.querySelector(".close").addEventListener("click", () => dialog.close());
  }
  enableDragging(byId("game"), hand, show);
  enableArrows(board);
  enableShortcuts(hand, show);
  setInterval(() => showClock(session), 1000);
}

function intend(intent) {
  hand.drop();
  session.intend(intent);
}

function onClick(id, handle) {
  byId(id).addEventListener("click", (event) => {
    board.showWhole();
    handle(event);
    show();
  });
}

function pointAt({ type, target, clientX, clientY }) {
  const over = type === "focusin" ? target : document.elementFromPoint(clientX, clientY);
  const space = over?.closest?.("#board .space")?.dataset.space ?? null;
  if (space === pointedAt) return;
  pointedAt = space;
  if (hand.piece !== null) show();
}

addEventListener("hashchange", () => location.reload());
session.follow();
