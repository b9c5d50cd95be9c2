// What a player has asked for, before the bot has answered: how it looks meanwhile, and how it is sent.
// Nothing here knows a rule. It only looks things up in the legal moves that the bot last listed.

import { word } from "./art.js";
import { filled } from "./dom.js";

/** The way round that follows `tile` among `ways`. */
export const nextWay = (ways, tile) => ways[(ways.indexOf(tile) + 1) % ways.length];

export function tilesOf(board, freshRound) {
  const entries = Object.entries(board.tiles);
  return Object.fromEntries(
    entries.map(([space, [tile, round, sprite]]) => [space, { tile, round, sprite, fresh: round > 0 && round === freshRound }]),
  );
}

/** The saved screen's tiles and tray, as they should be once these intents are carried out. */
export function predicted(screen, intents) {
  const draft = {
    round: screen.round,
    tiles: tilesOf(screen.board, screen.mayUndo && screen.round),
    pieces: screen.pieces.map((piece) => ({ ...piece })),
    movable: { ...screen.movable },
  };
  for (const intent of intents) PREDICTIONS[intent.kind]?.(draft, intent);
  return draft;
}

const unused = (pieces, face) => pieces.find((piece) => piece.face === face && !piece.spent);

function put(draft, space, tile) {
  draft.tiles[space] = { tile, round: draft.round, fresh: true, unsaved: true };
}

const PREDICTIONS = {
  draw(draft, { face, space }) {
    const piece = unused(draft.pieces, face);
    if (!piece) return;
    put(draft, space, piece.fits[space]?.[0] ?? face);
    for (const [there, tile] of Object.entries(piece.effects[space]?.fills ?? {})) put(draft, there, tile);
    draft.movable[space] = piece.fits;
    if (piece.group !== "free") Object.assign(piece, { spent: true, at: space });
    for (const other of draft.pieces) other.fits = { ...other.fits, [space]: undefined };
  },
  turn(draft, { space, tile }) {
    put(draft, space, tile);
  },
  move(draft, { from, space }) {
    if (!draft.movable[from]) return;
    put(draft, space, draft.movable[from][space]?.[0] ?? draft.tiles[from].tile);
    draft.movable[space] = draft.movable[from];
    delete draft.tiles[from];
    delete draft.movable[from];
    for (const piece of draft.pieces) if (piece.at === from) piece.at = space;
  },
  lift(draft, { space }) {
    const piece = draft.pieces.find((each) => each.at === space);
    if (piece) Object.assign(piece, { spent: false, at: null, why: "", fits: draft.movable[space] ?? {} });
    delete draft.tiles[space];
    delete draft.movable[space];
  },
};

/** The request for an intent, now that all before it are saved, or else `{refusal}`. */
export function requestFor(screen, intent) {
  const { kind, space } = intent;
  const drawing = (tile, fields) =>
    tile ? { ...fields, moves: `${space} ${tile}` } : { refusal: filled(word("noFit"), { space }) };
  switch (kind) {
    case "draw":
      return drawing(unused(screen.pieces, intent.face)?.fits[space]?.[0], { action: "draw" });
    case "turn": {
      const ways = screen.movable[space]?.[space] ?? [];
      const tile = ways.includes(intent.tile) ? intent.tile : nextWay(ways, screen.board.tiles[space]?.[0]);
      return drawing(tile, { action: "lift", space });
    }
    case "move":
      return drawing(screen.movable[intent.from]?.[space]?.[0], { action: "lift", space: intent.from });
    case "lift":
      return { action: "lift", space };
    case "play":
      return { action: "draw", moves: intent.moves };
    default:
      return { action: kind };
  }
}
