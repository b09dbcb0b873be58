// What has happened, with all since the seat's last move marked: in the column, and on a phone its last lines.
import { byId, fill, make } from "./dom.js";
import { openSheet } from "./inspect.js";

const MOST_LINES = 200;
const RECENT_LINES = 2;
const drawn = new WeakMap();

const drawLine = ([type, text]) => make(`li.${type}`, {}, text);

export function drawHistory({ lines, seen }) {
  const first = Math.max(0, lines.length - MOST_LINES);
  const items = lines.slice(first).map((line, place) => {
    if (!drawn.has(line)) drawn.set(line, drawLine(line));
    drawn.get(line).classList.toggle("new", first + place >= seen);
    return drawn.get(line);
  });
  const log = byId("log");
  const hasGrown = log.lastChild !== items.at(-1);
  fill(log, items);
  if (hasGrown) log.scrollTop = log.scrollHeight;
  const recent = lines.slice(first).filter(([type]) => type !== "step" && type !== "turn").slice(-RECENT_LINES);
  fill(byId("recent"), recent.map(([, text]) => make("span", {}, text)));
}

export function openHistory({ lines }) {
  const log = make("ol.log", { tabindex: 0 }, lines.map(drawLine));
  openSheet("What happened", log);
  log.scrollTop = log.scrollHeight;
}
