// The page ignores a click until its last action has settled, even once the answer shows. Here it waits its turn.
import { notice } from "./header.js";
import { composer, idOf, isBusy, messageById, messageList, messageOf, news, onRender } from "./preview.js";

const SLOW = 2000;
const waiting = [];
let slowTimer = null;

onRender(() => {
  for (const button of messageList.querySelectorAll("button.component-button:not([data-id])")) {
    button.dataset.id = idOf(messageOf(button).dataset.messageId, button.dataset.controlKey) ?? "";
  }
});

function later(work) {
  waiting.push(work);
  if (waiting.length > 1) return;
  document.body.dataset.waiting = "true";
  const timer = setInterval(() => {
    if (isBusy()) return;
    waiting.shift()();
    if (waiting.length) return;
    clearInterval(timer);
    delete document.body.dataset.waiting;
  }, 20);
}

function hold(event, work) {
  event.preventDefault();
  event.stopImmediatePropagation();
  later(work);
}

function gone() {
  clearTimeout(slowTimer);
  notice("The message changed just then, and that button has gone.", 4000);
}
news.addEventListener("gone", gone);

function onTap(event) {
  const button = event.target.closest?.("button.component-button");
  if (!button?.dataset.id) return;
  const { messageId } = messageOf(button).dataset;
  if (!isBusy()) {
    button.classList.add("pressed");
  } else if (button.classList.contains("pressed")) {
    event.stopImmediatePropagation(); // As in Discord, a button takes no second click while it waits.
  } else {
    button.classList.add("pressed", "held");
    hold(event, () => {
      const now = messageById(messageId)?.querySelector(`[data-id="${CSS.escape(button.dataset.id)}"]:enabled`);
      button.classList.remove("pressed", "held");
      if (now) now.click();
      else gone();
    });
  }
}

news.addEventListener("sent", ({ detail: { action } }) => {
  if (!/^(click|select|modal_submit|run_command)$/.test(action.kind)) return;
  slowTimer = setTimeout(() => notice("Thinking… The computer's first thought can take a minute."), SLOW);
});

news.addEventListener("receipt", () => {
  if (slowTimer !== null) notice("");
  clearTimeout(slowTimer);
  slowTimer = null;
  later(() => messageList.querySelectorAll(".pressed:not(.held)").forEach((each) => each.classList.remove("pressed")));
});

const mustWait = (event) =>
  composer.contains(event.target) && isBusy() && !/^(run_command|send_message)$/.test(window.simcordPreview.pendingAction?.kind);

function onSubmit(event) {
  if (mustWait(event)) hold(event, () => composer.requestSubmit());
}

function onEnter(event) {
  if (event.key !== "Enter" || !event.target.closest(".command-row") || !mustWait(event)) return;
  hold(event, () => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", event)));
}

window.addEventListener("click", onTap, true);
window.addEventListener("submit", onSubmit, true);
window.addEventListener("keydown", onEnter, true);

const send = document.getElementById("send-message");
new MutationObserver(() => send.disabled && (send.disabled = false)).observe(send, { attributeFilter: ["disabled"] });
