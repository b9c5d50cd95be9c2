// The pictures, names and words that the bot has sent.

const MOST_REPORTED = 200;
const sprites = new Map();
let tiles = new Map();

export const art = {
  /** The variant's set-up: the page's words, the board's measures, and the tiles of the sheet. */
  setup: null,

  known() {
    return { variant: this.setup?.variant ?? "", sprites: [...sprites.keys()].slice(-MOST_REPORTED) };
  },

  async learn({ setup, sprites: sent = {} }) {
    for (const [name, address] of Object.entries(sent)) {
      sprites.delete(name);
      sprites.set(name, address);
    }
    if (!setup) return;
    const sheet = new Image();
    sheet.src = `tiles-${setup.variant}.webp`;
    await sheet.decode().catch(() => {});
    this.setup = setup;
    tiles = new Map(setup.tiles.map(([tile, name, described], index) => [tile, { index, name, described }]));
  },

  name: (tile) => tiles.get(tile).name,
  described: (tile) => tiles.get(tile).described,

  /** Shows a tile of the sheet, or a loose sprite, as an element's background. With neither, it clears it. */
  paint(target, tile, sprite) {
    const picture = sprite || (tile ? `${this.setup.variant} ${tile}` : "");
    if (target.dataset.picture === picture) return;
    target.dataset.picture = picture;
    if (sprite) target.style.background = `url("${sprites.get(sprite)}") center / contain no-repeat`;
    else target.style.background = tile ? fromSheet(this.setup, tiles.get(tile).index) : "";
  },
};

function fromSheet({ variant, sheet: { columns, gutter } }, index) {
  const pitch = 1 + 2 * gutter;
  const [width, height] = [columns * pitch, Math.ceil(tiles.size / columns) * pitch];
  const left = ((index % columns) * pitch + gutter) / (width - 1);
  const top = (Math.floor(index / columns) * pitch + gutter) / (height - 1);
  return `url("tiles-${variant}.webp") ${100 * left}% ${100 * top}% / ${100 * width}% ${100 * height}% no-repeat`;
}

export const word = (name) => art.setup.words[name];
