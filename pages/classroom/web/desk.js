// What a lecturer does during a class. The steps are taken one after another, since each may wait for the server.

import { playerOnPage } from "../../lectures/web/player.js";
import { post } from "../../live/web/api.js";
import { packPoints } from "../../live/web/bytes.js";
import { within } from "../../live/web/dom.js";
import { notice } from "../../live/web/notices.js";
import { Refusal } from "../../live/web/requests.js";
import { mounted } from "../../live/web/view.js";
import { dueOnSlide, isSameStep, nameOf, shareSlide, stepOnShow } from "./lecture.js";
import { LedClass } from "./led-class.js";
import { pagesOf, roundScreen, solutionScreen } from "./reveal.js";
import { RoomBoard } from "./room-board.js";
import { activities, invitation } from "./screens.js";

/** @import { Bar, Offer } from "./bar.js" */
/** @import { Overlay } from "./overlay.js" */
/** @import { ClassRecord } from "./types.js" */
/** @typedef {"" | "invitation" | "activities" | "round" | "solution"} Shown what covers the page */

const REST_MS = 250; // on a slide, before its question opens
const SLOW_MS = 600;
const FORWARD_KEYS = ["PageDown", "ArrowRight"];
const BACK_KEYS = ["PageUp", "ArrowLeft"];

/** The points of a board on show, if they have classes. */
const pointsOnShow = () =>
  mounted()
    .filter((view) => view.hasBoard)
    .map(({ link }) => link.drawing.points)
    .find(({ labels, classes }) => labels.length && classes[0] !== "");

export class Desk {
  /** @type {Shown} */
  #shown = "";
  #page = 0;
  /** @type {RoomBoard | undefined} */
  #roomBoard;
  /** Whether the next click on the board removes a phone's points. */
  #removing = false;
  /** The steps that are not done yet, and since when there have been any. */
  #busy = { steps: 0, since: 0, done: Promise.resolve() };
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
    this.led = new LedClass(record, () => this.update());
    this.#shown = record.round && !record.round.place && !record.round.drawing ? "round" : "";
    const options = { capture: true, signal: this.#listening.signal };
    overlay.element.addEventListener("keydown", (event) => this.#press(event), options);
    for (const name of ["pointerdown", "keydown"]) window.addEventListener(name, (event) => this.#pick(event), options);
    // A clicker's next key must not press again the button that the mouse pressed last.
    bar.element.addEventListener(
      "click",
      (event) => event.detail && within(event, "button") && this.#refocus(),
      options,
    );
  }

  leave() {
    this.#listening.abort();
    clearTimeout(this.#resting);
    this.led.leave();
  }

  /** @param {Shown} shown @param {number} [page] of the results */
  show(shown, page = 0) {
    [this.#shown, this.#page] = [shown, page];
    this.update();
    this.#refocus();
  }

  #refocus() {
    if (this.#shown) this.#overlay.element.focus();
    else playerOnPage()?.focus();
  }

  tick() {
    this.update();
    if (!this.#roomBoard?.view) this.#roomBoard?.update(true);
  }

  update() {
    if (this.#listening.signal.aborted) return;
    const { led } = this;
    const { round } = led;
    shareSlide(led);
    if (round !== this.#roomBoard?.round) this.#roomBoard = round?.drawing ? new RoomBoard(led, round) : undefined;
    this.#roomBoard?.update(false);
    this.#removing &&= Boolean(this.#roomBoard);
    this.#resting ||= this.#due ? window.setTimeout(() => this.#followSlide(), REST_MS) : 0;
    this.#paintOverlay();
    const isSlow = this.#busy.steps && performance.now() > this.#busy.since + SLOW_MS;
    const doing = this.#removing ? "Click one of that phone's points." : isSlow ? "Collecting the answers…" : "";
    this.#bar.paint(led.record, { answered: led.answered, remark: led.trouble || doing, offers: this.#offers() });
  }

  #paintOverlay() {
    const { record, round, screen, outcome } = this.led;
    const shown = this.#shown;
    if (shown === "invitation") this.#overlay.show(shown, () => invitation(record));
    else if (shown === "activities") this.#overlay.show(shown, () => this.#activities());
    else if (shown && round && screen) {
      const name = JSON.stringify([shown, round.id, this.#page, outcome?.counted ?? outcome?.lines]);
      const paging = { page: this.#page, turnTo: (/** @type {number} */ page) => this.show("round", page) };
      const isSolution = shown === "solution" && outcome;
      this.#overlay.show(name, () =>
        isSolution ? solutionScreen(screen, outcome) : roundScreen(screen, outcome, paging),
      );
    } else if (!shown || !(round || this.#busy.steps)) {
      this.#shown = "";
      this.#overlay.hide();
    }
  }

  #activities() {
    const question = document.querySelector(".iaa-slide blockquote")?.textContent?.trim() ?? "";
    const kind = new URLSearchParams(location.search).get("kind") ?? "";
    /** @type {import("./screens.js").Starters} */
    const starters = {
      points: (fromBoard) => this.#startPoints(fromBoard),
      contest: () => this.#startContest(),
      ask: (request) => this.#do(() => this.#begin(post("lecturer", request), "round")),
      share: (shares) => this.led.plan({ shares }),
      end: () => this.end(),
    };
    return activities(this.led.record, starters, { hasBoard: Boolean(pointsOnShow()), question, kind });
  }

  /** The buttons of the bar. @returns {Offer[]} */
  #offers() {
    const { round, outcome } = this.led;
    const [step, shown] = [stepOnShow(), this.#shown];
    const back = { label: "Back to the page", action: () => this.show("") };
    const menu = { label: "Activities", action: () => this.show("activities") };
    if (shown === "invitation") return [menu, { ...back, main: true }];
    if (shown === "activities") return [back];
    const finish = { label: "Finish", action: () => this.#do(() => this.#finish()) };
    if (this.#roomBoard) return [...this.#offersForPoints(this.#roomBoard), finish];
    const isAsked =
      step && round?.place && isSameStep(round.place, step.place) && round.place.changes === step.place.changes;
    const ask = step?.asks &&
      !isAsked &&
      !shown && { label: "Ask this question", action: () => this.#do(() => this.#askSlide()) };
    if (!round) return [ask && { ...ask, main: true }, menu].flatMap((offer) => offer || []);
    const isQuestion = round.setting.type === "question";
    const other = shown === "solution" ? "round" : "solution";
    return [
      round.stage === "open" && { label: "Reveal", action: () => this.#reveal(), main: true },
      isQuestion && !round.vote && { label: "Vote again", action: () => this.#voteAgain() },
      !isQuestion && outcome && { label: "Play again", action: () => this.#startContest() },
      shown &&
        outcome?.solution && { label: "Solution", action: () => this.show(other), pressed: shown === "solution" },
      !shown &&
        (outcome || !round.place) && {
          label: outcome ? "Show the results" : "Show it",
          action: () => this.show("round"),
        },
      ask,
      finish,
      shown ? back : menu,
    ].flatMap((offer) => offer || []);
  }

  /** @param {RoomBoard} board @returns {Offer[]} */
  #offersForPoints(board) {
    const { led } = this;
    const { stage, removed } = board.round;
    const isFrozen = stage === "frozen";
    const chooseOne = () => {
      this.#removing = !this.#removing;
      this.update();
    };
    return [
      { label: "Freeze", action: () => led.planRound({ stage: isFrozen ? "open" : "frozen" }), pressed: isFrozen },
      { label: "Undo a point", action: () => board.undo() },
      { label: "Remove a phone's", action: chooseOne, pressed: this.#removing },
      ...(removed.length
        ? [{ label: "Put back", action: () => led.planRound({ removed: removed.slice(0, -1) }) }]
        : []),
    ];
  }

  /** A click or Enter on the board, while a phone is being chosen. @param {Event} event */
  #pick(event) {
    const [room, board] = [this.#roomBoard, this.#roomBoard?.view?.board];
    if (!this.#removing || !room || !board || event.target !== board.element) return;
    if (event instanceof KeyboardEvent && event.key !== "Enter") return;
    event.stopPropagation();
    const { left, top } = board.element.getBoundingClientRect();
    const pixels = event instanceof PointerEvent ? [event.clientX - left, event.clientY - top] : board.pointer;
    const phone = pixels && room.phoneAt([pixels[0], pixels[1]]);
    this.#removing = !phone;
    if (phone) this.led.planRound({ removed: [...room.round.removed, phone] });
  }

  /** A clicker's keys on the class's screen. @param {KeyboardEvent} event */
  #press(event) {
    const isForward = FORWARD_KEYS.includes(event.key);
    if (within(event, "input, textarea, select") || !(isForward || BACK_KEYS.includes(event.key))) return;
    event.preventDefault();
    const isRound = this.#shown === "round";
    if (isForward && isRound && this.#isVoting) return this.#reveal();
    const page = this.#page + (isForward ? 1 : -1);
    if (isRound && pagesOf(this.led.outcome)[page]) return this.show("round", page);
    const turnsThePage = isForward && isRound && this.#isOnItsSlide;
    this.show("");
    if (turnsThePage) playerOnPage()?.actions.forward();
  }

  get #isVoting() {
    const { round, hasAnswers, trouble } = this.led;
    return round?.stage === "open" && hasAnswers && !trouble;
  }

  get #isOnItsSlide() {
    const [asked, step] = [this.led.round?.place, stepOnShow()];
    return Boolean(asked && step && isSameStep(asked, step.place));
  }

  /** The player's forward key reveals a vote first. @returns {boolean} whether it was used for that */
  forward() {
    const reveals = this.#isVoting && this.#isOnItsSlide;
    if (reveals) this.#reveal();
    return reveals;
  }

  /** @param {() => Promise<unknown>} step */
  #do(step) {
    const busy = this.#busy;
    if (!busy.steps++) busy.since = performance.now();
    notice("class", "");
    busy.done = busy.done
      .then(step)
      .catch((error) => {
        const why = error instanceof Refusal ? error.message : "The server did not answer. Please try again.";
        if (!this.#listening.signal.aborted) notice("class", why);
      })
      .then(() => {
        busy.steps -= 1;
        this.update();
      });
  }

  /** Results that are on show are not replaced by the question of the slide behind them. */
  get #due() {
    const isFree = !this.#busy.steps && !this.led.trouble && !["round", "solution"].includes(this.#shown);
    return isFree ? dueOnSlide(this.led) : undefined;
  }

  #followSlide() {
    this.#resting = 0;
    const due = this.#due;
    if (due) this.#do(() => (due === "ask" ? this.#askSlide() : this.#finish(false)));
  }

  /** @param {boolean} [forGood] whether a slide's question must not open again by itself, even if it had no answers */
  async #finish(forGood = true) {
    const { led } = this;
    const place = led.round?.place;
    await led.finish(() => {
      this.#roomBoard?.update(true);
      if (place && (forGood || led.hasAnswers)) led.record.asked.push(nameOf(place));
    });
  }

  /** @param {Promise<any> | object} about as `LedClass.begin` takes it @param {Shown} [shown] */
  async #begin(about, shown) {
    const { setting, drawing = "", place } = await about;
    await this.#finish(!place);
    this.led.begin({ setting, drawing, place });
    if (shown !== undefined) this.show(shown);
  }

  async #askSlide() {
    const step = stepOnShow();
    if (!step?.asks) return;
    const { place, edition } = step;
    try {
      const { setting } = await post("lecturer", { type: "slide", edition, slide: place.slide, step: place.step });
      await this.#begin({ setting, place });
    } catch (error) {
      if (!(error instanceof Refusal && error.status === 422)) return; // it is asked again when the server is back
      await this.#finish();
      this.led.record.asked.push(nameOf(place));
      throw error;
    }
  }

  /** @param {boolean} fromBoard */
  #startPoints(fromBoard) {
    const points = fromBoard ? pointsOnShow() : undefined;
    this.#do(() => this.#begin(post("lecturer", { type: "board", points: points && packPoints(points) }), ""));
  }

  #startContest() {
    const seed = [...crypto.getRandomValues(new Uint32Array(4))];
    this.#do(() => this.#begin({ setting: { type: "contest", seed } }, "round"));
  }

  #reveal() {
    this.#do(async () => {
      await this.led.reveal();
      this.show("round");
    });
  }

  #voteAgain() {
    this.#do(async () => {
      await this.led.voteAgain();
      this.show(this.led.round?.place ? "" : "round");
    });
  }

  end() {
    this.#do(async () => {
      await this.#finish();
      await this.led.end();
      this.#onEnd();
    });
  }
}
