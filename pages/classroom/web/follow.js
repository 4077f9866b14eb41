// Opening the slide on show. A lecturer's own lecture goes into this browser's work first, where the app finds it.
// It travels this way because the student's session may be on another replica than the class.

import { element } from "../../live/web/dom.js";
import { Refusal } from "../../live/web/requests.js";
import { allVersions, replaceVersions } from "../../workspace/web/database.js";
import { call } from "./line.js";

/** @param {import("./line.js").Caller} caller @param {HTMLElement} main */
export async function follow(caller, main) {
  const say = (/** @type {string} */ text) => main.replaceChildren(element("p", { role: "alert" }, text));
  say("Opening the slide…");
  try {
    const { address, record, edition } = await call("follow", caller, {});
    if (record) address.lecture = await keep(address.lecture, edition, record);
    location.replace(`lectures?${new URLSearchParams(address)}`.replaceAll("%7E", "~"));
  } catch (error) {
    const cause = error instanceof DOMException && error.name !== "AbortError" ? NO_STORAGE : NO_ANSWER;
    say(`The slide was not opened. ${error instanceof Refusal ? error.message : cause}`);
  }
}

const NO_STORAGE = "This browser does not let the app keep the lecture.";
const NO_ANSWER = "The server did not answer. Reload this page to try again.";

/**
 * It replaces the earlier copies of this lecture. A copy that the student has edited has another stamp, and so stays.
 * @param {string} lecture @param {string} edition @param {{name: string}} record @returns {Promise<string>} its key
 */
async function keep(lecture, edition, record) {
  const [start, versions] = [`followed${lecture.split("~")[1]}`, await allVersions()];
  const earlier = versions.filter(({ stamp }) => stamp.startsWith(start));
  const taken = new Set(versions.filter((each) => !earlier.includes(each)).map(({ key }) => key));
  let key = lecture;
  for (let number = 2; taken.has(key); number++) key = `${lecture}~${number}`;
  const version = { stamp: start + edition + key.slice(lecture.length + 1), key, tab: start, made: Date.now(), record };
  const outdated = earlier.map(({ stamp }) => stamp).filter((stamp) => stamp !== version.stamp);
  await replaceVersions(version, outdated);
  return key;
}
