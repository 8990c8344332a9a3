import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Workbench } from "./workbench.js";

const POLL_OPTIONS = { timeout: 60_000 };
const workbench = new Workbench();
beforeAll(() => workbench.start(), 900_000);
afterAll(() => workbench.stop());

test.each([
  [
    "YAML",
    "---\nOwner(s): Ida\nsummary: Mine. # reviewed\n---\n",
    /^---\nOwner\(s\): Ida\nsummary: >- # reviewed\n( {2}.+\n)+---\n$/,
  ],
  [
    "TOML",
    "+++\n'summary' = [\n'Mine.',\n]\n [extra]\nsummary = 'a'\n+++\n",
    /^\+{3}\n'summary' = ".+"\n \[extra\]\nsummary = 'a'\n\+{3}\n$/,
  ],
])("the user's summary in %s front matter is replaced only after a click on Replace", async (_, block, expected) => {
  const project = workbench.project();
  const path = join(project, "ferry.md");
  const body = readFileSync(path, "utf8");
  writeFileSync(path, block + body);
  const window = await workbench.open(project);
  await window.summarize();
  await window.command("GEMINI: Insert the summary into front matter");
  const question = window.page.locator(".notification-list-item", { hasText: "already has a summary" });
  await question.waitFor();
  const oldLine = window.source.locator(".view-line", { hasText: "Mine." });
  expect(await oldLine.count()).toBe(1);

  await question.getByRole("button", { name: "Replace" }).click();
  await oldLine.waitFor({ state: "detached" });
  await window.source.click({ position: { x: 150, y: 10 } });
  await window.page.keyboard.press("Control+s");
  await expect.poll(() => readFileSync(path, "utf8").replace(body, ""), POLL_OPTIONS).toMatch(expected);
  await window.page.close();
});
