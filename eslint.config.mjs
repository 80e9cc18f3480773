import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";

export default defineConfig([
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-eval": "error", "no-implied-eval": "error", "no-var": "error", "prefer-const": "error" } },
  // The viewer's files are joined into one script of the page.
  { files: ["core/**/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  // Tests run in Node.js, and pass functions to the page.
  { files: ["**/*.mjs"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
]);
