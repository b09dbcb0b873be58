// Under the board: the question with the options that have no place on it, or what is being waited for.
import { drawCard, drawPattern } from "./cards.js";
import { button, fill, make } from "./dom.js";
import { openCard } from "./inspect.js";
import { buriedCards, choose, clickBoard, hinted, looksOf, pick } from "./picking.js";

const ask = (heading, ...lines) =>
  make(".ask", { "aria-live": "polite" }, make("h2", {}, heading), lines.filter(Boolean).map((line) => make("p", {}, line)));
const tray = (...buttons) => make(".tray", {}, ...buttons);

function drawOption(seat, option) {
  const look = `option.${option === hinted(seat) ? "hinted" : ""}`;
  if (option.face !== null) {
    const card = { face: option.face };
    return Object.assign(drawCard(card, `lit.${look}`), { onclick: (event) => pick(seat, [option], card, event), title: option.label });
  }
  const pattern = option.pattern.length > 0 && drawPattern(option.pattern);
  const attributes = { type: "button", onclick: () => choose(seat, option), title: option.about || null };
  return make(`button.${look}.${option.passes ? "pass" : ""}`, attributes, pattern, option.label);
}

function hintText(seat) {
  const option = hinted(seat);
  const chance = seat.frame.hint?.chance;
  return option && `A bot would pick: ${option.label}.${chance === null ? "" : ` It puts your chance at ${chance}%.`}`;
}

/** What a click on the board would do, for someone who has yet to learn the game. */
function guidance(options) {
  const placed = options.filter((option) => option.at.length);
  const actions = [...new Map(placed.filter((option) => option.action).map((option) => [option.action, option.about]))];
  if (!actions.length) return placed.length > 0 && "Pick something that is lit.";
  const names = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(actions.map(([action]) => action));
  return actions.length === 1 && actions[0][1] ? `Pick a lit card. ${actions[0][1]}` : `Pick a lit card to ${names}.`;
}

function drawQuestion(seat) {
  const { text, about, card, options, passable, secret } = seat.question;
  const unplaced = options.filter((option) => !option.at.length);
  const passOn = make("button.pass-on", {
    type: "button",
    title: "Pass until there is something to answer, or your next turn comes (Shift+P)",
    onclick: () => seat.answer({ do: "pass_on" }),
  }, "Keep passing");
  const looks = looksOf(seat);
  const onclick = (event) => clickBoard(seat, event);
  const buried = buriedCards(seat).map((each) => Object.assign(drawCard(each, looks.get(each.at)), { onclick }));
  const buttons = (passes) => unplaced.filter((option) => option.passes === passes).map((option) => drawOption(seat, option));
  return [
    card !== null && Object.assign(drawCard({ face: card }), { onclick: () => openCard({ face: card }) }),
    ask(text, hintText(seat) || (secret ? "Everyone chooses now, in secret." : about || guidance(options))),
    tray(buried, buttons(false), buttons(true), passable && passOn),
  ];
}

function drawResult(seat) {
  const { result, next } = seat.frame;
  return [
    ask(result.verdict, result.text),
    tray(
      !next && button("Play again", () => seat.send({ do: "again" }), "primary"),
      make("a.button", { href: `/seats/${seat.link}/replay`, target: "_blank", rel: "noopener" }, "Replay"),
    ),
  ];
}

function drawWaiting(seat) {
  const { waiting, sealed, game } = seat.frame;
  if (seat.isCatchingUp) return [ask("Play goes on…"), tray(button("Skip ahead", () => seat.skip()))];
  const whom = game.seats[waiting]?.name ?? (sealed.length ? "the others" : null);
  return [ask(whom ? `Waiting for ${whom}…` : "Play goes on…", sealed.length > 0 && `You chose: ${sealed.join("; ")}.`)];
}

/** `onward` is a button that the screen adds: to another seat, or to the next game. */
export function drawPrompt(root, seat, onward) {
  const parts = seat.question ? drawQuestion(seat) : seat.frame.result ? drawResult(seat) : drawWaiting(seat);
  if (seat.question) root.dataset.question = seat.question.id;
  else delete root.dataset.question;
  fill(root, parts, onward && tray(onward));
}
