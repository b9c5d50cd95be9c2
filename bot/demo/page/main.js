// What the demo adds to simcord's page. It runs before that page's own script.
import "./commands.js";
import "./header.js";
import "./pictures.js";
import "./scrolling.js";
import "./taps.js";
import "./times.js";
