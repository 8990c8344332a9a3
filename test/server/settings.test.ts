import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { MARKDOWN_LANGUAGES } from "../../src/server/names.js";
import { readSettings } from "../../src/server/settings.js";

test("settings that are left out, null or empty take their defaults", () => {
  expect(readSettings({ sentences: null, model: "", fusion: 0 })).toEqual({ ...readSettings(null), fusion: 0 });
  expect(readSettings(null)).toMatchObject({ profile: "docs", style: "auto", device: "auto", checkSummaries: true });
});

test.each([{ profile: "poems" }, { sentences: 0 }, { fusion: 2 }, { beams: "2" }])("%o is refused by name", (given) => {
  expect(() => readSettings(given)).toThrow(`geminiSummarizer.${Object.keys(given)[0]}`);
});

test("an untrusted workspace can set neither the model nor where it comes from", () => {
  const { restrictedConfigurations } = manifest.capabilities.untrustedWorkspaces;
  expect(restrictedConfigurations).toEqual(["geminiSummarizer.model", "geminiSummarizer.endpoint"]);
});

test("the extension changes editor defaults only for its own language", () => {
  expect(Object.keys(manifest.contributes.configurationDefaults)).toEqual(["[gemini-summary]"]);
});

test("every Markdown language activates the extension and has its commands", () => {
  const { menus, keybindings } = manifest.contributes;
  const conditions = [...Object.values(menus).flat(), ...keybindings].map(({ when }) => when);
  for (const language of MARKDOWN_LANGUAGES) expect(manifest.activationEvents).toContain(`onLanguage:${language}`);
  for (const condition of conditions.filter((when) => when.includes("LangId"))) {
    expect(condition).toContain(MARKDOWN_LANGUAGES.join("|"));
  }
});

test("the manual lists every setting", () => {
  const manual = readFileSync("docs/editor.md", "utf8");
  for (const id of Object.keys(manifest.contributes.configuration.properties)) {
    expect(manual).toContain(`| \`${id.split(".")[1]}\``);
  }
});
