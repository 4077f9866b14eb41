// What the lecture on show means for the class: which slide the phones can follow, and when its question opens.

import { playerOnPage } from "../../lectures/web/player.js";

/** @import { LedClass } from "./led-class.js" */
/** @import { Round } from "./types.js" */
/** @typedef {NonNullable<Round["place"]>} Place */

const MOST_TOLD = 400; // as in pages/classroom/protocol.py
const QUESTION = /<blockquote>|\?(<\/(em|strong)>)*(<br|<\/(p|li)>)/; // as in pages/lectures/slides/questions.py

/** The step on show. In the editor there is none, since the room is not meant to see it. */
export function stepOnShow() {
  const player = playerOnPage();
  const place = player && !player.editing ? player.deck.places[player.deck.at] : undefined;
  if (!player || !place) return undefined;
  const { lecture, edition, slides, changes, unsent, isHeard } = player.deck;
  const { digest, asks, steps } = slides[place.slide];
  const lastQuestion = steps.findLastIndex((html, step) => asks[step] || QUESTION.test(html));
  return {
    place: { lecture, ...place, digest, changes: changes[place.slide] ?? "" },
    edition,
    asks: asks[place.step],
    isAnswer: lastQuestion >= 0 && place.step > lastQuestion,
    isLastQuestion: place.step === lastQuestion,
    isHeard: isHeard && !unsent.length,
  };
}

/** Whether the round is the question of the step on show. An edited slide is another one. @param {LedClass} led */
export function isOnItsStep({ round }) {
  const [asked, shown] = [round?.place, stepOnShow()?.place];
  return Boolean(asked && shown && asked.slide === shown.slide && nameOf(asked) === nameOf(shown));
}

/** The same, with the slide's controls as they are now. @param {LedClass} led */
export const isAskedAsItIs = (led) => isOnItsStep(led) && led.round?.place?.changes === stepOnShow()?.place.changes;

/** @param {LedClass} led @param {Place} place */
const isTold = ({ record }, { lecture, digest }) => Boolean(record.told[lecture]?.includes(digest));

/** Tell the server which slide is on show, and whether its answer has been shown. @param {LedClass} led */
export function shareSlide(led) {
  const step = stepOnShow();
  if (!step) return;
  const { place } = step;
  const { onShow, told, round } = led.record;
  const isRevealed = round?.stage === "revealed" && isOnItsStep(led);
  const tells = (step.isAnswer || (isRevealed && step.isLastQuestion)) && !isTold(led, place);
  if (tells) told[place.lecture] = [...(told[place.lecture] ?? []), place.digest].slice(-MOST_TOLD);
  if (tells || onShow?.lecture !== place.lecture || onShow.slide !== place.slide)
    led.plan({ onShow: { lecture: place.lecture, slide: place.slide } });
}

/**
 * A question opens when the lecture comes to it, unless the room is busy or has had it. A vote that has answers stays
 * open while the lecturer looks back at an earlier slide.
 * @param {LedClass} led @returns {"ask" | "finish" | undefined}
 */
export function dueOnSlide(led) {
  const [step, { round }] = [stepOnShow(), led];
  if (!step?.isHeard || (round && !round.place && round.stage !== "revealed")) return undefined;
  const { place } = step;
  const asked = round?.place;
  const isVoting = round?.stage === "open" && led.hasAnswers;
  const mayOpen = step.asks && !led.record.asked.includes(nameOf(place));
  if (isOnItsStep(led))
    return mayOpen && round?.stage === "open" && !isVoting && !isAskedAsItIs(led) ? "ask" : undefined;
  if (asked) {
    const isSameSlide = asked.lecture === place.lecture && asked.digest === place.digest;
    const isEarlier = asked.lecture === place.lecture && (place.slide - asked.slide || place.step - asked.step) < 0;
    if (isVoting && isEarlier) return undefined;
    if (round.stage !== "revealed" || !isSameSlide) return "finish";
  }
  return mayOpen && !isTold(led, place) ? "ask" : undefined;
}

/** @param {Place} place */
export const nameOf = ({ lecture, digest, step }) => `${lecture} ${digest} ${step}`;
