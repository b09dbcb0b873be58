// The games so far, each with its players' links and notes.
import { request } from "./api.js";
import { button, make } from "./dom.js";
import { openSheet } from "./inspect.js";

const open = (label, href, style = "") => make(`a.button.${style}`, { href, target: "_blank", rel: "noopener" }, label);

async function invite({ name, link }) {
  const { address, code, local } = await request(`/seats/${link}/invitation`);
  const field = make("input", { readonly: true, value: address, "aria-label": "The link" });
  const copy = button("Copy the link", () => {
    field.select();
    // The newer way to the clipboard is only there on loopback or with HTTPS.
    document.execCommand("copy");
    copy.textContent = "Copied";
  }, "primary");
  const reach = local
    ? make("p", {}, "It works on this computer only. For other devices, serve with --host 0.0.0.0.")
    : make("img", { src: code, alt: "The link as a QR code" });
  openSheet(`${name}'s link`, make(".invitation", {},
    make("p", {}, `Whoever has it sees ${name}'s cards and plays for them.`), reach, field, make(".choices", {}, copy)));
}

function drawLinks(game) {
  const people = game.seats.filter((each) => each.link);
  const rows = game.seats.map((each, seat) => each.link && make(`.links.seat-${seat}`, {},
    make("span", {}, each.name), button("Invite", () => invite(each)), open("Take this seat", `/play/${each.link}`)));
  const together = `/play/${people.map((each) => each.link).join("+")}`;
  return [...rows, people.length > 1 && make(".links", {}, open("Everyone on this screen", together))];
}

export function drawGame(game) {
  const players = game.seats.map(({ name, deck }) => (deck === "none" ? name : `${name} (${deck})`)).join(", ");
  const started = game.started && new Date(game.started).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const link = game.seats.find((each) => each.link)?.link;
  return make("article.saved-game", {},
    make("h3", {}, `Game ${game.number}${players && ": "}${players}`),
    make("p", {}, [game.status, game.rules, started].filter(Boolean).join(" · ")),
    game.notes.map(({ by, moment, text }) => make("p", {}, `${by}, ${moment}:`, make("q", {}, text))),
    game.over ? link && make(".links", {}, open("Replay", `/seats/${link}/replay`)) : drawLinks(game));
}
