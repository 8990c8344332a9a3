import { parse, type Node, type ValueNode } from "@humanwhocodes/momoa";
import type { Range } from "../document.js";
import { insertMember, quoteString, type Field, type ParsedContent, type Scalar } from "./syntax.js";

const getRange = ({ loc }: Node): Range => ({ start: loc.start.offset, end: loc.end.offset });

export function parseJson(content: string): ParsedContent {
  const { body } = parse(content);
  if (body.type !== "Object") throw new SyntaxError("The top level is not an object");
  const fields = body.members.map(({ name, value }): Field => ({
    key: name.type === "String" ? name.value : name.name,
    ...getRange(value),
    scalars: collectScalars(value),
    isEmpty:
      value.type === "Null" ||
      (value.type === "String" && !value.value.trim()) ||
      (value.type === "Array" && !value.elements.length),
  }));
  return {
    fields,
    proposeEdits(key, lines) {
      const field = fields.find((candidate) => candidate.key === key);
      if (!field) return [insertMember(content, getRange(body).start, key, lines.join(" "))];
      return [{ start: field.start, end: field.end, text: quoteString(lines.join(" ")) }];
    },
  };
}

function collectScalars(node: ValueNode): Scalar[] {
  const { start, end } = getRange(node);
  if (node.type === "String") return [{ value: node.value, start: start + 1, end: end - 1, escape: "\\" }];
  if (node.type === "Number") return [{ value: String(node.value), start, end }];
  const children = node.type === "Array" ? node.elements : node.type === "Object" ? node.members : [];
  return children.flatMap(({ value }) => collectScalars(value));
}

/** The offset after the brace that closes the object at `start`. JSON front matter has no closing fence. */
export function findObjectEnd(text: string, start: number): number | undefined {
  let depth = 0;
  let isInString = false;
  for (const { 0: token, index } of text.slice(start).matchAll(/\\.|["{}\n]/g)) {
    if (token === '"' || token === "\n") isInString = token === '"' && !isInString;
    else if (isInString) continue;
    else if (token === "{") depth++;
    else if (token === "}" && --depth === 0) return start + index + 1;
  }
  return undefined;
}
