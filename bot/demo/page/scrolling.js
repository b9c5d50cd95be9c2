// Keeps one message in view: the answer to the last tap, or else the newest. Scrolling by hand lets go of it.
import { messageById, messageList, news, onRender, timeline } from "./preview.js";

const NEWEST = "newest";
const AWAY = null;
let followed = NEWEST;
let newestSeen = 0n;
let answered = null;
let answers = [];

// The page's own scrolling holds on to whichever message is at the top.
const scrollTop = Object.getOwnPropertyDescriptor(Element.prototype, "scrollTop");
Object.defineProperty(timeline, "scrollTop", { get: scrollTop.get, set() {} });

const messages = () => [...messageList.querySelectorAll(".channel-message")];
const isPrivate = (message) => Boolean(message?.querySelector(".message-ephemeral-note"));
const hasButtons = (message) => Boolean(message?.querySelector(".component-button:enabled"));
const isPanel = (message) => isPrivate(message) && Boolean(message.querySelector(".media-lightbox-trigger"));

function reveal() {
  if (followed === AWAY) return;
  const message = messageById(followed);
  if (!message || message === messages().at(-1)) return timeline.scrollTo(0, timeline.scrollHeight);
  const view = timeline.getBoundingClientRect();
  const { top, bottom } = message.getBoundingClientRect();
  // As little as will do. Of a message that does not fit, the end shows, where its buttons are.
  timeline.scrollBy(0, Math.max(bottom - view.bottom, Math.min(0, top - view.top)));
}

function follow(id) {
  followed = id;
  reveal();
}

news.addEventListener("receipt", ({ detail: { action, receipt } }) => {
  if (action.kind === "history" && action.direction !== "latest") followed = AWAY;
  else if (/^(viewer|history|send_message)$/.test(action.kind)) follow(NEWEST);
  else if (/^(click|select|modal_submit|run_command)$/.test(action.kind)) {
    answers = receipt.outcomes.map((outcome) => outcome.messageId).filter(Boolean);
    answered = answers.at(-1) ?? action.target_id ?? NEWEST;
    followed = answered;
  }
});

onRender(() => {
  const arrived = messages().filter((message) => BigInt(message.dataset.messageId) > newestSeen);
  if (arrived.length) {
    newestSeen = BigInt(arrived.at(-1).dataset.messageId);
    // A new private answer comes before a post that the same tap caused, and so does a panel before mere news.
    // An offer of a lesson follows a panel, and must not push its board out of view.
    answered = answers.find((id) => isPanel(messageById(id))) ?? answered;
    const answer = messageById(answered);
    const stays = isPrivate(answer) && hasButtons(answer) && (arrived.includes(answer) || !arrived.some(hasButtons));
    if (followed !== AWAY) followed = stays ? answered : NEWEST;
    if (followed !== AWAY) timeline.scrollTo(0, timeline.scrollHeight);
  }
  reveal();
});

const resizes = new ResizeObserver(reveal);
resizes.observe(messageList);
resizes.observe(timeline);

let byHandUntil = 0;
const byHand = () => (byHandUntil = performance.now() + 500);
for (const name of ["wheel", "touchmove"]) timeline.addEventListener(name, byHand, { passive: true });
window.addEventListener("keydown", ({ key }) => /^(Page|Arrow|Home|End|Tab)/.test(key) && byHand());
timeline.addEventListener("pointerdown", ({ target }) => target === timeline && byHand()); // Its scroll bar.
timeline.addEventListener("scroll", () => {
  if (performance.now() > byHandUntil) return;
  byHand();
  followed = timeline.scrollHeight - timeline.scrollTop - timeline.clientHeight < 4 ? NEWEST : AWAY;
});
news.addEventListener("receipt", () => (byHandUntil = 0));
