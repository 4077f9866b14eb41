// Tells the style sheets which theme is on, as `data-theme` on <html>. Safari before 17.5 cannot choose a colour by scheme.

const app = document.querySelector(".stApp");

if (app) {
  const follow = () => (document.documentElement.dataset.theme = getComputedStyle(app).colorScheme);
  new MutationObserver(follow).observe(app, { attributeFilter: ["class"] });
  follow();
}
