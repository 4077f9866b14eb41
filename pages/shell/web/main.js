// What Streamlit mounts: see pages/shell/component.py. Every module of every web/ folder is loaded with it.

export { classroom } from "../../classroom/web/entry.js";
export { player } from "../../lectures/web/player.js";
export { glossary } from "../../lessons/web/glossary.js";
export { figure } from "../../live/web/figure.js";
export { live } from "../../live/web/page-views.js";
export { browserStorage, greeter, workList } from "../../workspace/web/browser-storage.js";
export { copier } from "./copier.js";
export { typing } from "./typing.js";
