// The lecturer's browser owns the class. It stores every answer, and gives all of it to any server that lacks it.

import { randomName } from "../../live/web/dom.js";
import { Refusal } from "../../live/web/requests.js";
import { keepItem } from "../../workspace/web/browser-storage.js";
import { recordOf } from "../../workspace/web/workspace.js";
import { isReplaced, keepClass } from "./kept-class.js";
import { Line } from "./line.js";

/** @import { Answer, ClassRecord, Counted, Round, Screen, Stage } from "./types.js" */

const GRACE_MS = 3500; // for the phones to find a new server, before a vote may end there
const CHECK_MS = 30;
const FAREWELL_MS = 3000;
const MOST_QUESTIONS = 500; // as in pages/workspace/class_results.py
const USUAL_QUOTA = 5;

/** @param {Answer} answer */
const isGiven = ([, value]) => value.some((/** @type {unknown} */ part) => part !== null);

export class LedClass {
  /** What the round shows, once the server has said. @type {Screen | undefined} */
  screen;
  /** The same after its reveal. @type {any} */
  outcome;
  /** Why the server does not have the class just now, or "". */
  trouble = "";
  #known = { epoch: "", heard: 0, seen: "" };
  /** The number of the last plan that the server has followed. */
  #followed = -1;
  /** @type {string[]} */
  #lacks = [];
  #calmAt = 0;
  /** The vote as it was, while the server has yet to hear of its end. @type {Partial<Round> | undefined} */
  #beforeEnd;
  #shared = { text: "", stamp: "" };
  #isLeft = false;
  #line;

  /** @param {ClassRecord} record @param {() => void} onChange @param {(why: string) => void} onRefusal of a round */
  constructor(record, onChange, onRefusal) {
    this.onRefusal = onRefusal;
    this.record = record;
    this.onChange = onChange;
    this.#line = new Line("lead", record, {
      request: () => this.#request(),
      receive: (reply) => this.#receive(reply),
      fail: (error) => this.#fail(error),
    });
  }

  get round() {
    return this.record.round;
  }

  /** How many phones have answered in the present vote. */
  get answered() {
    const { votes = [], vote = 0, removed = [] } = this.round ?? {};
    return Object.entries(votes[vote] ?? {}).filter(([phone, answer]) => isGiven(answer) && !removed.includes(phone))
      .length;
  }

  get hasAnswers() {
    return Boolean(this.round?.votes.some((vote) => Object.values(vote).some(isGiven)));
  }

  /** Make a change that the server must hear of. @param {Partial<ClassRecord>} change */
  plan(change) {
    Object.assign(this.record, change, { number: this.record.number + 1, changed: Date.now() });
    this.keep();
    this.#line.hurry();
    this.onChange();
  }

  /** @param {Partial<Round>} change */
  planRound(change) {
    if (this.round) this.plan({ round: Object.assign(this.round, change) });
  }

  keep() {
    if (!this.#isLeft && !isReplaced()) keepClass(this.record);
  }

  /** Call `finish` first. @param {Pick<Round, "setting"> & Partial<Round>} about */
  begin(about) {
    const empty = { removed: [], votes: [{}, {}], drawing: "", placed: [], dropped: [] };
    this.screen = this.outcome = undefined;
    this.plan({ round: { id: `r${randomName()}`, stage: "open", vote: 0, quota: USUAL_QUOTA, ...empty, ...about } });
  }

  /** Collect the round's last answers and its counts. @param {() => void} [lastly] what to do with them */
  async finish(lastly) {
    if (!this.round) return;
    if (this.round.stage !== "revealed" && this.record.phones.length) await this.endVote({ stage: "closed" });
    else if (this.round.stage === "revealed") await this.#heard();
    lastly?.();
    this.screen = this.outcome = undefined;
    this.plan({ round: null });
  }

  /** The phones are told, if the server can be reached. */
  async end() {
    this.plan({ ended: true });
    const latest = performance.now() + FAREWELL_MS;
    await this.#until(() => this.#followed >= this.record.number || performance.now() > latest);
    this.#keepResults();
    this.leave();
  }

  leave() {
    this.#isLeft = true;
    this.#line.close();
  }

  /** If the server turns out to be a new one, the vote goes on until the phones have found it. @param {{stage: Stage, vote?: number}} change */
  async endVote(change) {
    do {
      await this.#until(() => !this.trouble && this.#known.epoch !== "" && performance.now() >= this.#calmAt);
      this.#beforeEnd = { stage: this.round?.stage, vote: this.round?.vote };
      this.planRound(change);
      await this.#heard();
    } while (!this.#beforeEnd);
    this.#beforeEnd = undefined;
  }

  #heard() {
    return this.#until(() => this.#followed >= this.record.number);
  }

  /** @param {() => boolean} isSo */
  async #until(isSo) {
    while (!isSo()) {
      if (this.#isLeft) throw new Error("Another tab leads the class now.");
      await new Promise((later) => setTimeout(later, CHECK_MS));
    }
  }

  #request() {
    const { number, round, onShow, shares, told, ended, phones } = this.record;
    const own = onShow && shares ? recordOf(onShow.lecture) : undefined;
    if (own && own.text !== this.#shared.text) this.#shared = { text: own.text, stamp: randomName() };
    const plan = {
      number,
      round: round && {
        id: round.id,
        stage: round.stage,
        vote: round.vote,
        quota: round.quota,
        removed: round.removed,
      },
      on_show:
        onShow && shares ? { ...onShow, stamp: own ? this.#shared.stamp : "", told: told[onShow.lecture] } : null,
      ended,
    };
    /** @type {Record<string, unknown>} */
    const parts = { past: { phones, votes: round?.votes ?? [] }, setting: round?.setting, lecture: own };
    return { plan, ...this.#known, ...Object.fromEntries(this.#lacks.map((name) => [name, parts[name]])) };
  }

  /** @param {any} reply */
  #receive(reply) {
    this.#lacks = reply.lacks ?? [];
    if (this.#lacks.includes("past")) this.#meetNewServer();
    if (reply.lacks) return;
    const { record, round } = this;
    if (reply.epoch !== this.#known.epoch && record.phones.length) this.#calmAt = performance.now() + GRACE_MS;
    record.phones = [...new Set([...record.phones, ...reply.phones])];
    if (round && reply.round === round.id) {
      for (const [vote, answers] of reply.votes.entries()) Object.assign(round.votes[vote], answers);
      if (reply.screen) [this.screen, this.outcome] = [reply.screen, reply.outcome];
      if (reply.counted) this.#count(round.id, reply.counted);
    }
    if (reply.phones.length || reply.counted) this.keep(); // before the next request says that we have them
    this.#known = { epoch: reply.epoch, heard: reply.news, seen: reply.seen };
    [this.#followed, this.trouble] = [reply.number, ""];
    this.onChange();
  }

  #meetNewServer() {
    this.#known.epoch = "";
    if (this.#beforeEnd) this.planRound(this.#beforeEnd);
    this.#beforeEnd = undefined;
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#known.seen = ""; // so that the next request is answered at once
    if (error instanceof Refusal && error.status === 422 && this.round) {
      this.onRefusal(`That cannot be put to the class. ${error.message}`);
      return this.plan({ round: null });
    }
    this.trouble = error instanceof Refusal ? error.message : "Waiting for the server. No answer is lost.";
    this.onChange();
  }

  /** @param {string} id @param {Counted} counted */
  #count(id, counted) {
    const isNew = JSON.stringify(counted) !== JSON.stringify(this.record.results[id]);
    if (!isNew || !counted.parts.some(({ answered }) => answered.some(Boolean))) return;
    this.record.results[id] = counted;
    this.#keepResults();
  }

  #keepResults() {
    const { code, started, phones, results } = this.record;
    const [key, questions] = [`class~${code.toLowerCase()}`, Object.values(results).slice(-MOST_QUESTIONS)];
    const when = new Date(started).toLocaleString("en-GB", { dateStyle: "long", timeStyle: "short" });
    const name = recordOf(key)?.name ?? `Class of ${when}`;
    if (questions.length) keepItem(key, { version: 2, kind: "class", name, joined: phones.length, questions });
  }
}
