// Showing a board: its spaces and tiles, the marks over them, and its score by parts.

import { art, word } from "./art.js";
import { element, keepChildren, setClasses, setText, signed } from "./dom.js";

const HEADINGS = [[0, -1], [1, 0], [0, 1], [-1, 0]];
const NETWORK_STYLES = 6;
const MOST_GHOSTS = 20;
const percent = (share) => `${100 * share}%`;

export class BoardView {
  /** Each space's button, by its name. */
  buttons = new Map();
  #marks = element("div", "marks");
  #marked = null;
  #partShown = null;

  constructor(root, parts) {
    Object.assign(this, { root, parts });
    const { size, spaces, margin } = art.setup;
    root.style.setProperty("--margin", percent(margin));
    const rows = element("div", "rows");
    rows.setAttribute("role", "rowgroup");
    for (let start = 0; start < spaces.length; start += size) {
      const row = element("div", "row", ...spaces.slice(start, start + size).map((space) => this.#cell(space)));
      row.setAttribute("role", "row");
      rows.append(row);
    }
    this.#marks.setAttribute("aria-hidden", "true");
    root.append(rows, this.#marks);
    this.buttons.get(spaces[0]).tabIndex = 0;
  }

  #cell(space) {
    const button = element("button", "space", element("i", "tile"), element("small"));
    button.dataset.space = space;
    button.tabIndex = -1;
    this.buttons.set(space, button);
    const cell = element("div", "cell", button);
    cell.setAttribute("role", "gridcell");
    return cell;
  }

  /** `looks` says what is lit, picked, suggested and movable. Another seat's board has none of them. */
  show(board, tiles, looks = {}) {
    this.shown = [board, tiles, looks];
    const { fits = {}, effects = {}, suggested = {}, movable = {}, picked, held, latest } = looks;
    const counted = new Set(board.parts[this.#partShown]?.spaces);
    const open = new Set(board.ends.map(([space]) => space));
    setClasses(this.root, { crowded: Object.values(fits).filter(Boolean).length > MOST_GHOSTS });
    for (const [space, button] of this.buttons) {
      const drawn = tiles[space];
      const lit = fits[space] && space !== held;
      const ghost = suggested[space] ?? (lit && !drawn ? fits[space][0] : null);
      art.paint(button.firstChild, ghost ?? drawn?.tile, ghost ? null : drawn?.sprite);
      setText(button.lastChild, (!ghost && drawn?.round) || "");
      if (button.dataset.tile !== (drawn?.tile ?? "")) button.dataset.tile = drawn?.tile ?? "";
      setClasses(button, {
        lit,
        drawn,
        fresh: drawn?.fresh,
        unsaved: drawn?.unsaved,
        movable: movable[space],
        suggested: suggested[space],
        erases: lit && effects[space]?.erases,
        fills: lit && Object.keys(effects[space]?.fills ?? {}).length,
        picked: space === picked,
        held: space === held,
        latest: space === latest,
        counted: counted.has(space),
        uncounted: this.#partShown !== null && !counted.has(space),
      });
      const said = [
        space,
        drawn ? art.described(drawn.tile) : word("empty"),
        drawn?.fresh && word("drawn"),
        open.has(space) && word("openEnd"),
        art.setup.exits[space],
        lit && word("fits"),
        lit && effects[space]?.warning,
        suggested[space] && `${word("hint")}: ${art.described(suggested[space])}`,
      ];
      button.setAttribute("aria-label", said.filter(Boolean).join(", "));
    }
    this.#showMarks(board, tiles);
    this.#showParts(board);
  }

  /** Stops pointing out a part of the score. */
  showWhole() {
    this.#partShown = null;
  }

  #showMarks(board, tiles) {
    const { spaces, size } = art.setup;
    const settled = (space) => tiles[space] && !tiles[space].unsaved;
    const faces = (space, side) => spaces[spaces.indexOf(space) + HEADINGS[side][0] + HEADINGS[side][1] * size];
    const ends = board.ends.filter(([space, side]) => settled(space) && !tiles[faces(space, side)]?.unsaved);
    if (this.#marked?.board === board && this.#marked.ends === String(ends)) return;
    this.#marked = { board, ends: String(ends) };
    const isEnd = new Set(ends.map(String));
    const sprites = board.marks.map(([sprite, ...box]) => {
      const mark = element("i");
      const [left, top, width, height] = box.map(percent);
      art.paint(mark, null, sprite);
      Object.assign(mark.style, { left, top, width, height });
      return mark;
    });
    this.#marks.replaceChildren(
      ...sprites,
      // Two ends that face each other are two errors, so each stays on its own side.
      ...ends.map(([space, side]) =>
        atEdge(element("b", "end"), space, side, isEnd.has(`${faces(space, side)},${side ^ 2}`) ? 0.38 : 0.5),
      ),
      ...board.awards.map(([space, side, points]) => atEdge(element("b", "award", `+${points}`), space, side, 0.5)),
      ...board.networks.flatMap(({ points, exits }, index) =>
        exits.map(([space, side]) => atEdge(element("b", `network n${index % NETWORK_STYLES}`, points), space, side, 0.66)),
      ),
    );
  }

  #showParts(board) {
    const chips = keepChildren(this.parts, board.parts.length, (index) => {
      const chip = element("button", "", element("b"), " ", element("span"));
      chip.addEventListener("click", () => {
        this.#partShown = this.#partShown === index ? null : index;
        this.show(...this.shown);
      });
      return chip;
    });
    board.parts.forEach(({ name, points }, index) => {
      setText(chips[index].firstChild, signed(points));
      setText(chips[index].lastChild, name);
      chips[index].setAttribute("aria-pressed", index === this.#partShown);
    });
  }
}

/** Places a mark `distance` spaces from the middle of a space, towards one of its sides. */
function atEdge(mark, space, side, distance) {
  const { spaces, size, margin } = art.setup;
  const index = spaces.indexOf(space);
  const along = (cells, heading) => percent(margin + ((cells + 0.5 + heading * distance) * (1 - 2 * margin)) / size);
  mark.style.left = along(index % size, HEADINGS[side][0]);
  mark.style.top = along(Math.floor(index / size), HEADINGS[side][1]);
  return mark;
}
