import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["client/web/**", "server/web/**"], languageOptions: { globals: globals.browser } },
  { ignores: ["client/web/**", "server/web/**"], languageOptions: { globals: globals.nodeBuiltin } },
  // The end-to-end tests pass functions to a page, which runs them in the browser.
  { files: ["e2e/**"], languageOptions: { globals: globals.browser } },
];
