// This tab's tables and drawings, and their way into the database. What the database refuses stays in memory.

import * as database from "./database.js";
import { randomName } from "./dom.js";
import { notice } from "./notices.js";
import { keepKeys, keptKeys } from "./places.js";

/** @import { Version } from "./database.js" */

/** @type {Map<string, Version>} */
const versions = new Map();
/** For each key whose last write has not succeeded, the stamps that it should have deleted. @type {Map<string, string[]>} */
const unwritten = new Map();
/** @type {Set<string>} */
const refused = new Set();
/** @type {Map<string, string>} */
const refusedParts = new Map();

/** Read what every tab has kept. Versions of one key, from different tabs, get keys of their own. */
export async function load() {
  await database.opened;
  let stored = [...versions.values()];
  try {
    stored = await database.allVersions();
    database.sweepParts().catch(() => {});
  } catch {
    notice("storage", `This browser does not let the app keep your work. ${ADVICE}`);
  }
  const ours = keptKeys();
  const outdated = new Set([...unwritten].flatMap(([key, stamps]) => [...stamps, versions.get(key)?.stamp]));
  for (const key of versions.keys()) if (!unwritten.has(key)) versions.delete(key);
  const oursFirst = stored.toSorted((a, b) => Number(b.stamp in ours) - Number(a.stamp in ours) || a.made - b.made);
  for (const version of oursFirst.filter(({ stamp }) => !outdated.has(stamp))) {
    const wanted = ours[version.stamp] ?? version.key;
    const key = versions.has(wanted) ? `${wanted}~${version.stamp}` : wanted;
    versions.set(key, { ...version, key });
  }
  noteKeys();
  return [...versions.values()].sort((a, b) => a.made - b.made);
}

/** @param {string} key */
export const recordOf = (key) => versions.get(key)?.record;

/** Never fails: the visitor is told instead. @param {string} key @param {Version["record"] | null} record null removes */
export async function keep(key, record) {
  const before = versions.get(key);
  const outdated = [...(unwritten.get(key) ?? []), ...(before ? [before.stamp] : [])];
  const latest = Math.max(Date.now(), ...[...versions.values()].map(({ made }) => made + 1));
  const version = record ? { stamp: randomName(), key, made: before?.made ?? latest, record } : undefined;
  if (version) versions.set(key, version);
  else versions.delete(key);
  unwritten.set(key, outdated);
  noteKeys();
  try {
    await database.replaceVersions(version, outdated);
    if (unwritten.get(key) === outdated) unwritten.delete(key);
    refused.delete(key);
    if (!version) await database.sweepParts();
  } catch {
    refused.add(key);
  }
  sayWhatIsNotKept();
}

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
