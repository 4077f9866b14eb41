// The shapes of what the server sends. pages/live/serialise.py and pages/live/protocol.py write them.

/**
 * @typedef {Record<string, any>} Values
 * @typedef {[number, number]} Position
 *
 * @typedef {object} Control
 * @property {"slider" | "choice" | "switch" | "text" | "checklist" | "toggles" | "button" | "handle" | "picked"} kind
 * @property {string} key
 * @property {string} label
 * @property {string} help
 * @property {string} group
 * @property {string} fold
 * @property {any} usual a folded control's default value
 * @property {[string, string][]} options
 * @property {string[]} pictures
 * @property {string[]} texts
 * @property {number} first
 * @property {boolean} play
 * @property {boolean} ahead
 * @property {string} placeholder
 * @property {boolean} prose
 * @property {number} most
 * @property {string} press
 * @property {boolean} enabled
 *
 * @typedef {{xy: string, labels: string, classes: string[], axes: string[], view: number[]}} SentPoints
 * @typedef {{xy: number[], labels: number[], classes: string[], axes: string[], view: number[]}} Points
 *
 * @typedef {object} Mark
 * @property {"lines" | "rings" | "label"} kind
 * @property {string} xy
 * @property {string | null} colour
 * @property {number[]} lengths
 * @property {"solid" | "dashed" | "dotted"} dash
 * @property {number} width
 * @property {number} opacity
 * @property {number} fill
 * @property {string} shape
 * @property {number} radius
 * @property {string} text
 *
 * @typedef {{html: string, title: string, name: string, zoom: boolean}} Panel
 *
 * @typedef {object} Frame
 * @property {string} id
 * @property {Values} values
 * @property {number} count
 * @property {number} kinds
 * @property {{boxes: string, labels: string, percents: string} | null} tiles
 * @property {{outlines: {label: number, lengths: number[], xy: string}[], percents: string} | null} areas
 * @property {Uint8Array} [percents] areas.percents, unpacked on arrival
 * @property {Mark[]} marks
 * @property {string} wrong
 * @property {string} hollow a byte for each point, or ""
 * @property {string} sizes a factor for each point's radius, or ""
 * @property {{names: string[], boxes: string}} spots
 * @property {Panel[]} panels
 * @property {string} legend
 * @property {string[]} notes
 * @property {string} hint
 * @property {boolean} hovers
 * @property {"model" | "scores" | ""} lacks what is still being trained
 *
 * @typedef {{share: number, text: string}} Progress
 *
 * @typedef {object} Reply
 * @property {number} [took] the milliseconds that the server took
 * @property {string} revision
 * @property {Control[]} controls
 * @property {Values} values
 * @property {string} caption
 * @property {string} [remark]
 * @property {string} [figure] the JSON of the Plotly figure beside the view, or ""
 * @property {Progress} [progress] sent in place of the points and the frame, during long work
 * @property {string} [digest]
 * @property {string} [drawing] the key of the drawing on the board
 * @property {string} [name] that drawing's name
 * @property {string} [original] the digest of the unedited points
 * @property {string[]} dataKeys
 * @property {boolean} [edited]
 * @property {SentPoints} [points]
 * @property {Frame} [frame]
 * @property {boolean} [busy] the server had no time for the folds
 * @property {Mark[]} [hover]
 * @property {{frames: Frame[], done: number[]}} [ahead]
 * @property {Options} options
 *
 * @typedef {object} Options
 * @property {string} key
 * @property {boolean} board
 * @property {boolean} editable
 * @property {string} tool
 * @property {number} mostPoints
 * @property {{colour: string, marker: string, glyph: string}[]} palette
 * @property {{panels: string[] | null, controls: string[]}} [slide] the parts that a slide shows; null is all panels
 *
 * @typedef {object} Slide
 * @property {string} title
 * @property {string} section
 * @property {string} practice
 * @property {"words" | "beside" | "above"} layout
 * @property {string[]} steps the HTML that each step adds
 * @property {string} digest changes with any edit of the slide
 * @property {boolean[]} asks whether each step has a question for a live class
 *
 * @typedef {object} PlayerData pages/lectures/player.py writes it
 * @property {string} edition
 * @property {string} lecture its key
 * @property {[string, string][]} lectures the key and the title of each
 * @property {Slide[]} slides
 * @property {string} wording names their words
 * @property {{id: string, slide: number, step: number}} jump the server's place, and a name for the last time that it sent us there
 * @property {boolean} editing
 *
 * @typedef {{outdated: boolean, behind: boolean, settings: {number: number, text: string} | null}} PageNews
 *
 * @typedef {object} Component
 * @property {any} data
 * @property {HTMLElement} parentElement
 * @property {(name: string, value: any) => void} setStateValue
 */

export {};
