// The sheet of everyone at the table: who is done, and each board as the last round left it.

import { request } from "./api.js";
import { art, word } from "./art.js";
import { BoardView } from "./board.js";
import { byId, element, keepChildren, setClasses, signed } from "./dom.js";
import { tilesOf } from "./intents.js";
import { enableArrows } from "./keyboard.js";

export class Rivals {
  #board = new BoardView(byId("rival-board"), byId("rival-parts"));
  #seat = null;
  #loaded = "";

  constructor(session) {
    this.session = session;
    enableArrows(this.#board);
    byId("players").addEventListener("click", () => {
      this.#seat = session.screen.seats.find((seat) => !seat.own).number;
      this.#loaded = "";
      byId("rivals").showModal();
      this.show();
    });
  }

  show() {
    if (!byId("rivals").open) return;
    const { seats, game, round, phase } = this.session.screen;
    const make = () => element("button", "seat", element("bdi"), " ", element("span"));
    keepChildren(byId("seats"), seats.length, make).forEach((button, index) => {
      const seat = seats[index];
      button.firstChild.textContent = seat.name;
      button.lastChild.textContent = seat.state;
      setClasses(button, { done: seat.done });
      button.setAttribute("aria-pressed", seat.number === this.#seat);
      button.onclick = () => {
        this.#seat = seat.number;
        this.show();
      };
    });
    const wanted = `${game} ${round} ${phase === "over"} ${this.#seat}`;
    if (this.#loaded !== wanted) this.#load((this.#loaded = wanted));
  }

  async #load(wanted) {
    byId("rivals").classList.add("loading");
    const answer = await request("rival", { seat: this.#seat }).catch((failure) => failure);
    if (wanted !== this.#loaded) return;
    if (!answer.board) {
      this.#loaded = "";
      byId("rival-line").textContent = answer.message || word("offline");
      return;
    }
    const { board, round, when, specials } = answer;
    byId("rivals").classList.remove("loading");
    byId("rival-line").replaceChildren(when, " ", element("b", "total", signed(board.total)));
    this.#board.show(board, tilesOf(board, round));
    byId("rival-specials").replaceChildren(
      ...specials.map(([face, spent]) => {
        const piece = element("span", `piece special${spent ? " spent" : ""}`, element("i", "tile"));
        art.paint(piece.firstChild, face);
        piece.setAttribute("role", "img");
        piece.setAttribute("aria-label", spent ? `${art.name(face)}, ${word("used")}` : art.name(face));
        return piece;
      }),
    );
  }
}
