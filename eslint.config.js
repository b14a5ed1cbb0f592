import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/", ".tools/", "dist/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error", "no-shadow": "error" } },
  { files: ["app/**"], languageOptions: { globals: globals.browser } },
  { files: ["app/**/worker.js"], languageOptions: { globals: { RELEASE: "readonly" } } },
  { ignores: ["app/**"], languageOptions: { globals: globals.node } },
];
