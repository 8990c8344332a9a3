import { expect, test } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { findParagraphEnd } from "../../src/server/hint-positions.js";

test.each([
  ["a wrapped paragraph", "x\n\nA\nxx\n\nx", [3, 2]],
  ["a paragraph with CRLF", "A x\r\n\r\nx", [0, 3]],
  ["a list item", "- A\n  xx\n- x", [1, 4]],
  ["a paragraph before a fence", "A\n```\nx\n```", [0, 1]],
  ["the last line", "x\nA x", [1, 3]],
  ["the source's line, in a long paragraph", `A\n${"x\n".repeat(20)}`, [0, 1]],
])("a hint follows %s", (_, text, [line, character]) => {
  const document = TextDocument.create("file:///a.md", "markdown", 1, text);
  expect(findParagraphEnd(document, text.indexOf("A"))).toEqual({ line, character });
});
