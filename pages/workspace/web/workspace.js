// This tab's tables and drawings, and their way into the database. What the database refuses stays in memory.

import { randomName } from "../../live/web/dom.js";
import { notice } from "../../live/web/notices.js";
import * as database from "./database.js";
import { askToPersist } from "./lasting.js";
import { keepKeys, keptKeys, tabName } from "./tab-settings.js";

/** @import { Version } from "./database.js" */

/** @type {Map<string, Version>} */
const versions = new Map();
/** For each key whose last write has not succeeded, the stamps that it should have deleted. @type {Map<string, string[]>} */
const unwritten = new Map();
/** @type {Set<string>} */
const refused = new Set();
/** @type {Map<string, string>} */
const refusedParts = new Map();

database.refillWith(() => versions.values());

/** A message says only that the database has changed. */
export const changesElsewhere = new BroadcastChannel("iaa-playground-changes");

/** Read what every tab has kept. Versions of one key, from different tabs, get keys of their own. */
export async function load() {
  try {
    take(await database.allVersions());
    database.sweepParts().catch(() => {});
  } catch {
    notice("storage", `This browser does not let the app keep your work. ${ADVICE}`);
  }
  return inOrderMade();
}

/** Only the versions that this tab's last page knew, so that its changes replace no other tab's. */
export const loadOwn = async () => take((await database.allVersions()).filter(({ stamp }) => stamp in keptKeys()));

const inOrderMade = () => [...versions.values()].sort((a, b) => a.made - b.made);

/** Take in what other tabs have added, changed and removed since. Returns those keys. */
export async function catchUp() {
  const stored = await database.allVersions().catch(() => undefined);
  if (!stored) return [];
  const before = new Map(versions);
  take(stored);
  const changed = inOrderMade().filter(({ key, stamp }) => before.get(key)?.stamp !== stamp);
  return [...[...before.keys()].filter((key) => !versions.has(key)), ...changed.map(({ key }) => key)];
}

/** @param {Version[]} stored */
function take(stored) {
  const ours = keptKeys();
  const outdated = new Set([...unwritten].flatMap(([key, stamps]) => [...stamps, versions.get(key)?.stamp]));
  for (const key of versions.keys()) if (!unwritten.has(key)) versions.delete(key);
  /** @param {Version} version */
  const rank = ({ stamp, record }) => 2 * Number(record?.kind !== "table") + Number(!(stamp in ours));
  /** The new keys of tables, by tab and old key. That tab's drawings on the table move with it. */
  const moved = new Map();
  for (const version of stored.toSorted((a, b) => rank(a) - rank(b) || a.made - b.made)) {
    if (outdated.has(version.stamp)) continue;
    const withItsTable = version.key.replace(/^[^/]+(?=\/)/, (table) => moved.get(`${version.tab} ${table}`) ?? table);
    const wanted = ours[version.stamp] ?? withItsTable;
    const key = versions.has(wanted) ? `${wanted}~${version.stamp}` : wanted;
    if (version.record?.kind === "table") moved.set(`${version.tab} ${version.key}`, key);
    versions.set(key, { ...version, key });
  }
  noteKeys();
}

/** Names the present state of all the work. */
export const stamps = () => [...versions.values()].map(({ stamp }) => stamp);

/** @param {string} key */
export const recordOf = (key) => versions.get(key)?.record;

/** Never fails: the visitor is told instead. @param {string} key @param {Version["record"] | null} record null removes */
export async function keep(key, record) {
  const before = versions.get(key);
  const outdated = [...(unwritten.get(key) ?? []), ...(before ? [before.stamp] : [])];
  const latest = Math.max(Date.now(), ...[...versions.values()].map(({ made }) => made + 1));
  const version = record ? { stamp: randomName(), key, tab: tabName, made: before?.made ?? latest, record } : undefined;
  if (version) versions.set(key, version);
  else versions.delete(key);
  unwritten.set(key, outdated);
  noteKeys();
  try {
    await database.replaceVersions(version, outdated);
    if (unwritten.get(key) === outdated) unwritten.delete(key);
    refused.delete(key);
    changesElsewhere.postMessage("");
    if (version) askToPersist();
    else await database.sweepParts();
  } catch {
    refused.add(key);
  }
  sayWhatIsNotKept();
}

/** What the database refused may fit later, or the browser may let it be opened again. */
function keepRefused() {
  for (const key of refused) keep(key, recordOf(key) ?? null);
}
document.addEventListener("visibilitychange", keepRefused);

/** The writes that the database has neither made nor refused. @returns {import("./unfinished.js").Write[]} */
export const waitingWrites = () =>
  [...unwritten].filter(([key]) => !refused.has(key)).map(([key, outdated]) => [versions.get(key), outdated]);

/** Whether everything in this tab is in the database too. */
export const allKept = () => !unwritten.size && !refusedParts.size;

/** The parts of files that this tab's tables need, and that the browser does not have. */
export async function lackingParts() {
  const held = new Set([...(await database.partNames().catch(() => [])), ...refusedParts.keys()]);
  return [...versions.values()].flatMap(({ record }) => record.parts ?? []).filter((name) => !held.has(name));
}

/** @param {string} name @param {string} text */
export async function keepPart(name, text) {
  await database.writePart(name, text).catch(() => refusedParts.set(name, text));
  changesElsewhere.postMessage("");
  sayWhatIsNotKept();
}

/** @param {string} name */
export const readPart = async (name) => refusedParts.get(name) ?? database.readPart(name).catch(() => undefined);

const ADVICE = "It will be gone when you reload or close this tab. Download it first, under My work.";

function sayWhatIsNotKept() {
  const lost = [...versions.values()].filter(
    ({ key, record }) => refused.has(key) || record.parts?.some((name) => refusedParts.has(name)),
  );
  const names = lost.map(({ record }) => `“${record.name}”`).join(" and ");
  notice("storage", names && `This browser cannot keep ${names}: its storage is full or turned off. ${ADVICE}`);
}

function noteKeys() {
  keepKeys(Object.fromEntries([...versions.values()].map(({ stamp, key }) => [stamp, key])));
}
