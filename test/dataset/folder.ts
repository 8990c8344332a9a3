import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

export const RECORDS = [
  {
    id: "a",
    document:
      'The board met in Kelby on Monday. It voted to dredge the channel; crews said "at last". Work starts in spring.',
    summary: "Work starts in spring\nNobody expected such quick agreement",
  },
  {
    id: "b",
    document: "The café closed in June. Its owner, Zoë, moved to the coast.",
    summary: "Zoë moved to the coast.",
  },
];

export const toJsonLines = (records: object[]) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

/** A folder that lasts for one test. */
export function folderWith(files: Record<string, string | Uint8Array>) {
  const root = mkdtempSync(join(tmpdir(), "gemini-dataset-"));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const path = (name: string) => join(root, name);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  }
  const text = (name: string) => readFileSync(path(name), "utf8");
  const records = (name: string) =>
    text(name)
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  return { path, text, records, names: () => readdirSync(root).sort() };
}
