// The settings that a tab shows. Opening a link starts a new "place", so that Back returns to the earlier settings.

import { randomName } from "../../live/web/dom.js";
import { forgetRuns, keepRuns, withAllRuns } from "./runs.js";
import { readStored, tolerantly } from "./web-storage.js";

const NAME = "iaa-playground-2";
const VERSION_1 = "iaa-playground-1";
const MOST_PLACES = 30;
const PERSONAL = ["large", "lectures", "welcomed", "round", "homework", "shelf"]; // as in pages/workspace/formats/settings.py

/**
 * @typedef {{id: string, link: string, settings: string}} Place `link` is the fingerprint of the link that it began with
 * @typedef {{places: Place[], keys: Record<string, string>, name?: string}} Tab the last place is on show; `keys` is by a version's stamp
 */

/** A new tab goes on from the one that was used last. @type {Tab} */
const tab = readStored(() => sessionStorage, NAME) ?? readStored(() => localStorage, NAME) ?? { places: [], keys: {} };
/** @type {Place} */
let place = { id: randomName(), link: "", settings: "{}", ...tab.places.at(-1) };
tab.name ??= randomName();
export const tabName = tab.name;
let entered = false;
let forgotten = false;

/**
 * Find the place that this page's history entry was at. Returns the settings to start from, and the link that they
 * already hold. A link in the address that is not that one is opened on top of them.
 * @param {string} link the fingerprint of the link in the address, or ""
 */
export function enter(link) {
  if (entered) return { ...place, reloaded: false }; // the server has restarted
  entered = true;
  const marked = tab.places.find(({ id }) => id === history.state?.iaaPlace);
  const left = link && isReturn() ? [...tab.places, marked].findLast((other) => other?.link === link) : undefined;
  const from = left ?? marked ?? place;
  from.settings = tolerantly(() => withPersonal(from.settings, place.settings)) ?? from.settings;
  from.settings = tolerantly(() => withAllRuns(from.settings)) ?? from.settings;
  const fresh = link && !left;
  place = fresh ? { id: randomName(), link, settings: from.settings } : from;
  mark();
  const leftInVersion1 = isReturn() && link === readStored(() => sessionStorage, VERSION_1)?.link;
  return { settings: place.settings, link: fresh && !leftInVersion1 ? "" : place.link, reloaded: true };
}

/** Back undoes a link, but not what belongs to the visitor. @param {string} earlier @param {string} latest both JSON */
function withPersonal(earlier, latest) {
  if (earlier === latest) return earlier;
  const now = JSON.parse(latest);
  return JSON.stringify({ ...JSON.parse(earlier), ...Object.fromEntries(PERSONAL.map((key) => [key, now[key]])) });
}

/** Whether the page came by a reload or by Back. A host's frame is new each time, so the page around it may tell. */
function isReturn() {
  const loads = [performance, tolerantly(() => top?.performance)].map((of) => of?.getEntriesByType("navigation")[0]);
  return loads.some((load) => /reload|back_forward/.test(/** @type {PerformanceNavigationTiming} */ (load)?.type));
}

/** Streamlit adds history entries, each of which must name its place. */
function mark() {
  if (history.state?.iaaPlace !== place.id) history.replaceState({ ...history.state, iaaPlace: place.id }, "");
}

/** @param {string} settings JSON */
export function keepSettings(settings) {
  mark();
  keepLateSettings(settings);
}

/** Before `enter`, they go to the place that the last page showed. @param {string} settings JSON */
export function keepLateSettings(settings) {
  if (settings === place.settings && tab.places.at(-1) === place) return;
  place.settings = settings;
  if (!forgotten) tolerantly(() => keepRuns(settings));
  tab.places = [...tab.places.filter(({ id }) => id !== place.id).slice(1 - MOST_PLACES), place];
  write();
}

export const keptSettings = () => place.settings;

/** When two tabs have edited one drawing, each goes on with its own version. */
export const keptKeys = () => tab.keys;

/** @param {Record<string, string>} keys */
export function keepKeys(keys) {
  tab.keys = keys;
  write();
}

function write() {
  if (forgotten) return;
  tolerantly(() => sessionStorage.setItem(NAME, JSON.stringify(tab)));
  tolerantly(() => localStorage.setItem(NAME, JSON.stringify({ places: tab.places.slice(-1), keys: tab.keys })));
}

/** What version 1 of the app left in this tab, or "". */
export const leftByVersion1 = () => tolerantly(() => sessionStorage.getItem(VERSION_1)) ?? "";
export const dropVersion1 = () => tolerantly(() => sessionStorage.removeItem(VERSION_1));

export function forgetPlaces() {
  forgotten = true;
  dropVersion1();
  tolerantly(forgetRuns);
  tolerantly(() => sessionStorage.removeItem(NAME));
  tolerantly(() => localStorage.removeItem(NAME));
}
