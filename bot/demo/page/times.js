// "In 45 seconds" counts down, as it does in Discord. The page says it once, and by a clock that stands still.
import { locale, messageList, onRender } from "./preview.js";

const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];

function count() {
  const words = new Intl.RelativeTimeFormat(locale);
  for (const time of messageList.querySelectorAll("time.discord-timestamp[datetime]")) {
    // The page does not keep a timestamp's style. Every other style has a year or a time of day.
    if (/\d{4}|:/.test(time.textContent)) continue;
    const seconds = (new Date(time.dateTime) - Date.now()) / 1000;
    const [unit, length] = UNITS.find(([, each]) => Math.abs(seconds) >= each) ?? UNITS.at(-1);
    const text = words.format(Math.round(seconds / length), unit);
    if (time.firstChild.data !== text) time.firstChild.data = text;
  }
}

onRender(count);
setInterval(count, 1000);
