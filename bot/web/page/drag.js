// Dragging a piece from the tray, or a tile of this turn. A drag that goes nowhere is left as a tap.

import { art } from "./art.js";
import { element } from "./dom.js";

const SLOP = 10;

const spaceAt = ({ clientX, clientY }) => document.elementFromPoint(clientX, clientY)?.closest("#board .space");

export function enableDragging(root, hand, changed) {
  let drag = null;
  let justDropped = false;

  function begin() {
    const { piece, space } = drag.source.dataset;
    if (space) hand.holdTile(space);
    else hand.holdPiece(Number(piece));
    const { tiles, pieces } = hand.draft;
    drag.tile = hand.from ? tiles[hand.from].tile : pieces[hand.piece]?.face;
    changed();
    if (!drag.tile) return;
    drag.ghost = element("div", "dragged", element("i", "tile"));
    drag.ghost.style.width = `${root.querySelector(".space").offsetWidth * 1.25}px`;
    document.body.append(drag.ghost);
  }

  function follow(event) {
    const over = spaceAt(event);
    art.paint(drag.ghost.firstChild, hand.fits()[over?.dataset.space]?.[0] ?? drag.tile);
    drag.ghost.style.translate = `${event.clientX}px ${event.clientY}px`;
    drag.over?.classList.remove("under");
    drag.over = over;
    over?.classList.add("under");
  }

  function end() {
    drag?.ghost?.remove();
    drag?.over?.classList.remove("under");
    drag = null;
  }

  root.addEventListener("pointerdown", (event) => {
    end();
    justDropped = false;
    const source = event.target.closest(".piece:enabled, .space.movable");
    if (source && event.isPrimary && !event.button) drag = { source, x: event.clientX, y: event.clientY };
  });

  addEventListener("pointermove", (event) => {
    if (!drag || !event.isPrimary) return;
    if (!drag.ghost && Math.hypot(event.clientX - drag.x, event.clientY - drag.y) > SLOP) {
      begin();
      if (!drag.ghost) return end();
    }
    if (drag.ghost) follow(event);
  });

  addEventListener("pointerup", (event) => {
    if (!drag?.ghost) return end();
    const { source } = drag;
    const space = spaceAt(event)?.dataset.space;
    end();
    justDropped = true;
    setTimeout(() => (justDropped = false), 100);
    if (space) hand.dropOn(space);
    else if (hand.from && source.dataset.space) hand.lift(hand.from);
    changed();
  });

  addEventListener("pointercancel", end);
  // Otherwise Chrome takes a quick drag for a fling, and spends the next tap on stopping it.
  root.addEventListener("touchmove", (event) => drag?.ghost && event.preventDefault(), { passive: false });
  // A mouse ends a drag with a click, which must not count as a tap too.
  root.addEventListener("click", (event) => justDropped && event.stopPropagation(), { capture: true });
}
