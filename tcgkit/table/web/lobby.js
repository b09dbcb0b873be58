// The lobby's page. It asks again every so often, and so shows saved rules and the games as they go.
import { Refusal, request } from "./api.js";
import { byId, fill, make } from "./dom.js";
import { drawGame } from "./games.js";
import { drawSetup, readSetup } from "./setup.js";

const EVERY = 1000;
/** The games that were started from this page. Without the host's key, the server lists no others. */
const started = [];
const drawn = {};
let edition = null;

function ifChanged(name, data, draw) {
  const text = JSON.stringify(data);
  if (drawn[name] !== text) draw(data);
  drawn[name] = text;
}

function drawProblems(groups) {
  fill(byId("problems"), groups.filter(({ lines }) => lines).map(({ heading, lines, mild }) =>
    make(`.problem.${mild ? "mild" : ""}`, {}, make("strong", {}, heading), lines.map((line) => make("code", {}, line)))));
}

function drawRules({ title, about, variants }) {
  document.title = `${title} · the lobby`;
  byId("title").textContent = title;
  byId("about").textContent = about;
  drawSetup(variants);
}

async function refresh() {
  try {
    const { rules, games, folder } = await request("/lobby");
    edition ??= rules.edition;
    ifChanged("rules", rules, drawRules);
    ifChanged("problems", [
      { heading: "These must be mended before the next game:", lines: rules.errors.length && rules.errors },
      { heading: "Warnings:", lines: rules.warnings.length && rules.warnings, mild: true },
      { heading: "The saved rules were read. The next game uses them.", lines: rules.edition !== edition && !rules.errors.length && [], mild: true },
    ], drawProblems);
    ifChanged("games", games ?? started, (all) => {
      byId("saved").hidden = !all.length;
      byId("folder").textContent = folder ? `Saved in ${folder}` : "Open the link that tcgkit serve printed to see every saved game.";
      fill(byId("games"), all.map(drawGame));
    });
  } catch (error) {
    const heading = error instanceof Refusal ? error.message : "The table isn't running. Start it again with tcgkit serve.";
    ifChanged("problems", [{ heading, lines: [] }], drawProblems);
  }
}

byId("setup").onsubmit = async (event) => {
  event.preventDefault();
  byId("start").disabled = true;
  byId("refusal").textContent = "";
  try {
    const game = await request("/games", readSetup());
    const links = game.seats.map((each) => each.link).filter(Boolean);
    started.unshift(game);
    if (links.length === 1) location.assign(`/play/${links[0]}`);
    await refresh();
    byId("games").querySelector("button")?.focus();
  } catch (error) {
    byId("refusal").textContent = error.message;
  }
  byId("start").disabled = false;
};
// A setting that is out of range must be in sight for the browser to point at it.
byId("setup").addEventListener("invalid", () => (document.querySelector("details").open = true), true);

for (;;) {
  if (!document.hidden) await refresh();
  await new Promise((resolve) => setTimeout(resolve, EVERY));
}
