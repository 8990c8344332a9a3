import { type AST, getStaticTOMLValue, parseTOML } from "toml-eslint-parser";
import {
  createInsertion,
  findLineEnd,
  getIndentation,
  quoteString,
  type Field,
  type ParsedContent,
  type Scalar,
} from "./syntax.js";

const getKeyPath = ({ key }: AST.TOMLKeyValue | AST.TOMLTable): string[] => getStaticTOMLValue(key);

export function parseToml(content: string): ParsedContent {
  const { body, comments } = parseTOML(content, { tomlVersion: "1.1" });
  const entries = body[0].body;

  function collectScalars(node: AST.TOMLContentNode | AST.TOMLTable, subkey?: string): Scalar[] {
    if (node.type === "TOMLArray") return node.elements.flatMap((element) => collectScalars(element, subkey));
    if (node.type !== "TOMLValue")
      return node.body.flatMap((pair) => collectScalars(pair.value, subkey ?? getKeyPath(pair)[0]));
    const [start, end] = node.range;
    if (node.kind === "boolean") return [];
    if (node.kind !== "string") return [{ value: content.slice(start, end), start, end, subkey }];
    const quoteLength = node.multiline ? 3 : 1;
    const escape = node.style === "basic" ? "\\" : undefined;
    return [{ value: node.value, start: start + quoteLength, end: end - quoteLength, escape, subkey }];
  }

  const fields = entries.map((entry): Field => {
    const node = entry.type === "TOMLTable" ? entry : entry.value;
    return {
      key: getKeyPath(entry)[0]!,
      start: node.range[0],
      end: node.range[1],
      scalars: collectScalars(node, getKeyPath(entry)[1]),
      isEmpty:
        (node.type === "TOMLValue" && node.kind === "string" && !node.value.trim()) ||
        (node.type === "TOMLArray" && !node.elements.length),
    };
  });

  return {
    fields,
    proposeEdits(key, lines) {
      const value = quoteString(lines.join(" "));
      const entry = entries.find((candidate) => getKeyPath(candidate)[0] === key);
      if (!entry) {
        const pair = `${/^[\w-]+$/.test(key) ? key : quoteString(key)} = ${value}`;
        // A pair after a [table] header would belong to that table.
        const last = entries.findLast(({ type }) => type === "TOMLKeyValue");
        if (!last) return [createInsertion(0, `${pair}\n`)];
        const indentation = getIndentation(content, last.range[0]);
        return [createInsertion(findLineEnd(content, last.range[1]), `\n${indentation}${pair}`)];
      }
      if (entry.type === "TOMLTable" || getKeyPath(entry).length > 1) return [];
      // Comments inside an array move above the key.
      const [start, end] = entry.range;
      const indentation = getIndentation(content, start);
      const innerComments = comments
        .filter(({ range }) => start < range[0] && range[0] < end)
        .map(({ range }) => `${content.slice(...range)}\n${indentation}`);
      return [{ start, end, text: innerComments.join("") + content.slice(start, entry.value.range[0]) + value }];
    },
  };
}
