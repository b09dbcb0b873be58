// The table's page. Its address holds the link of one seat, or of several that share this screen.
import { drawBanners, toast } from "./banners.js";
import { Felt } from "./board.js";
import { openDelegation, openHelp, openNote } from "./dialogs.js";
import { button, byId, fill, make } from "./dom.js";
import { drawHistory, openHistory } from "./history.js";
import { closeSheets, followCards, openSheet, sheetButtons } from "./inspect.js";
import { keepingFocus, listenToKeys } from "./keys.js";
import { clickBoard, looksOf, openOptions, pointOut } from "./picking.js";
import { preferences } from "./preferences.js";
import { drawPrompt } from "./prompt.js";
import { Seat } from "./seat.js";
import { drawSteps } from "./steps.js";

const listener = { onChange, onNews: toast, isShown: (seat) => seat === shown };
const seats = location.pathname.split("/").at(-1).split("+").map((link) => new Seat(link, listener));
const nameOf = ({ frame: { game } }) => game.seats[game.seat].name;
/** The seat whose cards are on the screen. Behind the curtain there is none. */
let shown = null;
let felt = null;
let hasOpened = false;
let isDue = false;
let lastQuestion = null;

function show(seat) {
  const { game } = seat.frame;
  shown = seat;
  felt = new Felt(byId("felt"), game.seats, game.seat);
  byId("title").textContent = game.title;
  byId("rules").href = `/seats/${seat.link}/rules`;
  onChange();
  if (preferences.isNewTo(game.title)) openHelp(seat);
}

/** Clear the screen of one player's cards, until the next says that they have it. */
function drawCurtain(seat) {
  shown = null;
  closeSheets();
  for (const id of ["felt", "zoom", "log", "recent", "prompt", "banners"]) fill(byId(id));
  const curtain = openSheet(`Pass the screen to ${nameOf(seat)}`,
    make("p", {}, "Everyone else, look away."), sheetButtons([[`I am ${nameOf(seat)}`, () => show(seat)]]));
  curtain.classList.add("curtain");
  // Escape would leave an empty table.
  curtain.addEventListener("close", () => shown || drawCurtain(seat));
}

function onward() {
  if (seats.every((seat) => seat.frame.next)) {
    return make("a.button.primary", { href: `/play/${seats.map((seat) => seat.frame.next).join("+")}` }, "Join the next game");
  }
  const asked = !shown.frame.question && !shown.isCatchingUp && seats.find((seat) => seat.question);
  return asked && button(`Pass the screen to ${nameOf(asked)}`, () => drawCurtain(asked), "primary");
}

function draw() {
  const { game, board, moment, can_undo, result } = shown.frame;
  const { question } = shown;
  drawSteps(byId("steps"), game, moment);
  drawBanners(byId("banners"), shown, seats);
  drawPrompt(byId("prompt"), shown, onward());
  drawHistory(shown);
  felt.draw(board, moment.turn && !result ? moment.active : null, looksOf(shown));
  byId("hint").disabled = !question;
  byId("undo").disabled = !can_undo;
  byId("delegate").disabled = Boolean(result);
  if (question && question.id !== lastQuestion) pointOut(byId("felt"), question);
  lastQuestion = question?.id;
}

/** Those who share a screen with the one who asks to undo have agreed in person. */
function agreeAtOnce(seat) {
  const { undo, game } = seat.frame;
  if (!undo?.waits_for.includes(game.seat) || !seats.some((each) => each.frame.game?.seat === undo.asker)) return;
  undo.waits_for = undo.waits_for.filter((each) => each !== game.seat);
  seat.send({ do: "consent", agrees: true });
}

function onChange(seat) {
  if (seat) agreeAtOnce(seat);
  if (!hasOpened && seats.every((each) => each.frame.board)) {
    hasOpened = true;
    if (seats.length === 1) show(seats[0]);
    else drawCurtain(seats.find((each) => each.question) ?? seats[0]);
  }
  if (!hasOpened && seat) drawBanners(byId("banners"), seat, seats);
  if (!shown) return;
  document.title = `${shown.question ? "● Your move · " : ""}${shown.frame.game.title}`;
  if (isDue) return;
  isDue = true;
  requestAnimationFrame(() => {
    isDue = false;
    if (shown) keepingFocus(draw);
  });
}

const tools = {
  felt: clickBoard,
  hint: (seat) => seat.question && seat.send({ do: "hint", question: seat.question.id }),
  undo: (seat) => seat.send({ do: "undo", after: seat.frame.can_undo }),
  delegate: openDelegation,
  note: openNote,
  help: openHelp,
  recent: openHistory,
};
for (const [id, use] of Object.entries(tools)) byId(id).onclick = (event) => shown && use(shown, event);
listenToKeys(() => shown && openOptions(shown));
followCards();
