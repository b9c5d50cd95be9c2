// Typing a command, as it goes in Discord.
import { composer, make } from "./preview.js";

const input = document.getElementById("channel-composer-input");
const typed = (field) => field.dispatchEvent(new Event("input", { bubbles: true }));

// An option offers its suggestions before anything is typed in it.
composer.addEventListener("focusin", ({ target }) => {
  if (target.matches('.command-option-input[role="combobox"]') && !target.value) typed(target);
});

// A space after a command's whole name chooses it.
composer.addEventListener("input", ({ target }) => {
  if (target !== input || !input.value.endsWith(" ")) return;
  const names = [...composer.querySelectorAll(".command-entry-title strong")];
  names.find((name) => name.textContent === input.value.trim().toLowerCase())?.click();
});

const list = make("button", { type: "button", id: "list-commands", textContent: "/", ariaLabel: "Commands" });
list.addEventListener("click", () => {
  input.value = input.value ? "" : "/";
  input.focus();
  typed(input);
});
input.before(list);
