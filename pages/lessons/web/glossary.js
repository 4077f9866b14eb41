// Terms that explain themselves. pages/lessons/terms.py marks those in prose, and this marks those in a live view.

import { element } from "../../live/web/dom.js";
import { explainable, explainControl } from "../../live/web/tip.js";

/** @import { Link } from "../../live/web/link.js" */
/** @import { Component, Frame } from "../../live/web/types.js" */
/** @typedef {{name: string, spellings: string[], meaning: string, topics: string[]}} Term */
/** @typedef {(text: string) => {at: number, text: string, term: Term}[]} Finder */

const GLOSSARY = new URL("../../glossary.json", import.meta.url);
const REST_MS = 250; // nothing is marked while frames keep coming
const LABELS = ".iaa-title, .iaa-stats dt, .iaa-table th, .iaa-formula, .iaa-chart figcaption, .iaa-chart text";
const METHOD = /\.(algorithm|method|\w*criterion|kernel|smoothing|activation)$/; // other choices may list users' names
const NOT_PROSE = "button, .iaa-chip, .iaa-term";

/** @type {Term[]} */
let terms = [];
/** Spellings that the visitor's tables use as names. @type {string[]} */
let taken = [];
let pattern = /$^/g;
/** @type {Map<HTMLElement, {link: Link, frame?: Frame, timer: number}>} */
const views = new Map();

/** @param {Component} component */
export function glossary({ data }) {
  taken = data;
  if (terms.length) markAll();
  else fetch(GLOSSARY).then(learn).catch(console.warn); // the page's next run tries again
}

/** @param {Response} response */
async function learn(response) {
  terms = await response.json();
  const longestFirst = terms.flatMap(({ spellings }) => spellings).sort((a, b) => b.length - a.length);
  const any = longestFirst.map((text) => text.replaceAll(".", "\\.")).join("|");
  pattern = new RegExp(`(?<![\\p{L}\\p{N}_])(?:${any})(?![\\p{L}\\p{N}_])`, "gu");
  markAll();
}

function markAll() {
  for (const [view, { link }] of views) markAtRest(view, link);
}

/** Call it after every painting. Frames that arrive ahead do not count as movement. @param {HTMLElement} view @param {Link} link */
export function markTerms(view, link) {
  const last = views.get(view);
  if (!last?.timer || last.frame !== link.frame) markAtRest(view, link);
}

/** @param {HTMLElement} view @param {Link} link */
function markAtRest(view, link) {
  clearTimeout(views.get(view)?.timer);
  const mark = () => {
    if (!view.isConnected) return views.delete(view);
    views.set(view, { link, timer: 0 });
    const find = finder(link);
    markControls(view, link, find);
    for (const panel of view.querySelectorAll(".iaa-panel")) markPanel(panel, find);
  };
  views.set(view, { link, frame: link.frame, timer: window.setTimeout(mark, REST_MS) });
}

/** Finds terms with the meanings that they have in this view, except those that name its data. @param {Link} link @returns {Finder} */
function finder(link) {
  const keys = [link.options.key, ...link.controls.map(({ key }) => key)];
  const topics = [link.values.algorithm, ...keys.map((key) => key.split(".")[0])].filter(Boolean);
  const { classes, axes } = link.drawing.points;
  const names = new Set([...taken, ...([...classes, ...axes].join("\n").match(pattern) ?? [])]);
  const meant = (/** @type {string} */ text) => {
    const spelt = names.has(text) ? [] : terms.filter(({ spellings }) => spellings.includes(text));
    const ofTopic = topics.map((topic) => spelt.find((term) => term.topics.includes(topic)));
    return ofTopic.find(Boolean) ?? spelt.find((term) => !term.topics.length);
  };
  return (words) =>
    [...words.matchAll(pattern)].flatMap(({ 0: text, index: at }) => {
      const term = meant(text);
      return term ? [{ at, text, term }] : [];
    });
}

/** A label is explained as a whole: by its control's help, and its terms. @param {HTMLElement} view @param {Link} link @param {Finder} find */
function markControls(view, link, find) {
  for (const box of view.querySelectorAll(".iaa-controls .iaa-control")) {
    const [words] = textNodes(box, "button, select, summary, .iaa-segments");
    const control = words && link.controls.find(({ label }) => label === words.data);
    if (!control) continue;
    const chosen = control.options?.find(([value]) => value === link.values[control.key])?.[1] ?? "";
    // Where there is help, it already says what the label means.
    const found = [...(control.help ? [] : find(control.label)), ...(METHOD.test(control.key) ? find(chosen) : [])];
    const meanings = found.map(({ text, term }) => (text === control.label ? "" : `${text}: `) + term.meaning);
    explainControl(box, words, [control.help, ...new Set(meanings)].filter(Boolean).join("\n"));
  }
}

/** Each term once in a panel. @param {Element} panel @param {Finder} find */
function markPanel(panel, find) {
  const done = new Set([...panel.querySelectorAll(".iaa-term")].map((each) => each.getAttribute("data-term")));
  for (const words of [...panel.querySelectorAll(LABELS)].flatMap((label) => textNodes(label, NOT_PROSE))) {
    const inPicture = words.parentNode instanceof SVGElement;
    const make = () => (inPicture ? document.createElementNS("http://www.w3.org/2000/svg", "tspan") : element("span"));
    const whole = make(); // one element, or a flex box would set the pieces apart
    let from = 0;
    for (const { at, text, term } of find(words.data)) {
      if (done.has(term.name)) continue;
      done.add(term.name);
      const marked = explainable(make(), term.name, term.meaning);
      marked.textContent = text;
      // A picture is one image to a screen reader, so nothing in it may take the focus.
      if (!inPicture) Object.assign(marked, { role: "button", tabIndex: 0 });
      whole.append(words.data.slice(from, at), marked);
      from = at + text.length;
    }
    if (!from) continue;
    whole.append(words.data.slice(from));
    words.replaceWith(whole);
  }
}

/** @param {Element} root @param {string} except a selector */
function textNodes(root, except) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const found = [];
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (node instanceof Text && !node.parentElement?.closest(except)) found.push(node);
  }
  return found;
}
