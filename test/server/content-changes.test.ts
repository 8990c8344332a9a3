import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { applyContentChanges, getOffsets } from "../../src/server/content-changes.js";
import { OpenDocument } from "../../src/server/open-document.js";
import { smallestEdit } from "../../src/server/revision.js";
import { createLayout1Summary } from "./stored-summary.js";

const createDocument = (text: string) => TextDocument.create("file:///a.md", "markdown", 1, text);
const createText = (maxLength: number) =>
  fc.string({ unit: fc.constantFrom("a", "b", "\n", "\r", "\r\n"), maxLength, size: "max" });
const position = fc.record({ line: fc.nat(6), character: fc.nat(4) });
const change = fc.oneof(
  { weight: 1, arbitrary: fc.record({ text: createText(12) }) },
  { weight: 5, arbitrary: fc.record({ range: fc.record({ start: position, end: position }), text: createText(3) }) },
  { weight: 9, arbitrary: fc.record({ range: position.map((start) => ({ start, end: start })), text: createText(3) }) },
);

test("a batch gives the same text and edits as its changes applied one by one", () => {
  fc.assert(
    fc.property(createText(16), fc.array(change, { maxLength: 6 }), (text, changes) => {
      let expectedText = text;
      const expectedEdits = changes.map((one) => {
        const { start, end } =
          "range" in one ? getOffsets(createDocument(expectedText), one.range) : { start: 0, end: expectedText.length };
        const edit = smallestEdit(start, expectedText.slice(start, end), one.text);
        expectedText = expectedText.slice(0, start) + one.text + expectedText.slice(end);
        return edit;
      });
      const document = createDocument(text);
      expect(applyContentChanges(document, changes, 2)).toEqual(expectedEdits);
      expect([document.getText(), document.version]).toEqual([expectedText, 2]);
      expect(document.lineCount).toBe(createDocument(expectedText).lineCount);
    }),
    { seed: 3, numRuns: 10_000 },
  );
});

test.each(["ascending", "descending"])("Replace All in %s order copies the text once", (order) => {
  const document = createDocument("old text\r\n".repeat(9000));
  const changes = Array.from({ length: 9000 }, (_, line) => ({
    range: { start: { line, character: 0 }, end: { line, character: 3 } },
    text: "newer",
  }));
  const update = vi.spyOn(TextDocument, "update");
  applyContentChanges(document, order === "ascending" ? changes : changes.toReversed(), 2);
  expect(update).toHaveBeenCalledOnce();
  update.mockRestore();
  expect(document.getText()).toBe("newer text\r\n".repeat(9000));
});

test("a summary is not followed through the same edit twice", () => {
  const text = "The ferry leaves at noon.";
  const document = new OpenDocument({ uri: "file:///a.md", languageId: "markdown", version: 1, text });
  const { revision } = document;
  const value = createLayout1Summary(text, [{ kind: "quoted", text, sources: [text] }]);
  document.commit({ value, revision } as OpenDocument["kept"]);
  const start = { line: 0, character: 0 };
  const insertSpace = () => document.edit([{ range: { start, end: start }, text: " " }], 2);
  insertSpace();
  expect(document.lines[0].sources[0].start).toBe(1);
  const readFirstEdit = vi.fn();
  Object.defineProperty(revision, "next", { get: readFirstEdit });
  insertSpace();
  expect(document.lines[0].sources[0].start).toBe(2);
  expect(readFirstEdit).not.toHaveBeenCalled();
});
