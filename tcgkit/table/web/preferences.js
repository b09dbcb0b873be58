// What this browser remembers of its player.

const PACED = "tcgkit.paced";
const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)").matches;

export const preferences = {
  /** Whether the others' moves are shown one at a time. */
  get paced() {
    return JSON.parse(localStorage.getItem(PACED)) ?? !prefersStillness;
  },
  set paced(value) {
    localStorage.setItem(PACED, value);
  },
  /** Whether this is the first time that a game of this title is opened here. */
  isNewTo(title) {
    const key = `tcgkit.met.${title}`;
    const isNew = !localStorage.getItem(key);
    localStorage.setItem(key, true);
    return isNew;
  },
};
