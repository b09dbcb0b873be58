// What one seat has been sent. The others' moves are let through one at a time, so that they can be followed.
import { learnFaces } from "./cards.js";
import { connect } from "./connection.js";
import { preferences } from "./preferences.js";

const DWELL = 700;
const DWELL_ON_OWN_MOVE = 300;
const LONGEST_WAIT = 6000;

export class Seat {
  /** The server's messages so far, laid over one another. */
  frame = {};
  lines = [];
  /** How many of the lines there were at this seat's last move. */
  seen = 0;
  trouble = null;
  /** The question that has been answered here, until the server says what came of it. */
  answered = null;
  #queue = [];
  #timer = null;
  #hasJustMoved = false;

  constructor(link, { onChange, onNews, isShown }) {
    Object.assign(this, { link, onChange, onNews, isShown });
    this.send = connect(link, (message) => this.#receive(message), (trouble) => {
      this.trouble = trouble;
      onChange(this);
    });
  }

  get question() {
    const { question } = this.frame;
    return question && question.id !== this.answered && !this.#queue.length && !this.trouble ? question : null;
  }

  get isCatchingUp() {
    return this.#queue.length > 0;
  }

  /** Answer the question at hand with `choose` or `pass_on`. */
  answer(request) {
    const { question } = this;
    if (!question || !this.send({ ...request, question: question.id })) return;
    this.answered = question.id;
    this.seen = this.lines.length;
    this.#hasJustMoved = true;
    this.onChange(this);
  }

  /** Go straight to the present. */
  skip() {
    clearTimeout(this.#timer);
    this.#timer = null;
    while (this.#queue.length) this.#take(this.#queue.shift());
    this.onChange(this);
  }

  #receive(message) {
    if (message.faces) learnFaces(message.faces);
    if (message.refused || message.game) this.answered = null;
    if (message.refused || message.done) {
      this.onNews(message.refused ?? message.done);
      return this.onChange(this);
    }
    this.#queue.push(message);
    if (message.game || !preferences.paced || !this.isShown(this) || document.hidden) this.skip();
    else if (!this.#timer) this.#playOn();
  }

  #playOn() {
    this.#timer = null;
    while (this.#queue.length && !this.#timer) {
      const message = this.#queue.shift();
      this.#take(message);
      if (message.board && !this.frame.question) {
        const dwell = this.#hasJustMoved ? DWELL_ON_OWN_MOVE : Math.min(DWELL, LONGEST_WAIT / (1 + this.#queue.length));
        this.#timer = setTimeout(() => this.#playOn(), dwell);
        this.#hasJustMoved = false;
      }
    }
    this.onChange(this);
  }

  #take({ faces, log, ...changes }) {
    Object.assign(this.frame, changes);
    if (!log) return;
    this.lines = [...this.lines.slice(0, log.from), ...log.lines];
    this.seen = log.from ? Math.min(this.seen, log.from) : this.lines.findLastIndex(([type]) => type === "turn");
  }
}
