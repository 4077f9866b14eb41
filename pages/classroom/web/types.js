// The shapes of a class's messages. pages/classroom/protocol.py has the requests, and room.py writes the replies.

/** @import { Frame, Mark, Options, Position, SentPoints } from "../../live/web/types.js" */

/**
 * @typedef {[number, any]} Answer its number, and its value
 * @typedef {"open" | "frozen" | "revealed" | "closed"} Stage
 *
 * @typedef {{points: SentPoints, frame: Frame, palette: Options["palette"]}} SentBoard
 * @typedef {{board?: SentBoard, panels?: string[]}} SentFigure
 * @typedef {{kind: "choice" | "several" | "number" | "tap", label: string, options: string[]}} Part
 *
 * @typedef {object} Screen what an activity shows before its reveal
 * @property {"question" | "points" | "contest"} type
 * @property {string} html a question's words
 * @property {Part[]} parts
 * @property {SentFigure} figure
 * @property {boolean} figureFirst whether the figure states the problem
 * @property {SentBoard} board of the other two activities
 *
 * @typedef {{answer: string, right: boolean | null, slip: string, counts: number[]}} CountedAnswer
 * @typedef {{label: string, answered: number[], rows: CountedAnswer[]}} CountedPart
 * @typedef {{text: string, parts: CountedPart[]}} Counted
 *
 * @typedef {object} QuestionOutcome a phone gets only the first two
 * @property {string[]} right
 * @property {string} solution HTML
 * @property {Counted} counted
 * @property {(Position[][] | null)[]} taps for each part, those of each vote
 * @property {Mark[][]} places for each part, the outline of a tap's right place
 *
 * @typedef {object} ContestOutcome the scores are written out as percentages
 * @property {string} svm
 * @property {string} majority "" without any line
 * @property {string} best
 * @property {string} median
 * @property {number} lines
 * @property {number} better
 * @property {number} unseen
 * @property {SentBoard} room for the projector
 * @property {SentBoard} model for the projector
 * @property {SentBoard} board for a phone
 *
 * @typedef {object} PhoneView
 * @property {boolean} ended
 * @property {boolean} follow whether there is a slide to open
 * @property {Screen} [screen]
 * @property {Stage} [stage]
 * @property {number} vote
 * @property {number} quota
 * @property {boolean} removed
 * @property {any} [outcome]
 * @property {Answer | null} [judged] this phone's answer, as the outcome has it
 * @property {any} [own] this phone's result
 *
 * @typedef {object} Turn what a phone's activity is shown with
 * @property {PhoneView} view
 * @property {any} value this phone's answer so far
 * @property {any} stored the same as the lecturer has it, once they do
 *
 * @typedef {{element: HTMLElement, show: (turn: Turn) => void}} PhoneActivity
 *
 * @typedef {object} Round
 * @property {string} id
 * @property {{type: Screen["type"], [field: string]: any}} setting
 * @property {Stage} stage
 * @property {number} vote
 * @property {number} quota
 * @property {string[]} removed
 * @property {Record<string, Answer>[]} votes
 * @property {{lecture: string, slide: number, step: number, digest: string, changes: string}} [place] of a slide's question
 * @property {string} drawing the key of the drawing that has the room's points
 * @property {string[]} placed the points that have been put on that drawing, oldest first
 * @property {string[]} dropped the points that the lecturer has taken off it
 *
 * @typedef {object} ClassRecord all that the lecturer's browser keeps of a class
 * @property {string} secret
 * @property {string} code
 * @property {{link: string, address: string, warning: string, qr: string}} invitation
 * @property {[string, string][]} kinds of Practice problem
 * @property {number} started in milliseconds since 1970
 * @property {number} changed
 * @property {number} number counts the changes of its plan
 * @property {string[]} phones
 * @property {Round | null} round
 * @property {{lecture: string, slide: number} | null} onShow
 * @property {boolean} shares whether phones may follow
 * @property {Record<string, string[]>} told for each lecture, the digests of the slides whose answers have been shown
 * @property {string[]} asked the steps whose questions do not open again by themselves
 * @property {Record<string, Counted>} results by round
 * @property {boolean} ended
 */

export {};
