// The buttons that the bar has in each state of a class.

import { isAskedAsItIs, stepOnShow } from "./lecture.js";

/** @import { Offer } from "./bar.js" */
/** @import { Desk } from "./desk.js" */
/** @import { RoomBoard } from "./room-board.js" */

/** @param {Desk} desk @returns {Offer[]} */
export function offersOf(desk) {
  const { shown, roomBoard, led } = desk;
  const back = { label: "Back to the page", action: () => desk.show("") };
  const menu = { label: "Activities", action: () => desk.show("activities") };
  if (shown === "invitation") return [menu, { ...back, main: true }];
  if (shown === "activities") return [back];
  const offers = roomBoard ? forPoints(desk, roomBoard) : forAVote(desk);
  if (stepOnShow()?.asks && !isAskedAsItIs(led) && !shown && !roomBoard)
    offers.push({ label: "Ask this question", action: () => desk.askSlide(), main: !led.round });
  if (led.round) offers.push({ label: "Finish", action: () => desk.finish() });
  return [...offers, shown ? back : menu];
}

/** @param {Desk} desk */
function forAVote(desk) {
  const { round, outcome, hasAnswers } = desk.led;
  /** @type {Offer[]} */
  const offers = [];
  if (!round) return offers;
  const [isQuestion, isSolution] = [round.setting.type === "question", desk.shown === "solution"];
  if (round.stage === "open") offers.push({ label: "Reveal", action: () => desk.reveal(), main: true });
  if (isQuestion && !round.vote)
    offers.push({ label: "Vote again", action: () => desk.voteAgain(), disabled: !hasAnswers });
  if (!isQuestion && outcome) offers.push({ label: "Play again", action: () => desk.startContest() });
  if (desk.shown && outcome?.solution)
    offers.push({ label: "Solution", action: () => desk.show(isSolution ? "round" : "solution"), pressed: isSolution });
  if (!desk.shown && (outcome || !round.place))
    offers.push({ label: outcome ? "Show the results" : "Show it", action: () => desk.show("round") });
  return offers;
}

/** @param {Desk} desk @param {RoomBoard} board */
function forPoints({ led }, board) {
  const { stage, removed } = board.round;
  const isFrozen = stage === "frozen";
  /** @type {Offer[]} */
  const offers = [
    { label: "Freeze", action: () => led.planRound({ stage: isFrozen ? "open" : "frozen" }), pressed: isFrozen },
    { label: "Undo", action: () => board.undo(), name: "Undo the newest point", repeats: true },
    { label: "Remove a phone", action: () => board.chooseAPhone(!board.isChoosing), pressed: board.isChoosing },
  ];
  if (removed.length)
    offers.push({ label: "Put back", action: () => led.planRound({ removed: removed.slice(0, -1) }) });
  return offers;
}
