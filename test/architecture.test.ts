import { ESLint } from "eslint";
import typescript from "typescript-eslint";
import { expect, test } from "vitest";
import { packagePath } from "../src/paths.js";

const eslint = new ESLint({ cwd: packagePath(""), overrideConfig: typescript.configs.disableTypeChecked });

test.each([
  ["src/text/a.ts", 'import "node:fs/promises";', "files"],
  ["src/metrics/a.ts", 'await import("../model/load.js");', "models"],
  ["src/model/a.ts", 'export * from "../text/parse.js";', "Markdown"],
  ["src/summarizer/a.ts", 'import "onnxruntime-node";', "onnxruntime"],
  ["src/server/a.ts", 'import "vscode";', "vscode"],
  ["src/extension/a.ts", 'import "../metrics/fusion.js";', "metrics"],
])("%s may not say %s", async (filePath, code, subject) => {
  const [{ messages }] = await eslint.lintText(code, { filePath: packagePath(filePath) });
  expect(messages).toMatchObject([{ message: expect.stringContaining(`must not know ${subject}.`) }]);
});
