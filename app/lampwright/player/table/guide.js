export { guideSections } from "../core/dom.js";
