// In place of the preview's workbench: whom you play as, a welcome, and a line for what goes wrong.
import { make, news, timeline } from "./preview.js";

const byId = (id) => document.getElementById(id);

document.title = "Railroad Ink demo";

const picker = byId("viewer-picker");
picker.ariaLabel = "Playing as";
const playingAs = make("label", { className: "viewer-control", textContent: "Playing as" });
playingAs.append(picker);

const line = make("p", { id: "notice", role: "status", hidden: true });
document.querySelector(".channel-header").append(playingAs, byId("new-messages"), line);

const welcome = make("p", {
  id: "welcome",
  textContent: "The real bot, in a simulated Discord. You are Ada, an admin. Change to Ben or Cy at the top.",
});
timeline.prepend(byId("history-older"));
timeline.append(byId("history-newer"), welcome);

let timer;

/** No text takes the line away. */
export function notice(text, milliseconds) {
  clearTimeout(timer);
  line.textContent = text;
  line.hidden = !text;
  if (milliseconds) timer = setTimeout(() => notice(""), milliseconds);
}

const STOPPED = "The demo has stopped. Start it again, and open the address that it prints.";
news.addEventListener("lost", () => notice(STOPPED));
news.addEventListener("reached", () => line.textContent === STOPPED && notice(""));
news.addEventListener("receipt", ({ detail: { action, receipt } }) => {
  const mattered = /^(click|select|modal_submit|run_command|send_message)$/.test(action.kind);
  if (mattered) welcome.remove();
  if (mattered && receipt.settlement !== "settled") setTimeout(() => notice("That did not go through.", 4000));
});
