// The sheets behind the tools: help, a note, and handing play to a bot.
import { make } from "./dom.js";
import { openSheet, sheetButtons } from "./inspect.js";
import { preferences } from "./preferences.js";

const KEYS = [
  ["Arrows, Enter", "Go through what you can pick, and pick it"],
  ["Tab", "Go to any card or pile"],
  ["P, Shift+P", "Pass; keep passing"],
  ["O, L", "Every option as a list; all that has happened"],
  ["H, U, B, N, R", "Hint, undo, bot, note, rules"],
];

const terms = (pairs) => make("dl", {}, pairs.flatMap(([term, text]) => [make("dt", {}, term), make("dd", {}, text)]));
const section = (heading, pairs) => pairs.length > 0 && [make("h3", {}, heading), terms(pairs)];

export function openHelp({ frame: { game }, link }) {
  const paced = make("input", { type: "checkbox", checked: preferences.paced, onchange: () => (preferences.paced = paced.checked) });
  const sheet = openSheet(game.title,
    make("p", {}, game.about),
    make("p", {}, `You are ${game.seats[game.seat].name}. `,
      "What you can pick is lit in gold, or is a button under the board. Any other card or pile opens to be read. ",
      make("a", { href: `/seats/${link}/rules`, target: "_blank", rel: "noopener" }, "Read the whole rules.")),
    section("How it ends", game.endings),
    section("What you can do", game.actions),
    make(".keys", {}, section("Keys", KEYS)),
    make("p", {}, make("label", {}, paced, " Show the others' moves one at a time")),
    sheetButtons([["Play", () => {}]]));
  sheet.querySelector(".primary").focus({ preventScroll: true });
  sheet.scrollTop = 0;
}

export function openNote(seat) {
  const text = make("textarea", { rows: 4, maxlength: seat.frame.game.longest_note, "aria-label": "Note" });
  const save = make("button.primary", { type: "button" }, "Save the note");
  const sheet = openSheet("Mark this moment",
    make("p", {}, "Fun, dull, unclear or broken? The designer sees your note, and so does everyone in the replay."),
    text, make(".choices", {}, save));
  // The sheet stays open, with its text, while the note can't be sent.
  save.onclick = () => text.value.trim() && seat.send({ do: "note", text: text.value }) && sheet.close();
  text.addEventListener("keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && save.click());
}

export function openDelegation(seat) {
  const { turn, step } = seat.frame.moment;
  const stretches = [["step", `This step (${step})`], ["turn", turn ? "This turn" : "The set-up"], ["game", "The rest of the game"]];
  openSheet("Let a bot play for you",
    make("p", {}, "You can stop it at any time."),
    sheetButtons(stretches.map(([stretch, label]) => [label, () => seat.send({ do: "delegate", stretch })])));
}
