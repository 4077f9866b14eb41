// What a lecturer does during a class, and what the bar and the class's screen then show.

import { playerOnPage } from "../../lectures/web/player.js";
import { post } from "../../live/web/api.js";
import { packPoints } from "../../live/web/bytes.js";
import { within } from "../../live/web/dom.js";
import { Refusal } from "../../live/web/requests.js";
import { mounted } from "../../live/web/view.js";
import { recall, remember } from "../../workspace/web/tab-memory.js";
import { dueOnSlide, isOnItsStep, nameOf, shareSlide, stepOnShow } from "./lecture.js";
import { LedClass } from "./led-class.js";
import { offersOf } from "./offers.js";
import { pagesOf, roundScreen, solutionScreen } from "./reveal.js";
import { RoomBoard } from "./room-board.js";
import { activities, invitation } from "./screens.js";
import { Steps } from "./steps.js";

/** @import { Bar } from "./bar.js" */
/** @import { Overlay } from "./overlay.js" */
/** @import { ClassRecord } from "./types.js" */
/** @typedef {"" | "invitation" | "activities" | "round" | "solution"} Shown what covers the page */

const REST_MS = 250; // on a slide, before its question opens
const AWAITING_POINTS = "data-awaiting-points"; // for class-projector.css
/** @type {Record<string, number>} */
const TURNS = { PageDown: 1, ArrowRight: 1, " ": 1, PageUp: -1, ArrowLeft: -1 };

/** The points of a board on show, if they have classes. */
const pointsOnShow = () =>
  mounted()
    .filter((view) => view.hasBoard)
    .map(({ link }) => link.drawing.points)
    .find(({ labels, classes }) => labels.length && classes[0] !== "");

export class Desk {
  /** @type {Shown} */
  shown = recall("class") ?? "";
  /** @type {RoomBoard | undefined} */
  roomBoard;
  /** Of the results. */
  #page = 0;
  #steps = new Steps(() => this.update());
  #resting = 0;
  #listening = new AbortController();
  #bar;
  #overlay;
  #onEnd;

  /** @param {ClassRecord} record @param {Bar} bar @param {Overlay} overlay @param {() => void} onEnd */
  constructor(record, bar, overlay, onEnd) {
    this.#bar = bar;
    this.#overlay = overlay;
    this.#onEnd = onEnd;
    const onRefusal = (/** @type {string} */ why) => (this.#steps.problem = why);
    this.led = new LedClass(record, () => this.update(), onRefusal);
    const { signal } = this.#listening;
    overlay.element.addEventListener("keydown", (event) => this.#press(event), { signal });
    for (const name of ["pointerdown", "keydown"])
      window.addEventListener(name, (event) => this.roomBoard?.pick(event), { signal, capture: true });
    for (const name of ["click", "keyup"]) window.addEventListener(name, () => this.roomBoard?.update(), { signal });
    // A clicker's next key must not press again the button that the mouse pressed last.
    const refocus = (/** @type {MouseEvent} */ event) => event.detail && within(event, "button") && this.#refocus();
    bar.element.addEventListener("click", refocus, { signal });
  }

  leave() {
    this.#listening.abort();
    clearTimeout(this.#resting);
    remember("class", "");
    document.documentElement.removeAttribute(AWAITING_POINTS);
    this.led.leave();
  }

  // What is on show

  /** @param {Shown} shown @param {number} [page] */
  show(shown, page = 0) {
    [this.shown, this.#page, this.#steps.problem] = [shown, page, ""];
    remember("class", shown);
    this.update();
    this.#refocus();
  }

  #refocus() {
    if (this.shown) this.#overlay.element.focus();
    else playerOnPage()?.focus();
  }

  update() {
    if (this.#listening.signal.aborted) return;
    const { led } = this;
    const { round } = led;
    shareSlide(led);
    if (round !== this.roomBoard?.round) this.roomBoard = round?.drawing ? new RoomBoard(led, round) : undefined;
    this.roomBoard?.update();
    document.documentElement.toggleAttribute(AWAITING_POINTS, Boolean(this.roomBoard?.isAwaitingPoints));
    this.#resting ||= this.#due ? window.setTimeout(() => this.#followSlide(), REST_MS) : 0;
    this.#paintOverlay();
    const { problem, isSlow } = this.#steps;
    const remark = led.trouble || (isSlow ? "One moment…" : (this.roomBoard?.remark ?? ""));
    this.#bar.paint(led.record, { answered: led.answered, remark, problem, offers: offersOf(this) });
  }

  #paintOverlay() {
    const { record, round, screen, outcome, trouble } = this.led;
    const { shown } = this;
    if (shown === "invitation") this.#overlay.show(shown, () => invitation(record));
    else if (shown === "activities") this.#overlay.show(shown, () => this.#activities());
    else if (shown && round && screen) {
      const name = JSON.stringify([shown, round.id, this.#page, outcome?.counted ?? outcome?.lines]);
      const paging = { page: this.#page, turnTo: (/** @type {number} */ page) => this.show("round", page) };
      const content = shown === "solution" && outcome ? solutionScreen : roundScreen;
      this.#overlay.show(name, () => content(screen, outcome, paging));
    } else if (shown && !round && !this.#steps.isBusy) this.show("");
    else if (!shown || trouble) this.#overlay.hide();
  }

  #activities() {
    const question = document.querySelector(".iaa-slide blockquote")?.textContent?.trim() ?? "";
    const kind = new URLSearchParams(location.search).get("kind") ?? "";
    return activities(this, { hasBoard: Boolean(pointsOnShow()), question, kind });
  }

  // A clicker

  /** On the class's screen. @param {KeyboardEvent} event */
  #press(event) {
    const turn = TURNS[event.key];
    if (!turn || within(event, `input, textarea, select${event.key === " " ? ", button" : ""}`)) return;
    event.preventDefault();
    const [isRound, page] = [this.shown === "round", this.#page + turn];
    if (turn > 0 && isRound && this.#revealsFirst()) return;
    if (isRound && pagesOf(this.led.outcome)[page]) return this.show("round", page);
    this.show("");
    if (turn > 0 && isRound && isOnItsStep(this.led)) playerOnPage()?.actions.forward();
  }

  /** Whether the player's forward key is used here, and so does not turn the page. */
  takesForward() {
    return isOnItsStep(this.led) && this.#revealsFirst();
  }

  /** A vote is revealed before the lecture goes on. While the server is away, a second press goes on all the same. */
  #revealsFirst() {
    const { round, hasAnswers, trouble } = this.led;
    if (this.#steps.has("reveal")) return !trouble;
    const isVoting = round?.stage === "open" && hasAnswers;
    if (isVoting) this.reveal();
    return isVoting;
  }

  // The slides

  /** Results that are on show are not replaced by the question of the slide behind them. */
  get #due() {
    const isFree = !this.#steps.isBusy && !this.led.trouble && !["round", "solution"].includes(this.shown);
    return isFree ? dueOnSlide(this.led) : undefined;
  }

  #followSlide() {
    this.#resting = 0;
    const due = this.#due;
    if (due === "ask") this.askSlide();
    else if (due) this.#steps.add("finish", () => this.#finish(false));
  }

  askSlide() {
    this.#steps.add("slide", async () => {
      const step = stepOnShow();
      if (!step?.asks) return;
      const { place, edition } = step;
      try {
        const { setting } = await post("lecturer", { type: "slide", edition, slide: place.slide, step: place.step });
        await this.#begin({ setting, place });
      } catch (error) {
        if (!(error instanceof Refusal && error.status === 422)) return; // it is asked again when the server is back
        this.led.record.asked.push(nameOf(place));
        throw error;
      }
    });
  }

  // The rounds

  /** @param {Parameters<LedClass["begin"]>[0]} about @param {Shown} [shown] */
  async #begin({ setting, drawing = "", place }, shown) {
    await this.#finish(!place);
    this.led.begin({ setting, drawing, place });
    if (shown !== undefined) this.show(shown);
  }

  /** @param {object} request one of pages/classroom/lecturer.py */
  ask(request) {
    this.#steps.add("ask", async () => this.#begin(await post("lecturer", request), "round"));
  }

  /** @param {boolean} fromBoard */
  startPoints(fromBoard) {
    const points = fromBoard ? pointsOnShow() : undefined;
    const request = { type: "board", points: points && packPoints(points) };
    this.#steps.add("points", async () => this.#begin(await post("lecturer", request), ""));
  }

  startContest() {
    const seed = [...crypto.getRandomValues(new Uint32Array(4))];
    this.#steps.add("contest", () => this.#begin({ setting: { type: "contest", seed } }, "round"));
  }

  reveal() {
    this.#steps.add("reveal", async () => {
      await this.led.endVote({ stage: "revealed" });
      this.show("round");
    });
  }

  voteAgain() {
    this.#steps.add("again", async () => {
      await this.led.endVote({ stage: "open", vote: 1 });
      this.show(this.led.round?.place ? "" : "round");
    });
  }

  finish() {
    this.#steps.add("finish", () => this.#finish(true));
  }

  /** @param {boolean} forGood whether a slide's question must not open again by itself, even if it had no answers */
  async #finish(forGood) {
    const { led } = this;
    const place = led.round?.place;
    await led.finish(() => {
      this.roomBoard?.updateAnywhere();
      if (place && (forGood || led.hasAnswers)) led.record.asked.push(nameOf(place));
    });
  }

  end() {
    this.#steps.add("end", async () => {
      await this.#finish(true);
      await this.led.end();
      this.#onEnd();
    });
  }
}
