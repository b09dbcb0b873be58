// Playing by keyboard. Each key presses something that is on the page.
import { byId } from "./dom.js";

const PRESSES = { h: "#hint", u: "#undo", b: "#delegate", n: "#note", r: "#rules", l: "#recent", "?": "#help", p: ".pass", P: ".pass-on" };
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

function moveFocus(targets, by) {
  const place = targets.indexOf(document.activeElement);
  targets.at(place < 0 ? Math.min(by, 0) : (place + by) % targets.length)?.focus();
}

export function listenToKeys(openOptions) {
  addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || event.target.matches("textarea, .log")) return;
    const sheet = [...document.querySelectorAll("dialog[open]")].at(-1);
    if (event.key in ARROWS) {
      const targets = sheet ? sheet.querySelectorAll(".choices button, .card") : document.querySelectorAll("#felt .lit, .tray > *");
      moveFocus([...targets], ARROWS[event.key]);
    } else if (sheet || event.repeat) return;
    else if (event.key === "o") openOptions();
    else if (event.key in PRESSES) document.querySelector(PRESSES[event.key])?.click();
    else return;
    event.preventDefault();
  });
}

/** Redraw, and if that takes away what had the focus, leave it on the question. */
export function keepingFocus(redraw) {
  const focused = document.activeElement;
  redraw();
  if (!focused.isConnected) byId("prompt").focus({ preventScroll: true });
}
