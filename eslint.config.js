import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

/** The subjects that a folder may be kept from, as the imports that would bring them in. */
const subjects = {
  files: "^(node:)?(fs|child_process|http|https|net)(/|$)|/paths\\.js$",
  models: "/(model|summarizer)/",
  inference: "/model/(?!options\\.js$)|/summarizer/(?!summary\\.js$)",
  onnxruntime: "^onnxruntime",
  Markdown: "^@lezer/|/text/|/check/",
  metrics: "/metrics/",
  vscode: "^vscode$|^vscode-languageclient|/extension/",
  LSP: "^vscode-language|/server/",
  "the command line": "^commander$|/cli/",
};

/** The table of docs/architecture.md. */
const editors = ["vscode", "LSP"];
const mustNotKnow = {
  "src/text/**": ["models", "metrics", "files", "onnxruntime", "the command line", ...editors],
  "src/metrics/**": ["models", "files", "onnxruntime", "the command line", ...editors],
  "src/model/**": ["Markdown", "the command line", ...editors],
  "src/summarizer/**": ["onnxruntime", "the command line", ...editors],
  "src/check/**": ["files", "onnxruntime", "the command line", ...editors],
  "src/dataset/**": ["onnxruntime", "the command line", ...editors],
  "src/server/**": ["vscode", "onnxruntime", "the command line"],
  "src/extension/**": ["inference", "metrics", "onnxruntime", "the command line"],
  "src/cli/**": ["vscode", "onnxruntime"],
  "src/index.ts": ["onnxruntime", "the command line", ...editors],
};

/** Covers `import`, `export … from` and `import()`, which no-restricted-imports would miss. */
const boundaries = Object.entries(mustNotKnow).map(([files, names]) => ({
  files: [files],
  rules: {
    "no-restricted-syntax": [
      "error",
      ...names.map((name) => ({
        selector: `[source.value=/${subjects[name].replaceAll("/", "\\x2f")}/]`,
        message: `${files} must not know ${name}. See docs/architecture.md.`,
      })),
    ],
  },
}));

export default defineConfig(
  { ignores: ["dist/", "training/", ".vscode-test/", "runs/"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ["test/**/*.ts"], extends: [typescript.configs.recommended] },
  {
    files: ["{src,bench,scripts}/**/*.ts"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      // `return write(x)` and `() => write(x)` say what they mean.
      "@typescript-eslint/no-confusing-void-expression": [
        "error",
        { ignoreArrowShorthand: true, ignoreVoidReturningFunctions: true },
      ],
      // With noUncheckedIndexedAccess, `!` is how numeric loops say that an index is in bounds.
      "@typescript-eslint/no-non-null-assertion": "off",
    },
  },
  boundaries,
);
