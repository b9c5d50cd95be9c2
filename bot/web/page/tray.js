// Showing the tray: the dice, the specials, and any choices that the variant adds.

import { art, word } from "./art.js";
import { byId, element, keepChildren, setClasses, setText } from "./dom.js";

export class Tray {
  #dice = element("div", "run");
  #events = element("div", "run");
  #menus = element("div", "run");

  /** `play` is given the notation of a choice that the player makes. */
  constructor(play) {
    this.play = play;
    byId("dice").append(this.#dice, this.#events, this.#menus);
  }

  show(screen, pieces, hand) {
    const numbered = pieces.map((piece, index) => ({ ...piece, index }));
    this.#showPieces(this.#dice, numbered.filter(({ group }) => group !== "special"), screen, hand);
    this.#showPieces(byId("specials"), numbered.filter(({ group }) => group === "special"), screen, hand);
    const events = screen.events ?? [];
    keepChildren(this.#events, events.length, () => element("i", "event")).forEach((die, index) => {
      art.paint(die, null, events[index]);
      die.setAttribute("role", index ? "none" : "img");
      if (!index) die.setAttribute("aria-label", screen.event);
    });
    this.#showChoices(screen.choices);
  }

  #showPieces(parent, pieces, screen, hand) {
    const buttons = keepChildren(parent, pieces.length, () => element("button", "", element("i", "tile"), element("small")));
    pieces.forEach((piece, at) => {
      const button = buttons[at];
      const fits = hand.space ? piece.fits[hand.space] : Object.values(piece.fits).some(Boolean);
      const held = hand.piece === piece.index || Boolean(piece.at && piece.at === hand.from);
      button.className = `piece ${piece.group}`;
      setClasses(button, {
        held,
        spent: piece.spent,
        placed: piece.at,
        idle: !piece.spent && !fits && (hand.space || piece.why || screen.lesson || screen.phase !== "drawing"),
        lit: !piece.spent && fits && (hand.space || screen.lesson),
      });
      Object.assign(button.dataset, { piece: piece.index, face: piece.face });
      button.disabled = screen.phase !== "drawing";
      art.paint(button.firstChild, (!piece.spent && hand.space && fits?.[0]) || piece.face);
      setText(button.lastChild, piece.at ?? "");
      const said = [art.name(piece.face), piece.at && `${word("drawn")}: ${piece.at}`, !piece.at && piece.why];
      button.setAttribute("aria-label", [...said, hand.space && fits && word("fits")].filter(Boolean).join(", "));
      button.setAttribute("aria-pressed", held);
    });
  }

  #showChoices(choices) {
    const owed = choices.find(({ title }) => !title);
    const optional = choices.filter(({ title }) => title);
    byId("specials").hidden = Boolean(owed);
    byId("opening").hidden = !owed;
    byId("opening").setAttribute("aria-label", owed?.prompt ?? "");
    this.#showOptions(byId("opening"), owed?.options ?? [], ({ effect }) => effect);
    keepChildren(this.#menus, optional.length, () => element("button", "menu")).forEach((button, index) => {
      setText(button, optional[index].title);
      button.onclick = () => this.#ask(optional[index]);
    });
    if (!optional.length) byId("choice").close();
  }

  #ask({ prompt, options }) {
    const shared = options.every(({ effect }) => effect === options[0].effect);
    setText(byId("choice-prompt"), prompt);
    setText(byId("choice-effect"), shared ? options[0].effect : "");
    this.#showOptions(byId("choice-options"), options, ({ effect }) => (shared ? "" : effect));
    byId("choice").showModal();
  }

  #showOptions(parent, options, detail) {
    const make = () => element("button", "option", element("i", "tile"), element("b"), " ", element("span"));
    keepChildren(parent, options.length, make).forEach((button, index) => {
      const option = options[index];
      const [picture, label, effect] = button.children;
      art.paint(picture, option.tile);
      picture.hidden = !option.tile;
      setText(label, option.label);
      effect.textContent = button.title = detail(option);
      button.dataset.move = option.move;
      button.onclick = () => {
        byId("choice").close();
        this.play(option.move);
      };
    });
  }
}
