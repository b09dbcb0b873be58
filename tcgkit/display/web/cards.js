// One card. Its face is an SVG that tcgkit drew, and what play has done to it lies on top.
import { make } from "./dom.js";

const faces = new Map();
const BACK = "";

/** Take in faces by their keys. The back has the empty key. */
export function learnFaces(more) {
  for (const [key, face] of Object.entries(more)) faces.set(key, { ...face, parsed: {} });
}

export const faceOf = (key) => faces.get(key);

/** A face's picture, `small` or `full`. This is the only markup that comes from the server. */
export function picture(key, size) {
  const face = faces.get(key);
  face.parsed[size] ??= Object.assign(document.createElement("template"), { innerHTML: face[size] }).content;
  return face.parsed[size].cloneNode(true);
}

/** A pattern of cells, from rows of `x` and `.`. */
export function drawPattern(rows) {
  const cells = [...rows.join("")].map((cell) => make(cell === "." ? "i" : "i.on"));
  const pattern = make("span.pattern", { "aria-hidden": "true" }, cells);
  pattern.style.setProperty("--columns", rows[0].length);
  return pattern;
}

/** A card of a scene. `look` is a class such as `lit`, and `copies` how many the card stands for. */
export function drawCard(card, look = "", copies = 1) {
  const marks = card.marks ?? [];
  const label = [faces.get(card.face).name, copies > 1 && `${copies} copies`, ...marks].filter(Boolean).join(", ");
  const element = make(
    `button.card.${look}.${card.sideways ? "sideways" : ""}.${card.face === BACK ? "back" : ""}`,
    { type: "button", "data-at": card.at, "aria-label": label },
    picture(card.face, "small"),
    marks.length > 0 && make(`span.marks.${faces.get(card.face).numbered ? "" : "low"}`, {}, marks.map((mark) => make("span", {}, mark))),
    copies > 1 && make("span.copies", {}, `×${copies}`),
  );
  return Object.assign(element, { card });
}

/** A card at the size for reading, with its marks beneath. */
export function drawLarge(card) {
  const whole = make(".large", { role: "img", "aria-label": faces.get(card.face).text }, picture(card.face, "full"));
  return make(".reading", {}, whole, make("p.marks", {}, (card.marks ?? []).map((mark) => make("span", {}, mark))));
}
