// Writing a handout: one HTML file that runs nothing and loads nothing. pages/lectures/slides/handout.py says what it holds.

import { nextNumber, post } from "../../live/web/api.js";
import { element } from "../../live/web/dom.js";
import { Link } from "../../live/web/link.js";
import { printedFigure } from "./handout-figure.js";
import { Easel, fontAddress, stillView, wordsOf } from "./still.js";
import { fetched, fontRule, stillStyles } from "./still-styles.js";

/** @import { Deck, Place } from "./deck.js" */
/**
 * @typedef {{label: string, options: string[], answer: string}} Question
 * @typedef {{step: number, words: string, questions: Question[], room: boolean, panels: string[] | null}} Part
 * @typedef {{href: string, code: string, millimetres: number}} LiveLink
 * @typedef {{title: string, section: string, layout: string, parts: Part[], link: LiveLink | null, isLocal: boolean}} Printed
 */

const POLICY = "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'";
const LONGEST_SHOWN = 90; // characters of a link. Nobody would type a longer one

export class HandoutFile {
  /** Whether its links lead to this computer only. */
  isLocal = false;
  #edition;
  #slides;
  #answers;
  #signal;
  /** How many slides no link has room for. */
  #unlinked = 0;

  /** @param {Deck} deck @param {boolean} answers @param {AbortSignal} signal */
  constructor({ edition, slides }, answers, signal) {
    this.#edition = edition;
    this.#slides = slides.length;
    this.#answers = answers;
    this.#signal = signal;
  }

  /** @param {string} title @param {(slide: number) => void} onSlide */
  async text(title, onSlide) {
    const styles = await stillStyles("handout.css");
    const body = element("body", { class: "stApp iaa-still iaa-handout" });
    const easel = new Easel(styles);
    easel.element.classList.add("iaa-handout");
    try {
      for (let slide = 0; slide < this.#slides; slide++) {
        onSlide(slide);
        body.append(await this.#slide(slide, easel));
      }
    } finally {
      easel.remove();
    }
    body.prepend(element("header", {}, element("h1", {}, title), element("p", {}, this.#introduction)));
    const head = element(
      "head",
      {},
      element("meta", { charset: "utf-8" }),
      element("meta", { "http-equiv": "Content-Security-Policy", content: POLICY }),
      element("meta", { name: "viewport", content: "width=730" }),
      element("title", {}, title),
      element("style", {}, await withFonts(styles, Boolean(body.querySelector("math")))),
    );
    this.#signal.throwIfAborted();
    return `<!doctype html>\n${element("html", { lang: "en" }, head, body).outerHTML}\n`;
  }

  get #introduction() {
    const answers = this.#answers ? "This handout has the answers." : "This handout leaves out the answers.";
    const codes = "Scan a slide's QR code to open the live slide, where you can change its figure.";
    if (!this.#unlinked) return `${answers} ${codes}`;
    const instead = "Ask your lecturer for the lecture's file.";
    if (this.#unlinked === this.#slides) return `${answers} Its slides are too large for QR codes. ${instead}`;
    return `${answers} ${codes} A slide that has no code is too large for one. ${instead}`;
  }

  /** @param {number} slide @param {Easel} easel */
  async #slide(slide, easel) {
    const address = location.origin + location.pathname.replace(/\/+$/, "");
    /** @type {Printed} */
    const printed = await this.#ask({ words: { slide, answers: this.#answers, address } });
    const { layout, parts, link } = printed;
    this.isLocal = printed.isLocal;
    if (!link) this.#unlinked++;
    const article = element("article", { class: "iaa-slide", "data-slide": slide + 1 });
    let earlier = "";
    for (const { step, words, questions, room, panels } of parts) {
      const said = await wordsOf(words);
      said.append(...questions.map(questionOf));
      const part = element("div", { class: "iaa-part" }, said);
      if (article.children.length)
        said.prepend(element("p", { class: "iaa-continued" }, `Slide ${slide + 1}, continued`));
      const view = layout === "words" ? undefined : await stillView(await this.#finished({ slide, step }), panels);
      const figure = view && printedFigure(easel, view, layout === "beside");
      // A step that only adds words does not repeat the figure.
      if (figure && figure.element.innerHTML !== earlier) {
        earlier = figure.element.innerHTML;
        part.classList.toggle("iaa-beside", figure.isNarrow);
        said[figure.isNarrow ? "before" : "after"](figure.element);
      }
      if (room) part.append(element("div", { class: "iaa-room" }, element("div"), element("div"), element("div")));
      article.append(part);
    }
    article.firstElementChild?.prepend(...headingOf(slide + 1, printed));
    return article;
  }

  /** A step's link, once it has its whole frame. It asks for long work one slice at a time. @param {Place} about */
  async #finished(about) {
    const { reply } = await this.#ask({ about });
    const link = new Link(reply.options, () => {});
    link.mayFetchAhead = () => false;
    await new Promise((done, fail) => {
      link.onChange = () => link.current && !link.progress && done(undefined);
      link.transmit = (request) => this.#ask({ about, request }).then((answer) => answer.reply, fail);
      link.receive(reply).catch(fail);
    }).finally(() => (link.transmit = undefined));
    return link;
  }

  /** @param {object} request */
  async #ask(request) {
    this.#signal.throwIfAborted();
    const answer = await post(
      "handout",
      { ...request, edition: this.#edition },
      { about: "handout", seq: nextNumber() },
    );
    this.#signal.throwIfAborted();
    return answer;
  }
}

/** @param {number} number @param {Printed} printed */
function headingOf(number, { title, section, link }) {
  const heading = element("h3", {}, `${number}. ${title}`);
  const above = [...(section ? [element("h2", { class: "iaa-section" }, section)] : []), element("hr")];
  if (!link) return [...above, heading];
  const { href, code, millimetres } = link;
  heading.append(element("a", { href }, href.length > LONGEST_SHOWN ? "Open the live slide" : href));
  const about = { class: "iaa-code", src: code, alt: `QR code of slide ${number}`, style: `width: ${millimetres}mm` };
  return [...above, element("img", about), heading];
}

/** @param {Question} question */
function questionOf({ label, options, answer }) {
  const question = element("div", { class: "iaa-question" }, element("p", {}, label));
  if (options.length) question.append(element("ul", {}, ...options.map((option) => element("li", {}, option))));
  const line = options.length ? question : question.children[0];
  if (answer) line.append(" ", element("b", {}, "Answer: "), answer);
  return question;
}

/** The styles with their fonts inside them. @param {string} styles @param {boolean} hasFormula */
async function withFonts(styles, hasFormula) {
  const letters = fontAddress() && (await dataAddress(fontAddress()));
  const formulas = hasFormula && (await dataAddress("math.woff2"));
  const inside = (/** @type {string} */ rule) => (formulas ? rule.replace(/url\(.*?\)/, `url("${formulas}")`) : "");
  return styles.replace(/@font-face[^}]*math\.woff2[^}]*}/g, inside) + fontRule(letters);
}

/** @param {string} address @returns {Promise<string>} */
async function dataAddress(address) {
  const reader = new FileReader();
  reader.readAsDataURL(await (await fetched(address)).blob());
  await new Promise((onload, onerror) => Object.assign(reader, { onload, onerror }));
  return String(reader.result);
}
