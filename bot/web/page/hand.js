// What the player has picked up, and what a touch on a piece or a space therefore means.

import { word } from "./art.js";
import { filled } from "./dom.js";
import { nextWay } from "./intents.js";

export class Hand {
  /** At most one is set: the index of a piece in the tray, an empty space, or the space of a tile to move. */
  piece = null;
  space = null;
  from = null;
  /** The tile last drawn or turned, which Lift takes. */
  latest = null;
  #slots = new Map();
  #round = "";

  constructor(session) {
    this.session = session;
  }

  /** The draft to show. Of two equal dice, the one that was touched is the one shown as spent. */
  get draft() {
    const draft = this.session.draft;
    const { pieces } = draft;
    for (const [space, slot] of this.#slots) {
      const at = pieces.findIndex((piece) => piece.at === space);
      if (at >= 0 && pieces[at].face === pieces[slot]?.face) [pieces[at], pieces[slot]] = [pieces[slot], pieces[at]];
    }
    return draft;
  }

  /** Lets go of whatever the screen no longer offers. */
  settle() {
    const { game, round, phase } = this.session.screen;
    const { pieces, movable } = this.draft;
    if (this.#round !== `${game} ${round} ${phase}`) {
      this.#round = `${game} ${round} ${phase}`;
      this.#slots.clear();
      this.drop();
    }
    if (pieces[this.piece]?.spent) this.piece = null;
    if (!movable[this.from]) this.from = null;
    if (!movable[this.latest]) this.latest = null;
  }

  drop() {
    this.piece = this.space = this.from = null;
  }

  /** The ways in which what is held fits each space. */
  fits(draft = this.draft) {
    return (this.from ? draft.movable[this.from] : draft.pieces[this.piece]?.fits) ?? {};
  }

  holdPiece(index) {
    const piece = this.draft.pieces[index];
    this.drop();
    this.session.note = null;
    if (piece.at) return this.holdTile(piece.at);
    if (piece.why) return this.#explain(piece.why);
    if (piece.spent) return;
    if (!this.#unsure && !Object.values(piece.fits).some(Boolean)) return this.#explain(word("fitsNowhere"));
    this.piece = index;
  }

  holdTile(space) {
    this.drop();
    this.session.note = null;
    if (this.draft.movable[space]) this.from = this.latest = space;
  }

  touchPiece(index) {
    const piece = this.draft.pieces[index];
    if (this.piece === index || (this.from && this.from === piece.at)) return this.drop();
    if (this.space && !piece.spent && !piece.why) return this.#draw(index, this.space);
    this.holdPiece(index);
  }

  touchSpace(space) {
    const draft = this.draft;
    const fitsHere = this.fits(draft)[space];
    this.session.note = null;
    if (this.piece !== null && fitsHere) return this.#draw(this.piece, space);
    if (draft.movable[space]) return this.#turn(space);
    if (this.from) return this.#move(space);
    if (this.piece !== null) return this.#draw(this.piece, space);
    if (this.space === space) return this.drop();
    this.drop();
    if (draft.pieces.some((piece) => piece.fits[space]) || (this.#unsure && !draft.tiles[space])) this.space = space;
    else this.#explain(filled(word("nothingFits"), { space }));
  }

  /** Ends a drag. Unlike a tap, it turns no tile that it lands on. */
  dropOn(space) {
    if (this.from === space) this.drop();
    else if (this.from) this.#move(space);
    else if (this.piece !== null) this.#draw(this.piece, space);
  }

  lift(space = this.latest) {
    this.drop();
    if (this.draft.movable[space]) this.session.intend({ kind: "lift", space });
  }

  /** True while a move is on its way, which may open spaces that are not listed yet. */
  get #unsure() {
    return this.session.intents.length > 0;
  }

  #accepts(fits, space) {
    if (fits[space] || (this.#unsure && !this.draft.tiles[space])) return true;
    this.#explain(filled(word("noFit"), { space }));
    return false;
  }

  #draw(index, space) {
    const { face, fits } = this.draft.pieces[index];
    if (!this.#accepts(fits, space)) return;
    this.drop();
    this.#slots.set(space, index);
    this.latest = space;
    this.session.intend({ kind: "draw", face, space });
  }

  #move(space) {
    const from = this.from;
    if (!this.#accepts(this.fits(), space)) return;
    this.drop();
    this.#slots.set(space, this.#slots.get(from));
    this.latest = space;
    this.session.intend({ kind: "move", from, space });
  }

  #turn(space) {
    const { movable, tiles } = this.draft;
    const tile = nextWay(movable[space][space] ?? [], tiles[space].tile);
    this.drop();
    this.latest = space;
    if (tile && tile !== tiles[space].tile) this.session.intend({ kind: "turn", space, tile });
    else this.session.note = { text: word("oneWay") };
  }

  #explain(text) {
    this.session.note = { text, warning: true };
  }
}
