// One zone: a grid, a hand, a row of cards in play, or a pile that opens.
import { drawCard } from "./cards.js";
import { make } from "./dom.js";

const SHOWN_OF_A_PILE = { pile: 2, shared: 5, hand: 13 };

const likeness = (card) => JSON.stringify([card.face, card.marks, card.sideways]);

/** The handles of the cards that weren't in a zone, or didn't look like this, when it was last drawn. */
function arrivals(zone, before) {
  const key = (card) => likeness(card) + card.slot;
  const earlier = (before ?? zone).cards.map(key);
  const isNew = (card) => !earlier.includes(key(card)) || !earlier.splice(earlier.indexOf(key(card)), 1);
  return new Set(zone.cards.filter(isNew).map((card) => card.at));
}

function drawGrid(zone, { looks, seats, facing }, draw) {
  const [rows, columns] = zone.grid;
  const slots = [];
  for (let line = 1; line <= rows; line++) {
    // Row 1 is nearest the middle of the table, so that two sides face each other.
    const row = facing ? rows + 1 - line : line;
    for (let column = 1; column <= columns; column++) {
      const here = (thing) => thing.slot[0] === row && thing.slot[1] === column;
      const at = `${zone.at}/${row},${column}`;
      const label = `${zone.name}, row ${row}, column ${column}`;
      const figures = zone.figures.filter(here).map(({ seat, name }) =>
        make(`span.figure.seat-${seat}`, {}, [seats[seat]?.name, name].filter(Boolean).join(": ")));
      slots.push(make(".slot", {},
        zone.cards.filter(here).map((card) => draw(card)),
        figures.length > 0 && make(".figures", {}, figures),
        looks.has(at) && make(`button.space.${looks.get(at)}`, { type: "button", "data-at": at, "aria-label": label })));
    }
  }
  const grid = make(".slots", {}, slots);
  grid.style.setProperty("--columns", columns);
  return grid;
}

/** Cards side by side, with those that look alike as one. `draw` takes a card and its copies. */
export function drawSpread(cards, looks, draw) {
  const groups = new Map();
  for (const card of cards) {
    const key = likeness(card) + looks.get(card.at);
    groups.set(key, [...(groups.get(key) ?? []), card]);
  }
  return make(".spread", {}, [...groups.values()].map((alike) => draw(alike[0], alike.length)));
}

function drawFan(cards) {
  const fan = make(".fan", {}, cards);
  fan.style.setProperty("--cards", Math.max(1, cards.length));
  return fan;
}

/** How many of a pile's cards have each mark, as in `2 bowed`. */
function tally(zone) {
  const counts = new Map();
  for (const mark of zone.cards.flatMap((card) => card.marks)) counts.set(mark, (counts.get(mark) ?? 0) + 1);
  return [...counts].filter(([mark]) => !/\d/.test(mark)).map(([mark, count]) => make("small", {}, `${count} ${mark}`));
}

/** How a zone is laid out: as a `grid`, a `row`, in the `middle`, as a `market`, the near seat's `hand`, or a `pile`. */
export function formOf(zone, isNear, looks) {
  const { role } = zone;
  if (role === "shared" && lookInside(zone, looks)) return "market";
  return ["grid", "row", "middle", "market"].includes(role) || (role === "hand" && isNear) ? role : "pile";
}

/** The class of the most striking card that can be picked in a zone, if there is one. */
function lookInside({ cards }, looks) {
  return cards.map((card) => looks.get(card.at)).filter((look) => look?.startsWith("lit")).sort().at(-1);
}

/** The top few cards. A click on any of them opens the pile. */
function drawPile(zone, fresh) {
  const cards = zone.role === "deck" ? [zone.top].slice(0, zone.size) : zone.cards.slice(-SHOWN_OF_A_PILE[zone.role]);
  return drawFan(cards.map((card) => drawCard({ ...card, at: null }, fresh.has(card.at) && card.face ? "new" : "")));
}

/** `setting` has `looks` by handle, the `seats`, the zone's `seat`, and whether the zone is `near` or `facing`. */
export function drawZone(zone, setting, before) {
  const { looks } = setting;
  const form = formOf(zone, setting.near, looks);
  const fresh = arrivals(zone, before);
  const draw = (card, copies) => drawCard(card, `${looks.get(card.at) ?? ""}.${fresh.has(card.at) ? "new" : ""}`, copies);
  const body = {
    grid: () => drawGrid(zone, setting, draw),
    market: () => drawSpread(zone.cards, looks, draw),
    row: () => make(".spread", {}, zone.cards.map((card) => draw(card))),
    hand: () => drawFan(zone.cards.map((card) => draw(card))),
    middle: () => drawFan(zone.cards.map((card) => draw(card))),
    pile: () => drawPile(zone, fresh),
  }[form]();
  const look = looks.get(zone.at) ?? (form === "pile" ? lookInside(zone, looks) : "");
  const label = make(`button.label.${look ?? ""}`,
    { type: "button", "data-at": zone.at, title: zone.about || null },
    form === "middle" ? setting.seats[setting.seat].name : `${zone.name} `,
    !["grid", "middle"].includes(form) && make("b", {}, String(zone.size)), form === "pile" && tally(zone));
  const element = make(`.zone.as-${form}.seat-${setting.seat}.${zone.size ? "" : "empty"}`, { role: "group", "aria-label": zone.name }, body, label);
  return Object.assign(element, { zone, looks });
}
