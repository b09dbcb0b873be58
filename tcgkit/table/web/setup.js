// The form for a new game. What has been entered outlasts a change of the rules, as far as it still fits.
import { byId, fill, make } from "./dom.js";

const PLAYERS = [["", "Person"], ["learned", "Bot"], ["search", "Bot that looks ahead"], ["random", "Bot that plays at random"]];
const entered = new Map();
let variants = [];

const variant = () => variants.find(({ name }) => name === byId("variant").value) ?? variants[0];
const words = (name) => name.replaceAll("_", " ");

function setOptions(select, options, wanted) {
  fill(select, options.map(([value, label]) => make("option", { value }, label)));
  if (options.some(([value]) => value === wanted)) select.value = wanted;
  return select;
}

function menu(name, options, usual) {
  const wanted = options.some(([value]) => value === entered.get(name)) ? entered.get(name) : usual;
  return setOptions(make("select", { name }), options, wanted);
}

function drawSeat(seat, { decks, usual_decks }) {
  const player = menu(`bot-${seat}`, PLAYERS, seat ? "learned" : "");
  const name = make("input", { name: `name-${seat}`, maxlength: 24, placeholder: `Player ${seat + 1}`, value: entered.get(`name-${seat}`) });
  const deck = menu(`deck-${seat}`, decks.map((each) => [each, each === "none" ? "dealt by the rules" : each]), usual_decks[seat % usual_decks.length]);
  const named = make("label", { hidden: Boolean(player.value) }, "Name", name);
  player.onchange = () => (named.hidden = Boolean(player.value));
  return make(`fieldset.fields.seat-${seat}`, { "aria-label": `Seat ${seat + 1}` },
    make("label", {}, `Seat ${seat + 1}`, player), named, make("label", { hidden: decks.length < 2 }, "Deck", deck));
}

function drawSetting({ name, about, value, range, options }) {
  const key = `set-${name}`;
  const field = options
    ? menu(key, options.map((each) => [each, words(each)]), value)
    : make("input", { name: key, type: "number", required: true, min: range[0], max: range[1], value: entered.get(key) ?? value });
  return make("label.setting", {}, make("span", {}, words(name)), field, make("small", {}, about));
}

function drawFields() {
  const chosen = variant();
  const counts = chosen.counts.map((count) => [String(count), String(count)]);
  setOptions(byId("count"), counts, chosen.counts.includes(Number(entered.get("count"))) ? entered.get("count") : String(chosen.count));
  byId("count").parentNode.hidden = counts.length < 2;
  byId("variant-about").textContent = chosen === variants[0] ? "" : chosen.about;
  fill(byId("seats"), Array.from({ length: byId("count").value }, (_, seat) => drawSeat(seat, chosen)));
  fill(byId("settings"), chosen.settings.map(drawSetting));
}

export function drawSetup(latest) {
  variants = latest;
  byId("setup").hidden = !variants.length;
  if (!variants.length) return;
  setOptions(byId("variant"), variants.map(({ name }) => [name, name]), entered.get("variant"));
  byId("variant").parentNode.hidden = variants.length < 2;
  drawFields();
}

/** The form as a request for a game. */
export function readSetup() {
  const form = new FormData(byId("setup"));
  const { name, settings } = variant();
  const changed = settings.filter((each) => form.get(`set-${each.name}`) !== each.value);
  return {
    variant: name,
    settings: Object.fromEntries(changed.map((each) => [each.name, form.get(`set-${each.name}`)])),
    seed: byId("seed").value === "" ? null : Number(byId("seed").value),
    seats: Array.from({ length: byId("count").value }, (_, seat) => {
      const bot = form.get(`bot-${seat}`);
      return { bot, name: bot ? "" : form.get(`name-${seat}`), deck: form.get(`deck-${seat}`) };
    }),
  };
}

byId("setup").oninput = ({ target }) => {
  entered.set(target.name || target.id, target.value);
  if (target.id === "variant" || target.id === "count") drawFields();
};
