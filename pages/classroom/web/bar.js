// The row that a lecturer always has during a class: its code, its count, and what can be done next.

import { element, newButton, setText } from "../../live/web/dom.js";

/** @import { ClassRecord } from "./types.js" */
/** @typedef {{label: string, action: () => void, main?: boolean, pressed?: boolean, disabled?: boolean, name?: string, repeats?: boolean}} Offer a button. One that `repeats` may be double-clicked */

const QUOTAS = [1, 2, 3, 5, 10, 20]; // the last is as in pages/classroom/limits.py
const DONE = { question: "answered", points: "have drawn", contest: "drew a line" };

export class Bar {
  #address = element("small", {});
  #code = element("b", { "data-testid": "class-code" });
  #count = element("p", { class: "iaa-class-count", "data-testid": "class-count" });
  #remark = element("p", { class: "iaa-class-remark", role: "status" });
  #problem = element("p", { class: "iaa-class-problem", role: "alert" });
  #quota = element("select", { "aria-label": "Points for each phone" });
  #buttons = element("div", { class: "iaa-class-row" });
  /** @type {Offer[]} */
  #offers = [];

  /** @param {() => void} invite @param {(quota: number) => void} setQuota */
  constructor(invite, setQuota) {
    this.#quota.append(...QUOTAS.map((quota) => new Option(`${quota} each`, String(quota))));
    this.#quota.addEventListener("change", () => setQuota(Number(this.#quota.value)));
    const code = newButton({ class: "iaa-class-code", title: "Show the QR code" }, invite, this.#address, this.#code);
    const parts = [code, this.#count, this.#remark, this.#quota, this.#buttons, this.#problem];
    this.element = element("div", { class: "iaa-class-bar", role: "region", "aria-label": "Class" }, ...parts);
  }

  /** @param {ClassRecord} record @param {{answered?: number, remark: string, problem?: string, offers: Offer[]}} state without `answered`, another tab leads */
  paint({ code, invitation, phones: { length: joined }, round }, { answered, remark, problem = "", offers }) {
    setText(this.#address, invitation.address);
    setText(this.#code, code);
    const count = round ? `${answered} of ${joined} ${DONE[round.setting.type]}` : `${joined} joined`;
    setText(this.#count, round?.vote ? `Second vote: ${count}` : count);
    Object.assign(this.#count.dataset, { joined, answered: answered ?? 0 });
    this.#count.hidden = answered === undefined;
    setText(this.#remark, remark);
    setText(this.#problem, problem);
    this.#quota.hidden = round?.setting.type !== "points" || answered === undefined;
    if (round && this.#quota.value !== String(round.quota)) this.#quota.value = String(round.quota);
    this.#paintOffers(offers);
  }

  /** A button that stays is not made again, so a click on it is not lost while answers arrive. @param {Offer[]} offers */
  #paintOffers(offers) {
    const isSame = String(offers.map(({ label }) => label)) === String(this.#offers.map(({ label }) => label));
    this.#offers = offers;
    const act = (/** @type {number} */ i) => () => this.#offers[i].action();
    const made = (/** @type {Offer} */ { label, name = "", repeats }, /** @type {number} */ i) =>
      newButton({ "aria-label": name, title: name, "data-repeats": repeats ? "yes" : "" }, act(i), label);
    if (!isSame) this.#buttons.replaceChildren(...offers.map(made));
    for (const [i, button] of [...this.#buttons.querySelectorAll("button")].entries()) {
      const { main = false, pressed, disabled = false } = offers[i];
      button.classList.toggle("iaa-class-main", main);
      Object.assign(button, { disabled, ariaPressed: pressed === undefined ? null : String(pressed) });
    }
  }
}
