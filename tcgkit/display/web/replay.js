// A replay page. A frame holds numbers that point into `parts`.
import { Felt } from "./board.js";
import { learnFaces } from "./cards.js";
import { byId, fill, make } from "./dom.js";
import { followCards, inspect } from "./inspect.js";
import { drawSteps } from "./steps.js";

const FRAMES_OF_HISTORY = 40;
const packed = new Blob([Uint8Array.from(atob(byId("data").textContent), (letter) => letter.charCodeAt(0))]);
const unpacked = packed.stream().pipeThrough(new DecompressionStream("deflate"));
const { game, parts, frames, notes, ...rest } = await new Response(unpacked).json();
const last = frames.length - 1;
const felt = new Felt(byId("felt"), game.seats, 0);
let now = 0;

/** A part, with the parts that it holds under each of the keys in turn. */
function unfold(number, key, ...deeper) {
  return key ? { ...parts[number], [key]: parts[number][key].map((each) => unfold(each, ...deeper)) } : parts[number];
}

const across = (index) => (100 * index) / Math.max(1, last);

function show(index) {
  now = Math.min(last, Math.max(0, index || 0));
  const frame = frames[now];
  const moment = parts[frame.moment];
  felt.draw(unfold(frame.scene, "panels", "zones", "cards"), moment.turn && frame.seat !== null ? moment.active : null);
  drawSteps(byId("steps"), game, moment);
  byId("slider").value = now;
  byId("moment").textContent = [`${now + 1}/${last + 1}`, game.seats[frame.seat]?.name, parts[frame.heading]].filter(Boolean).join(" · ");
  byId("options").textContent = parts[frame.options].map((each) => parts[each]).join(" | ");
  fill(byId("notes"), notes.filter(([at]) => at === now).map(([, text]) => make("q", {}, text)));
  byId("chance").textContent = frame.chance === null ? "unknown" : `${Math.round(100 * frame.chance)}%`;
  byId("cursor").setAttribute("d", `M${across(now)} 0V100`);
  const log = fill(byId("events"), frames.slice(Math.max(0, now - FRAMES_OF_HISTORY), now + 1).flatMap((each) =>
    each.lines.map((line) => make(`li.${parts[line][0]}.${each === frame ? "new" : ""}`, {}, parts[line][1]))));
  log.scrollTop = log.querySelector(".new")?.offsetTop ?? log.scrollHeight;
}

function go(index) {
  show(index);
  // The address names the moment, so that it can be linked to. A page inside a notebook has no address.
  try { history.replaceState(null, "", `#${now + 1}`); } catch {}
}

function nextTurn() {
  const found = frames.findIndex((frame) => parts[frame.moment].turn > parts[frames[now].moment].turn);
  return found < 0 ? last : found;
}

const nextNote = () => (notes.find(([at]) => at > now) ?? notes[0] ?? [now])[0];

const moves = { start: () => 0, back: () => now - 1, next: () => now + 1, turn: nextTurn, end: () => last, note: nextNote };
const keys = { Home: "start", ArrowLeft: "back", ArrowRight: "next", t: "turn", End: "end", n: "note" };
for (const [id, move] of Object.entries(moves)) byId(id).onclick = () => go(move());
addEventListener("keydown", (event) => {
  if (!(event.key in keys) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  go(moves[keys[event.key]]());
});
byId("felt").onclick = inspect;
byId("note").hidden = !notes.length;
byId("slider").max = last;
byId("slider").oninput = (event) => go(Number(event.target.value));
byId("curve").onclick = (event) => {
  const box = byId("curve").getBoundingClientRect();
  go(Math.round((last * (event.clientX - box.left)) / box.width));
};
byId("whose").textContent = game.seats[0].name;
byId("odds").hidden = frames.every((frame) => frame.chance === null || frame.seat === null);
byId("line").setAttribute("points",
  frames.map((frame, index) => (frame.chance === null ? "" : `${across(index)},${98 - 96 * frame.chance}`)).join(" "));
learnFaces(rest.faces);
followCards();
onhashchange = () => show(parseInt(location.hash.slice(1)) - 1);
onhashchange();
