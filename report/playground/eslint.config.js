import js from "@eslint/js";
import typescript from "typescript-eslint";

// Tests run partly in Node and partly in the page, so they see the globals of both.
const testGlobals =
  "Blob Buffer URL WebAssembly console document getComputedStyle location performance process window".split(" ");

export default typescript.config(
  js.configs.recommended,
  {
    files: ["*.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
  {
    files: ["tests/*.js"],
    languageOptions: { globals: Object.fromEntries(testGlobals.map((name) => [name, "readonly"])) },
  },
);
