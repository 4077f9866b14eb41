// The browser's database. Every tab shares it, and it outlives them all.

import { isFigure } from "../../live/web/dom.js";

const NAME = "iaa-playground";
const PATIENCE_MS = 8000;

/**
 * One version of a table or a drawing. It is never changed: an edit adds a version and deletes the one that it was
 * made from. So when two tabs edit the same drawing, both results are there, and neither tab needs a lock.
 * @typedef {object} Version
 * @property {string} stamp names this version
 * @property {string} key its key in the workspace
 * @property {string} tab the tab that wrote it
 * @property {number} made when its first version was made
 * @property {{name: string, parts?: string[], [field: string]: any}} record see pages/workspace/formats/storage.py
 */

/** @type {IDBDatabase | undefined} */
let database;
/** @type {Promise<void> | undefined} */
let opening;
/** @type {() => Iterable<Version>} */
let inThisTab = () => [];

/** If the browser deletes the database while this tab is open, the new one starts with these. @param {typeof inThisTab} versions */
export function refillWith(versions) {
  inThisTab = versions;
}

/** Fails if storage is forbidden, as in some frames. */
function open() {
  opening ??= new Promise((done, fail) => {
    const request = indexedDB.open(NAME, 1);
    request.onupgradeneeded = () => {
      const versions = request.result.createObjectStore("versions", { keyPath: "stamp" });
      request.result.createObjectStore("parts");
      for (const version of inThisTab()) versions.put(version);
    };
    request.onsuccess = () => {
      database = request.result;
      database.onversionchange = () => request.result.close();
      done(undefined);
    };
    request.onerror = () => fail(request.error);
    setTimeout(fail, PATIENCE_MS);
  }).finally(() => {
    opening = undefined;
  });
  return opening;
}
if (!isFigure()) open().catch(() => {}); // it is wanted as soon as the page has a session

/** @template T @typedef {(versions: IDBObjectStore, parts: IDBObjectStore) => IDBRequest<T> | void} Work */

/**
 * Run one transaction. It starts before this returns, so that it is made even if the tab is closing.
 * A browser may close the connection at any time, as iOS does to a tab in the background. It is then opened again.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {Work<T>} work
 * @returns {Promise<T>}
 */
async function transact(mode, work) {
  const used = database;
  try {
    return await attempt(mode, work);
  } catch (error) {
    if (error instanceof DOMException && error.name === "QuotaExceededError") throw error;
    if (database === used) {
      database?.close();
      database = undefined;
    }
    if (!database) await open();
    return attempt(mode, work);
  }
}

/** @template T @param {IDBTransactionMode} mode @param {Work<T>} work @returns {Promise<T>} */
function attempt(mode, work) {
  return new Promise((done, fail) => {
    if (!database) throw new Error("There is no database.");
    const transaction = database.transaction(["versions", "parts"], mode);
    transaction.onabort = () => fail(transaction.error);
    const request = work(transaction.objectStore("versions"), transaction.objectStore("parts"));
    transaction.oncomplete = () => done(/** @type {T} */ (request?.result));
    if (!request) transaction.commit();
  });
}

/** @returns {Promise<Version[]>} */
export const allVersions = () => transact("readonly", (versions) => versions.getAll());

/** @param {Version | undefined} version @param {string[]} outdated the stamps to delete */
export const replaceVersions = (version, outdated) =>
  transact("readwrite", (versions) => {
    if (version) versions.put(version);
    for (const stamp of outdated) versions.delete(stamp);
  });

export const partNames = () => transact("readonly", (_, parts) => parts.getAllKeys());

/** @param {string} name @returns {Promise<string | undefined>} */
export const readPart = (name) => transact("readonly", (_, parts) => parts.get(name));

/** @param {string} name @param {string} text */
export const writePart = (name, text) => transact("readwrite", (_, parts) => void parts.put(text, name));

/** Delete the parts of files that no table needs. */
export const sweepParts = () =>
  transact("readwrite", (versions, parts) => {
    const all = versions.getAll();
    const names = parts.getAllKeys();
    names.onsuccess = () => {
      const needed = new Set(all.result.flatMap(({ record }) => record?.parts ?? []));
      for (const name of names.result) if (!needed.has(name)) parts.delete(name);
    };
    return names;
  });

export const clearDatabase = () =>
  transact("readwrite", (versions, parts) => {
    versions.clear();
    parts.clear();
  });
