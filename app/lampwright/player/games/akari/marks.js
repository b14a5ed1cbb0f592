export { setOf } from "../../core/grid.js";
