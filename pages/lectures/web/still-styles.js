// The styles of the copies that still.js makes.

/** The folder of the style sheets and their fonts. */
export const FOLDER = new URL("../../", import.meta.url);

/** @param {string | URL} address */
export async function fetched(address) {
  const response = await fetch(new URL(address, FOLDER));
  if (!response.ok) throw new Error(`${address} did not arrive.`);
  return response;
}

/** A copy has a set size, so the rules that depend on the screen are turned off. @param {...string} more names of sheets */
export async function stillStyles(...more) {
  const [app, ...own] = await Promise.all(
    ["app.css", "still.css", ...more].map(async (name) => (await fetched(name)).text()),
  );
  const sheets = [app.replace(/\/\*.*?\*\//gs, "").replace(/@media[^{]*/g, "@media not all "), ...own];
  return sheets.join("");
}

/** @param {string} address */
export const fontRule = (address) =>
  address && `@font-face { font-family: "Source Sans"; font-weight: 100 900; src: url("${address}"); }`;
