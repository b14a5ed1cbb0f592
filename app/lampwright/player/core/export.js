export { copy, download } from "./dom.js";
