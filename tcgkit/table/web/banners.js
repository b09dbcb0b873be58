// Above the question: trouble, the server's notices, a request to undo, and who is playing for you.
import { button, byId, fill, make } from "./dom.js";

const TOAST_TIME = 4000;
const AUTOPLAY = {
  passing: "Passing until there is something to answer.",
  step: "A bot is playing this step for you.",
  turn: "A bot is playing this turn for you.",
  game: "A bot is playing the rest of the game for you.",
};
let toastTimer;

const banner = (style, text, ...buttons) => make(`.banner.${style}`, {}, make("span", {}, text), ...buttons);

export function toast(text) {
  clearTimeout(toastTimer);
  fill(byId("toast"), text).hidden = false;
  toastTimer = setTimeout(() => (byId("toast").hidden = true), TOAST_TIME);
}

/** `seats` are all that share this screen. They answer a request to undo as one. */
function undoBanner(seats) {
  const { undo, game } = seats[0].frame;
  const undecided = seats.filter(({ frame }) => frame.undo?.waits_for.includes(frame.game.seat));
  const reply = (agrees) => () => (agrees ? undecided : seats.slice(0, 1)).forEach((x) => x.send({ do: "consent", agrees }));
  const asker = game.seats[undo.asker].name;
  if (undecided.length) {
    return banner("warning", `${asker} asks to take back their last move.`,
      button("Allow", reply(true), "primary"), button("Refuse", reply(false)));
  }
  const others = undo.waits_for.map((seat) => game.seats[seat].name).join(", ");
  return banner("", `${asker} asks to take back a move. Waiting for ${others} to allow it.`, button("Call it off", reply(false)));
}

export function drawBanners(root, seat, seats) {
  const { notices = [], undo, autoplay } = seat.frame;
  fill(root,
    seat.trouble && banner("warning", seat.trouble),
    notices.map((text) => banner("", text)),
    undo && undoBanner([seat, ...seats.filter((each) => each !== seat)]),
    autoplay && banner("", AUTOPLAY[autoplay], button("Stop", () => seat.send({ do: "resume" }))));
}
