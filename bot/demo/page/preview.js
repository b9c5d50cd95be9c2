// simcord's page, as the other modules see it: its elements, whether it is busy, and its requests.
export const timeline = document.getElementById("channel-timeline");
export const messageList = document.getElementById("channel-message-list");
export const composer = document.getElementById("channel-composer");

/** Tells of each action "sent" and its "receipt", of a "gone" button, and of the server being "reached" or "lost". */
export const news = new EventTarget();
const tell = (name, detail) => news.dispatchEvent(new CustomEvent(name, { detail }));

export const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
export const messageOf = (element) => element.closest(".channel-message");
export const messageById = (id) => messageList.querySelector(`[data-message-id="${id}"]`);

/** Calls back before the browser paints whatever has changed in the messages. */
export function onRender(callback) {
  new MutationObserver(callback).observe(messageList, { childList: true, subtree: true });
}

/** The demo's language, such as "de". */
export let locale = "en-US";

/** While an action is under way, the page ignores any other. */
export function isBusy() {
  const status = window.simcordPreview;
  return Boolean(status?.pendingAction) || status?.awaitingRevision != null;
}

const KEPT = 8;
const RETRIES = 10;
const snapshots = new Map();

const controlsOf = (snapshot, messageId) =>
  (snapshot?.messages[messageId]?.components ?? []).flatMap((row) => row.components ?? []);

/** The page knows a control only by its position, but Discord sends its id. */
export function idOf(messageId, key, revision = window.simcordPreview.publishedRevision) {
  return controlsOf(snapshots.get(revision), messageId).find((each) => each.control_key === key)?.custom_id;
}

const STRING_SELECT = 3;
const editions = new Map();

/** The page remembers a select's value by its position, even once its message has changed. A new key forgets it. */
function renewSelects(snapshot) {
  for (const messageId of Object.keys(snapshot.messages)) {
    const selects = controlsOf(snapshot, messageId).filter((each) => each.type === STRING_SELECT);
    const shown = JSON.stringify(selects);
    const last = editions.get(messageId) ?? { number: 0 };
    if (last.shown !== shown) editions.set(messageId, { shown, number: last.number + 1 });
    for (const select of selects) select.control_key += `~${editions.get(messageId).number}`;
  }
}

const realFetch = window.fetch.bind(window);

window.fetch = (path, options) => {
  if (path === "/api/action") return act(options);
  if (path === "/api/state" || path === "/api/pages") return read(path, options);
  return realFetch(path, options);
};

async function read(path, options) {
  const response = await realFetch(path, options).catch((error) => {
    if (error.name !== "AbortError") tell("lost");
    throw error;
  });
  if (response.status === 410) location.reload(); // The page's lease ran out while the computer slept.
  tell(response.ok ? "reached" : "lost");
  if (!response.ok) return response;
  const snapshot = await response.json();
  renewSelects(snapshot);
  locale = snapshot.profile.locale;
  snapshot.profile.timezone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  snapshots.set(snapshot.publishedRevision, snapshot);
  if (snapshots.size > KEPT) snapshots.delete(snapshots.keys().next().value);
  return new Response(JSON.stringify(snapshot));
}

/** The preview refuses an action if anything was posted since the page last looked. It is then sent again. */
async function act(options) {
  const form = options.body instanceof FormData ? options.body : null;
  const action = JSON.parse(form ? form.get("payload") : options.body);
  const id = idOf(action.target_id, action.control_key, action.published_revision);
  if (action.kind === "select") [action.control_key] = action.control_key.split("~");
  tell("sent", { action });
  for (let tries = 1; ; tries += 1) {
    form?.set("payload", JSON.stringify(action));
    const response = await realFetch("/api/action", { ...options, body: form ?? JSON.stringify(action) });
    if (!response.ok) return response;
    const receipt = await response.clone().json();
    if (tries === RETRIES || !receipt.diagnostics.some(({ code }) => code === "stale-revision")) {
      tell("receipt", { action, receipt });
      return response;
    }
    const now = await (await realFetch("/api/state", { headers: options.headers })).json();
    action.published_revision = now.publishedRevision;
    if (id) {
      action.control_key = controlsOf(now, action.target_id).find((each) => each.custom_id === id)?.control_key;
      if (!action.control_key) {
        tell("gone");
        return response;
      }
    }
  }
}
