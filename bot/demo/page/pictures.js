// An edited message is built afresh. Its old pictures stand in until the new ones load, so that nothing jumps.
import { messageList, onRender } from "./preview.js";

const shown = new WeakMap();

onRender(() => {
  for (const message of messageList.querySelectorAll(".channel-message")) {
    const pictures = [...message.querySelectorAll(".media-lightbox-trigger > img:not(.stand-in)")];
    if (!shown.has(message)) shown.set(message, []);
    const before = shown.get(message);
    pictures.forEach((picture, index) => {
      if (picture.dataset.watched) return;
      picture.dataset.watched = "true";
      const old = before[index];
      old?.classList.add("stand-in");
      if (old) picture.before(old);
      picture.addEventListener("error", () => old?.remove());
      picture.addEventListener("load", () => {
        if (old?.nextSibling === picture) old.remove();
        before[index] = picture;
      });
    });
  }
});
