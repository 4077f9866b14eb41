// Using localStorage and sessionStorage, which may be forbidden, as in some frames. The workspace says so.

/** @template T @param {() => T} use */
export function tolerantly(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @param {() => Storage} storage @param {string} name */
export const readStored = (storage, name) => tolerantly(() => JSON.parse(storage().getItem(name) ?? "null"));
