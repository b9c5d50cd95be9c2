// Playing by keyboard: arrows move on a board, 1 to 9 pick a die, Delete lifts, and Escape lets go.

import { art } from "./art.js";

const STEPS = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };

/** Makes a board one stop for Tab, with the arrow keys to move within it. */
export function enableArrows({ root, buttons }) {
  root.addEventListener("focusin", ({ target }) => {
    for (const button of buttons.values()) button.tabIndex = button === target ? 0 : -1;
  });
  root.addEventListener("keydown", (event) => {
    if (!STEPS[event.key]) return;
    const { spaces, size } = art.setup;
    const [across, down] = STEPS[event.key];
    const index = spaces.indexOf(event.target.dataset.space);
    const within = (place) => Math.min(size - 1, Math.max(0, place));
    event.preventDefault();
    buttons.get(spaces[within(Math.floor(index / size) + down) * size + within((index % size) + across)]).focus();
  });
}

export function enableShortcuts(hand, changed) {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    if (/^[1-9]$/.test(event.key)) return document.querySelectorAll("#dice .piece")[event.key - 1]?.click();
    if (event.key === "Escape") hand.drop();
    else if (["Delete", "Backspace"].includes(event.key)) hand.lift(event.target.dataset.space);
    else return;
    changed();
  });
}
