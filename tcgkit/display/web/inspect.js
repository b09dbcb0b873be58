// Reading cards: one under the pointer or the focus, one that is tapped, or all of a pile.
import { drawCard, drawLarge } from "./cards.js";
import { button, byId, fill, make } from "./dom.js";

/** A dialog that Escape, its button or a click beside it closes. It is gone once it is closed. */
export function openSheet(title, ...contents) {
  const close = make("button.close", { type: "button", "aria-label": "Close", onclick: () => sheet.close() }, "✕");
  const body = make(".body", {}, make("h2", {}, title), ...contents, close);
  const sheet = make("dialog.sheet", { "aria-label": title }, body);
  sheet.addEventListener("click", (event) => event.target === sheet && sheet.close());
  sheet.onclose = () => sheet.remove();
  document.body.append(sheet);
  sheet.showModal();
  return sheet;
}

export function closeSheets() {
  for (const sheet of document.querySelectorAll("dialog.sheet")) sheet.close();
}

/** Buttons in a sheet, from pairs of a label and what it does. Each closes the sheets first. */
export function sheetButtons(choices) {
  const act = (action) => () => { closeSheets(); action(); };
  return make(".choices", {}, choices.map(([label, action], place) => button(label, act(action), place ? "" : "primary")));
}

export function openCard(card, choices = []) {
  openSheet("Card", drawLarge(card), sheetButtons(choices)).classList.add("one-card");
}

function openPile({ zone, looks }, onclick) {
  const isWorthShowing = (card) => card.face || looks.has(card.at);
  const cards = zone.cards.filter(isWorthShowing).reverse().map((card) => drawCard(card, looks.get(card.at)));
  const hidden = zone.size - cards.length;
  const isInOrder = cards.length > 1 && ["pile", "shared"].includes(zone.role);
  const summary = [zone.about, isInOrder && "From the top.", hidden > 0 && `${hidden} hidden.`, !zone.size && "Empty."];
  const sheet = openSheet(`${zone.name} (${zone.size})`,
    make("p", {}, summary.filter(Boolean).join(" ")), make(".spread", { onclick }, cards));
  sheet.querySelector(".lit")?.focus();
}

/** Answer a click that picks nothing: open the pile or the card that it was on. `onClick` is for a pile's cards. */
export function inspect(event, onClick = inspect) {
  const zone = event.target.closest(".zone");
  const card = event.target.closest(".card")?.card;
  if (event.target.closest(".label") || (card && zone?.matches(".as-pile"))) openPile(zone, onClick);
  else if (card) openCard(card);
}

/** Keep the card under the pointer, or the one with the focus, large in the element `zoom`. */
export function followCards() {
  let shown = null;
  const show = (event) => {
    const card = event.target.closest?.(".card")?.card;
    if (card?.face && card !== shown && event.pointerType !== "touch") fill(byId("zoom"), drawLarge((shown = card)));
  };
  addEventListener("pointerover", show);
  addEventListener("focusin", show);
}
