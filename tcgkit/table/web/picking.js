// Picking on the board: what is lit, and what a click there means.
import { faceOf } from "./cards.js";
import { closeSheets, inspect, openCard, openSheet, sheetButtons } from "./inspect.js";
import { formOf } from "./zones.js";

export function choose(seat, option) {
  closeSheets();
  seat.answer({ do: "choose", option: option.index });
}

/** The option that the seat has been advised to take, if any. */
export function hinted({ question, frame: { hint } }) {
  return question && hint?.question === question.id ? question.options[hint.option] : undefined;
}

/** The class for each handle that takes part in the question. */
export function looksOf(seat) {
  const looks = new Map();
  for (const at of seat.question?.picked ?? []) looks.set(at, "picked");
  for (const at of seat.question?.options.flatMap((option) => option.at) ?? []) looks.set(at, "lit");
  for (const at of hinted(seat)?.at ?? []) looks.set(at, "lit.hinted");
  return looks;
}

/** Say on each lit thing what it does, and bring the near side into sight, or else something that is lit. */
export function pointOut(root, { options }) {
  const lit = [...root.querySelectorAll(".lit")];
  for (const each of lit) each.title = options.filter(({ at }) => at.includes(each.dataset.at)).map(({ label }) => label).join("\n");
  root.scrollTop = root.scrollHeight;
  lit.at(-1)?.scrollIntoView({ block: "nearest" });
}

/** The cards on offer, if they all lie in piles, where they could easily be missed. */
export function buriedCards(seat) {
  const { board, game } = seat.frame;
  const handles = seat.question.options.flatMap((option) => option.at);
  const looks = looksOf(seat);
  const piles = board.panels.flatMap(({ seat, zones }) => zones.filter((zone) => formOf(zone, seat === game.seat, looks) === "pile"));
  const cards = piles.flatMap((zone) => zone.cards).filter((card) => handles.includes(card.at));
  return cards.length === new Set(handles).size ? cards : [];
}

/** A finger can't hover to read a card, so its first tap on one with text opens it. */
export function pick(seat, options, card, event) {
  const wantsToRead = card && event.pointerType === "touch" && faceOf(card.face).wordy;
  if (options.length === 1 && !wantsToRead) return choose(seat, options[0]);
  const choices = options.map((option) => [option.label, () => choose(seat, option)]);
  if (card) openCard(card, choices);
  else openSheet(seat.question.text, sheetButtons(choices));
}

export function clickBoard(seat, event) {
  // What is on the screen may be past, so such a click picks nothing.
  if (seat.isCatchingUp) {
    seat.skip();
    return inspect(event);
  }
  const at = event.target.closest("[data-at]")?.dataset.at;
  const options = seat.question?.options.filter((option) => option.at.includes(at)) ?? [];
  if (options.length) pick(seat, options, event.target.closest(".card")?.card, event);
  else inspect(event, (inner) => clickBoard(seat, inner));
}

/** Every option in words, for those who would rather read than look. */
export function openOptions(seat) {
  const { question } = seat;
  if (question) openSheet(question.text, sheetButtons(question.options.map((x) => [x.label, () => choose(seat, x)])));
}
