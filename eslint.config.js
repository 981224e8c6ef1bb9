import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target"] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  // A solution is a script, whose function the harness calls.
  { files: ["tests/solutions/*.js"], languageOptions: { sourceType: "script" } },
];
