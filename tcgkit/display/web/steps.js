// Whose turn it is, and the steps of a turn with the present one marked.
import { fill, make } from "./dom.js";

/** `game` has the `seats`, and the steps of the `setup` and of a `turn`. */
export function drawSteps(root, game, { turn, active, step }) {
  const steps = (turn ? game.turn : game.setup).map(({ name, about }) =>
    make("li", { "aria-current": name === step && "step", title: about || null }, name));
  const heading = turn ? `Turn ${turn} · ${game.seats[active].name}` : "Set-up";
  fill(root, make(`strong.seat-${turn ? active : null}`, {}, heading), make("ol", {}, steps));
}
