// A student's part in a class. The phone keeps its answer, and sends it until the lecturer's browser has it.

import { element, randomName, setText } from "../../live/web/dom.js";
import { Refusal } from "../../live/web/requests.js";
import { readStored, tolerantly } from "../../workspace/web/web-storage.js";
import { Line } from "./line.js";
import { contestOnPhone } from "./phone-line.js";
import { pointsOnPhone } from "./phone-points.js";
import { questionOnPhone } from "./phone-question.js";

/** @import { Answer, PhoneActivity, PhoneView } from "./types.js" */

const NAME = "iaa-playground-class-phone";
const ACTIVITIES = { question: questionOnPhone, points: pointsOnPhone, contest: contestOnPhone };
const MISSED = "The class moved on while your phone had no connection. Your last answer may not be counted.";
const TOO_LATE = "Your last answer came after the reveal, so it was not counted.";
const COUNTED = {
  question: "✓ Your answer is counted. You can still change it.",
  points: "✓ Your lecturer has your points.",
  contest: "✓ Your line is counted. You can still move it.",
};

/** Every tab of this browser is the same phone. @type {{secret: string, code?: string, ballot?: string, answer?: Answer}} */
const kept = readStored(() => localStorage, NAME) ?? { secret: randomName() + randomName() };
const save = () => tolerantly(() => localStorage.setItem(NAME, JSON.stringify(kept)));
if (!kept.code) save();

export const secretOfPhone = () => kept.secret;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

export class Phone {
  #seen = "";
  #ballot = "";
  /** @type {PhoneView | undefined} */
  #view;
  /** The answer that the lecturer has. @type {Answer | null} */
  #stored = null;
  /** Why the last request failed, or "". */
  #trouble = "";
  /** Whether the class moved on while this phone, with no connection, still had an answer to send. */
  #missed = false;
  /** @type {{name: string, activity?: PhoneActivity}} */
  #shown = { name: "" };
  #code;
  #main;
  #askForCode;
  #line;

  /** @param {string} code @param {HTMLElement} main @param {(problem: string) => void} askForCode */
  constructor(code, main, askForCode) {
    this.#code = code;
    this.#main = main;
    this.#askForCode = askForCode;
    byId("follow").setAttribute("href", `join?${new URLSearchParams({ code, follow: "1" })}`);
    setText(byId("status"), "Joining…");
    this.#line = new Line(
      "poll",
      { code, secret: kept.secret },
      {
        request: () => ({ seen: this.#seen, ballot: kept.ballot, answer: this.#unsent }),
        receive: (reply) => this.#receive(reply),
        fail: (error) => this.#fail(error),
      },
    );
  }

  /** Before the first reply, we do not know the ballot. The server takes an answer only for the right one. */
  get #unsent() {
    const isOurs = kept.code === this.#code && (!this.#view || kept.ballot === this.#ballot);
    return isOurs && kept.answer && kept.answer[0] > (this.#stored?.[0] ?? 0) ? kept.answer : undefined;
  }

  /** @param {unknown} value */
  #give(value) {
    const number = Math.max(Date.now(), 1 + (kept.answer?.[0] ?? 0), 1 + (this.#stored?.[0] ?? 0));
    Object.assign(kept, { code: this.#code, ballot: this.#ballot, answer: [number, value] });
    save();
    this.#missed = false;
    this.#line.hurry();
    this.#paint();
  }

  /** @param {{seen: string, ballot: string | null, stored: Answer | null, view?: PhoneView}} reply */
  #receive({ seen, ballot, stored, view }) {
    const isNewBallot = (ballot ?? "") !== this.#ballot;
    if (isNewBallot) this.#missed = Boolean(this.#trouble && this.#unsent && !this.#view?.outcome);
    this.#stored = stored ?? (isNewBallot ? null : this.#stored);
    [this.#seen, this.#ballot, this.#view, this.#trouble] = [seen, ballot ?? "", view ?? this.#view, ""];
    if (kept.code !== this.#code) {
      Object.assign(kept, { code: this.#code, ballot: undefined, answer: undefined });
      save();
    }
    if (this.#view?.ended) {
      this.#line.close();
      kept.code = undefined;
      save();
    }
    this.#paint();
  }

  /** After a restart, a server knows no class until the lecturer is back. So the line goes on trying. @param {unknown} error */
  #fail(error) {
    const refused = error instanceof Refusal ? error : undefined;
    this.#seen = ""; // so that the next request is answered at once
    if (refused?.status === 422) kept.answer = undefined;
    if (refused && !this.#view) {
      if (refused.status === 400) this.#line.close();
      const again = kept.code === this.#code ? " If the class is still on, this page joins it again by itself." : "";
      if (this.#shown.name !== refused.message) this.#askForCode(refused.message + again);
      this.#shown = { name: refused.message };
      return setText(byId("status"), "");
    }
    const safe = this.#unsent ? " Your answer is safe on this phone, which keeps trying to send it." : "";
    this.#trouble = refused && refused.status !== 404 ? refused.message : `Waiting for the connection.${safe}`;
    this.#paint();
  }

  /** Of what is to be on show. An activity that has been replaced may still speak, when its box loses the focus. */
  get #name() {
    const view = this.#view;
    return view?.screen ? `${this.#ballot} ${Boolean(view.outcome)}` : String(view?.ended);
  }

  #paint() {
    const view = this.#view;
    setText(byId("status"), this.#trouble || this.#status);
    byId("status").dataset.counted = String(!this.#trouble && Boolean(this.#stored) && !this.#unsent);
    if (!view) return;
    const { screen } = view;
    const name = this.#name;
    if (name !== this.#shown.name) {
      const activity =
        screen && ACTIVITIES[screen.type](screen, view, (value) => name === this.#name && this.#give(value));
      this.#shown = { name, activity };
      this.#main.replaceChildren(activity?.element ?? waiting(view.ended));
      window.scrollTo(0, 0);
    }
    const unsent = this.#unsent;
    const value = (view.outcome ? view.judged : (unsent ?? this.#stored))?.[1];
    this.#shown.activity?.show({ view, value, stored: unsent ? undefined : value });
    setText(byId("code"), this.#code);
    byId("follow").hidden = !view.follow || Boolean(screen && !view.outcome);
  }

  get #status() {
    const { screen, stage, outcome, removed, judged } = this.#view ?? {};
    if (this.#missed) return MISSED;
    if (!screen) return "";
    if (outcome) return (this.#unsent?.[0] ?? 0) > (judged?.[0] ?? 0) ? TOO_LATE : "";
    if (removed) return "Your lecturer has taken your points off the board.";
    if (stage === "frozen")
      return `The board is frozen.${this.#unsent ? " Your last change waits until it opens." : ""}`;
    if (this.#unsent) return "Sending…";
    return [this.#stored?.[1]].flat().some((part) => part !== null && part !== undefined) ? COUNTED[screen.type] : "";
  }
}

/** @param {boolean} ended */
function waiting(ended) {
  const [title, words] = ended
    ? ["The class has ended", "Thank you for taking part."]
    : ["You are in the class", "Keep this page open. The next question appears here."];
  const another = ended ? [element("a", { href: "join" }, "Join another class")] : [];
  return element("section", { class: "iaa-waiting" }, element("h2", {}, title), element("p", {}, words), ...another);
}
