// A frame holds numbers that point into `parts`. All text goes in as text nodes, never as markup.
const byId = (id) => document.getElementById(id);
const { parts, frames } = JSON.parse(byId("data").textContent);
const last = frames.length - 1;
const FRAMES_OF_HISTORY = 40;
let now = 0;

function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

function piece(number, before) {
  const [name, stats, changes, count, about] = parts[number];
  const element = make("div", before.includes(number) ? "piece" : "piece new", count > 1 ? `${name} ×${count}` : name,
    make("small", "", stats), make("small", "changes", changes));
  if (about !== false) {
    element.title = parts[about];
    element.onclick = () => (byId("card").textContent = `${name}: ${parts[about]}`);
  }
  return element;
}

function area(number, earlier) {
  const [name, size, pieces, rows, brief] = parts[number];
  const [, , oldPieces, oldRows] = parts[earlier];
  if (!rows.length) {
    const pile = make("div", brief ? "pile brief" : "pile", ...pieces.map((x) => piece(x, oldPieces)));
    return make("div", "area", `${name} (${size})`, pile);
  }
  const slots = rows.flatMap((row, r) =>
    row.map((slot, c) => make("div", "slot", ...slot.map((x) => piece(x, oldRows[r][c])))));
  const grid = make("div", "grid", ...slots);
  grid.style.gridTemplateColumns = `repeat(${rows[0].length}, minmax(4rem, 11rem))`;
  return make("div", "area wide", name, grid);
}

function panel(number, before) {
  const [seat, name, values, areas] = parts[number];
  const [, , oldValues, oldAreas] = before.map((x) => parts[x]).find((x) => x[0] === seat) ?? parts[number];
  const shown = values.map((x) =>
    make("span", oldValues.includes(x) ? "value" : "value new", `${parts[x][0]} `, make("b", "", parts[x][1])));
  const zones = areas.map((x, place) => area(x, oldAreas[place]));
  // Grids go towards the middle, so that the two sides face each other.
  const grids = zones.filter((x) => x.matches(".wide")), piles = zones.filter((x) => !x.matches(".wide"));
  const ordered = seat === 1 ? [...piles, ...grids] : [...grids, ...piles];
  return make("section", `panel seat-${seat}`, make("strong", "", name), ...shown, make("div", "areas", ...ordered));
}

const across = (index) => (100 * index) / Math.max(1, last);

function show(index) {
  now = Math.min(last, Math.max(0, index || 0));
  const frame = frames[now], before = frames[Math.max(0, now - 1)];
  byId("slider").value = now;
  byId("moment").textContent = `${now + 1}/${last + 1} · ${parts[frame.moment]}`;
  byId("board").replaceChildren(...frame.panels.map((x) => panel(x, before.panels)));
  byId("chance").textContent = frame.chance === null ? "unknown" : `${Math.round(100 * frame.chance)}%`;
  byId("cursor").setAttribute("d", `M${across(now)} 0V100`);
  byId("waiting").hidden = !parts[frame.stack].length;
  byId("stack").replaceChildren(...parts[frame.stack].map((text) => make("li", "", text)));
  byId("deciding").hidden = frame.seat === null;
  byId("decider").textContent = `The ${frame.seat ? "second" : "first"} player's options`;
  byId("options").replaceChildren(...parts[frame.options].map((x) => make("li", "", parts[x])));
  const log = byId("events");
  log.replaceChildren(...frames.slice(Math.max(0, now - FRAMES_OF_HISTORY), now + 1).flatMap((each) =>
    each.events.map((x) => make("li", parts[x][0] + (each === frame ? " new" : ""), parts[x][1]))));
  log.scrollTop = log.querySelector(".new")?.offsetTop ?? log.scrollHeight;
}

function go(index) {
  show(index);
  // The address names the moment, so that it can be linked to. A page inside a notebook has no address.
  try { history.replaceState(null, "", `#${now + 1}`); } catch {}
}

function nextTurn() {
  const found = frames.findIndex((frame) => frame.turn > frames[now].turn);
  return found < 0 ? last : found;
}

const moves = { start: () => 0, back: () => now - 1, next: () => now + 1, turn: nextTurn, end: () => last };
const keys = { Home: "start", ArrowLeft: "back", ArrowRight: "next", t: "turn", End: "end" };
for (const [id, move] of Object.entries(moves)) byId(id).onclick = () => go(move());
addEventListener("keydown", (event) => {
  if (!(event.key in keys) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  go(moves[keys[event.key]]());
});
byId("slider").max = last;
byId("slider").oninput = (event) => go(Number(event.target.value));
byId("curve").onclick = (event) => {
  const box = byId("curve").getBoundingClientRect();
  go(Math.round((last * (event.clientX - box.left)) / box.width));
};
byId("odds").hidden = frames.every((frame) => frame.chance === null || frame.seat === null);
byId("line").setAttribute("points",
  frames.map((frame, index) => (frame.chance === null ? "" : `${across(index)},${98 - 96 * frame.chance}`)).join(" "));
onhashchange = () => show(parseInt(location.hash.slice(1)) - 1);
onhashchange();
