import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { buildExtensionPage, unlinkFiles } from "../scripts/extension-page.js";
import { packagePath } from "../src/paths.js";

test.each([
  ["See [the *store*](devices.md#the-store).", "See the *store* (`docs/devices.md`)."],
  ["[Licence](../LICENSE 'MIT')", "Licence (`LICENSE`)"],
  ["A ![picture](../media/a.png)B", "A B"],
  ["[![picture](a.png) B](b.md)", " B (`docs/b.md`)"],
  ["[Limits](../README.md#limits), [README](../README.md)", "[Limits](#limits), README"],
  ["| A |\n| - |\n| [B](b.md) |", "| A |\n| - |\n| B (`docs/b.md`) |"],
])("the relative links of %j are rewritten", (markdown, expected) => {
  expect(unlinkFiles(markdown, "docs/editor.md", ["README.md"])).toBe(expected);
});

test.each([
  "[A](#a) [B](https://example.org/b.md) ![C](https://example.org/c.png)",
  "`[A](a.md)`",
  "```\n[A](a.md)\n```",
  "[www.example.org]",
])("%j is unchanged", (markdown) => expect(unlinkFiles(markdown, "README.md")).toBe(markdown));

test("the extension's page has the editor's manual, and no relative link or image", () => {
  const page = buildExtensionPage(["README.md", "docs/editor.md"], (path) => readFileSync(packagePath(path), "utf8"));
  expect(page).toContain("## Settings");
  expect(page.replace(/^```[^]*?^```|`[^`\n]*`/gm, "")).not.toMatch(/\]\((?!#|https:)|<img/);
});
