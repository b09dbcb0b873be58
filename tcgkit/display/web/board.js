// A scene on the felt: the other seats, what is shared with the stack, and the near seat.
// The table and replay pages both draw with this. Only the zones that have changed are made anew.
import { drawCard } from "./cards.js";
import { fill, make } from "./dom.js";
import { drawZone, formOf } from "./zones.js";

// The height of a card in play, in pixels.
const TALLEST = 150;
const SHORTEST = 66;

export class Felt {
  #zones = new Map();
  #panels = new Map();
  #values = new Map();
  #scene = null;
  #hand = [];
  #played = new Map();
  #height = TALLEST;
  #room = 0;

  /** `seats` has each seat's `name` and `detail`. `near` sits at the bottom. */
  constructor(root, seats, near) {
    Object.assign(this, { root, seats, near });
    this.far = make(`.far.${seats.length > 2 ? "crowd" : ""}`);
    this.stack = make("ol.stack", { "aria-label": "Waiting to resolve, next first" });
    this.trick = make(".trick");
    this.middle = make(".middle");
    fill(root);
    onresize = () => this.#fit(true);
  }

  /** `looks` gives classes to handles: what is `lit`, `picked` or `hinted`. `active` has the turn. */
  draw(scene, active, looks = new Map()) {
    if (scene !== this.#scene) for (const each of this.root.querySelectorAll(".new")) each.classList.remove("new");
    const panel = (seat) => {
      const data = scene.panels.find((each) => each.seat === seat);
      return data && this.#panel(data, looks, seat === active, scene !== this.#scene);
    };
    const others = this.seats.map((_, place) => (this.near + place) % this.seats.length).slice(1);
    fill(this.far, others.map(panel));
    fill(this.stack, scene.stack.map((link) => this.#link(link)));
    const own = panel(this.near);
    fill(this.trick, [...others, this.near].flatMap((seat) => this.#played.get(seat)));
    fill(this.middle, panel(null), this.trick.firstChild && this.trick, scene.stack.length > 0 && this.stack);
    const known = scene.known.map((text) => make("p.known", {}, text));
    fill(this.root, others.length > 0 && this.far, known, this.middle, own, this.#hand);
    this.#fit(!this.#scene);
    this.#scene = scene;
  }

  /** Shrink the cards until the board fits. They grow only with the window, so that nothing jumps about. */
  #fit(isAfresh) {
    const { root } = this;
    if (isAfresh) [this.#height, this.#room] = [TALLEST, 0];
    for (;;) {
      root.style.setProperty("--h", `${this.#height}px`);
      this.#room = Math.max(this.#room, root.clientHeight);
      if (root.scrollHeight <= this.#room + 1 || this.#height === SHORTEST) return;
      this.#height = Math.max(SHORTEST, Math.floor((this.#height * this.#room) / root.scrollHeight) - 2);
    }
  }

  #link({ seat, face, text }) {
    return make(`li.seat-${seat}`, {}, face !== null && drawCard({ face }),
      make("span", {}, make("b", {}, this.seats[seat]?.name), text));
  }

  #zone(zone, setting) {
    const looks = [...setting.looks].filter(([at]) => at === zone.at || at.startsWith(`${zone.at}/`));
    const key = JSON.stringify([zone, looks]);
    const last = this.#zones.get(zone.at);
    if (last?.key !== key) this.#zones.set(zone.at, { key, element: drawZone(zone, setting, last?.element.zone) });
    return this.#zones.get(zone.at).element;
  }

  #plate({ seat, values, out }, looks, hasMoved) {
    const before = this.#values.get(seat) ?? { now: values, earlier: values };
    const earlier = hasMoved ? before.now : before.earlier;
    this.#values.set(seat, { now: values, earlier });
    const chips = values.map(([name, text]) => {
      const isOld = earlier.some((each) => each[0] === name && each[1] === text);
      return make(`span.value.${isOld ? "" : "new"}`, {}, `${name} `, make("b", {}, text));
    });
    if (seat === null) return chips;
    const { name, detail } = this.seats[seat];
    const look = looks.get(String(seat));
    const tag = make(`${look ? "button" : "div"}.name.${look ?? ""}`, { "data-at": seat },
      make("strong", {}, name), make("small", {}, [detail, out && "out"].filter(Boolean).join(" · ")));
    return [tag, ...chips];
  }

  #panel(data, looks, isActive, hasMoved) {
    const { seat } = data;
    const near = seat === this.near;
    const setting = { looks, seats: this.seats, seat, near, facing: seat !== null && !near };
    if (!this.#panels.has(seat)) {
      const parts = { plate: make(".plate"), play: make(".play"), piles: make(".piles") };
      const side = seat === null ? "shared" : near ? "near" : "facing";
      const label = this.seats[seat]?.name ?? "Shared";
      this.#panels.set(seat, { ...parts, whole: make(`section.panel.${side}.seat-${seat}`, { "aria-label": label }) });
    }
    const { whole, plate, play, piles } = this.#panels.get(seat);
    const laidOut = (...forms) =>
      data.zones.filter((zone) => forms.includes(formOf(zone, near, looks))).map((zone) => this.#zone(zone, setting));
    whole.classList.toggle("active", isActive);
    whole.classList.toggle("out", data.out);
    fill(plate, this.#plate(data, looks, hasMoved));
    fill(play, laidOut("grid"), laidOut("row", "market"));
    fill(piles, laidOut("pile"));
    if (near) this.#hand = laidOut("hand");
    this.#played.set(seat, laidOut("middle"));
    return fill(whole, plate, play, piles);
  }
}
