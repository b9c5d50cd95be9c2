// Small helpers for the document. Text only ever goes in as text.

export const byId = (id) => document.getElementById(id);

export function element(tag, className = "", ...children) {
  const made = document.createElement(tag);
  made.className = className;
  if (tag === "button") made.type = "button";
  made.append(...children);
  return made;
}

/** Sets each class that is true, and clears each that is false. */
export function setClasses(target, classes) {
  for (const [name, on] of Object.entries(classes)) target.classList.toggle(name, Boolean(on));
}

/** Sets an element's text, and leaves it alone if that is its text already, which spares a layout. */
export function setText(target, text) {
  if (target.textContent !== String(text)) target.textContent = text;
}

/** Gives a parent exactly `count` children. Those that it has stay, and so keep the focus. */
export function keepChildren(parent, count, make) {
  while (parent.children.length > count) parent.lastChild.remove();
  while (parent.children.length < count) parent.append(make(parent.children.length));
  return [...parent.children];
}

/** Turns the bot's own **bold** marks into nodes. */
export const emphasised = (text) => text.split("**").map((part, at) => (at % 2 ? element("b", "", part) : part));

export const filled = (text, places) => text.replace(/\{(\w+)\}/g, (_, name) => places[name]);

export const signed = (number) => String(number).replace("-", "−");
