// The line to our own routes: see pages/shell/routes.py. Also how the page is made to run again.

import { keepSettings } from "../../workspace/web/tab-settings.js";
import { notice } from "./notices.js";
import { headerLine, Refusal } from "./requests.js";

/** @import { PageNews } from "./types.js" */

const API = import.meta.url.replace(/web\/\w+\/live\/web\/api\.js$/, "");
const DOUBT_MS = 3000; // for how long requests must fail before we say that the routes cannot be reached
const REST_MS = 1000; // between two runs of the page that nothing but a refusal asks for

export const RETRY_MS = 1000;

/** The session that the page has named last, and the one that holds the visitor's work. */
const session = { secret: "", unreachable: "", joined: "", settings: 0 };
let [count, failingSince, lastRefusal] = [0, 0, 0];

/** Tells of "joined", "behind" (the server has work for the browser to keep), "outdated" (the page must run) and "forgotten". */
export const events = new EventTarget();
/** @param {string} name */
const tell = (name) => events.dispatchEvent(new Event(name));

/** @param {{secret: string, unreachable: string}} greeting */
export function meet({ secret, unreachable }) {
  if (secret !== session.secret) Object.assign(session, { secret, unreachable, joined: "", settings: 0 });
}

/** The browser and this session now agree on the visitor's work. @param {string} name */
export function join(name) {
  session.joined = name;
  tell("joined");
}

/** Without a name, whether any session does. @param {string} [name] a session's, or one that starts with it and a dot */
export const holdsOurWork = (name) => (name ? name.split(".")[0] === session.joined : Boolean(session.joined));

/** What every request says of its sender. */
export const credentials = () => ({ secret: session.secret, settings: session.settings });

/** Requests for frames are numbered, so that the server can skip one that a newer one has overtaken. */
export const nextNumber = () => ++count;

/** @param {PageNews["settings"]} settings */
export function takeSettings(settings) {
  if (!settings || !session.joined || settings.number < session.settings) return;
  session.settings = settings.number;
  keepSettings(settings.text);
}

/**
 * Throws a Refusal, or another error if there is no answer.
 * @param {string} route
 * @param {object} payload JSON, or a file
 * @param {{about?: string, name?: string, seq?: number, urgent?: boolean, secret?: string}} [header]
 * With the secret of an earlier session, the answer is returned as it is, and this page learns nothing from it.
 * @returns {Promise<any>} JSON, or a Blob from the route "download"
 */
export async function post(route, payload, header = {}) {
  const { secret } = session;
  const content = payload instanceof Blob ? payload : JSON.stringify(payload);
  const line = headerLine({ ...credentials(), ...header }, content);
  const body = content instanceof Blob ? new Blob([line, content]) : line + content; // text is sent sooner than a Blob
  const answer = await fetch(API + route, { method: "POST", body })
    .then(read)
    .catch(noAnswer);
  failingSince = 0;
  notice("routes", "");
  if (answer instanceof Blob || header.secret) return answer;
  if (secret !== session.secret) throw new Error("The answer is from an earlier session.");
  if (answer.refused) throw refusal(answer);
  takeSettings(answer.page?.settings);
  for (const name of ["behind", "outdated"]) if (answer.page?.[name]) tell(name);
  return answer;
}

/** Anything else comes from a host or a proxy, such as its page for logging in. @param {Response} response */
async function read(response) {
  if (response.ok && response.headers.get("Content-Type") === "application/octet-stream") return response.blob();
  const answer = await response.json();
  if (!(answer.page || answer.overtaken || answer.refused)) throw new Error("The answer is not ours.");
  return Object.assign(answer, { status: response.status });
}

/** If the page does not know that its session has gone, a run tells it. @param {{refused: string, status: number}} answer */
function refusal({ refused, status }) {
  if (status === 403 && performance.now() > lastRefusal + REST_MS) {
    lastRefusal = performance.now();
    tell("outdated");
  }
  return new Refusal(refused, status);
}

/** While the socket is down too, the server is away, and the views say that. @param {unknown} error @returns {never} */
function noAnswer(error) {
  const connected = document.querySelector("[data-test-connection-state=CONNECTED]");
  failingSince = connected && navigator.onLine ? failingSince || performance.now() : 0;
  if (failingSince && performance.now() > failingSince + DOUBT_MS) notice("routes", session.unreachable);
  throw error;
}
