// A slide's words come with empty pictures of the right size. Their content comes from pages/lectures/picture_route.py.

import { post, RETRY_MS } from "../../live/web/api.js";

const TRIES = 5;

/** Data URLs, by digest. A blob's URL would not do: opened in a tab, an SVG could run as a page of ours. @type {Map<string, Promise<string>>} */
const fetched = new Map();

/** @param {string} digest @returns {Promise<string>} "" if it did not come */
async function fetchPicture(digest) {
  for (let tries = 0; tries < TRIES; tries++) {
    const answer = await post("picture", {}, { about: digest }).catch(() => undefined);
    if (answer) return answer.url;
    await new Promise((later) => setTimeout(later, RETRY_MS * 2 ** tries));
  }
  fetched.delete(digest);
  return "";
}

/** @param {string} digest */
function picture(digest) {
  if (!fetched.has(digest)) fetched.set(digest, fetchPicture(digest));
  return /** @type {Promise<string>} */ (fetched.get(digest));
}

/** Fill the pictures in an element that are still empty. @param {ParentNode} words */
export async function showPictures(words) {
  const images = words.querySelectorAll("img[data-picture]:not([src])");
  await Promise.all(
    [...images].map(async (image) => {
      const url = await picture(image.getAttribute("data-picture") ?? "");
      if (url) image.setAttribute("src", url);
    }),
  );
}

/** Fetch the pictures of words that will be shown soon. @param {string} html */
export function fetchPictures(html) {
  for (const [, digest] of html.matchAll(/<img data-picture="(\w+)"/g)) picture(digest);
}
