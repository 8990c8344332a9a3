import { CST, isAlias, isMap, isScalar, isSeq, Lexer, parseDocument, visit } from "yaml";
import type { Pair, ParsedNode } from "yaml";
import type { Range } from "../document.js";
import {
  createInsertion,
  findLineEnd,
  getIndentation,
  insertMember,
  quoteString,
  type Field,
  type ParsedContent,
  type Scalar,
  type TextEdit,
} from "./syntax.js";

type Entry = Pair<ParsedNode, ParsedNode | null>;

const QUOTED_OR_FLOW_VALUE = /^([^\s#][^:\n]*: +)("(?:[^"\\]|\\[^])*"|'(?:[^']|'')*'|\[[^[\]#]*\])/gm;

export function parseYaml(content: string): ParsedContent {
  try {
    return parseStrictYaml(content);
  } catch {
    // Jekyll and Hugo accept continuation lines without indentation in these values. Joining them moves no offset.
    const joinLines = (_: string, key: string, value: string) => key + value.replace(/[\r\n]/g, " ");
    return parseStrictYaml(content.replace(QUOTED_OR_FLOW_VALUE, joinLines));
  }
}

function parseStrictYaml(content: string): ParsedContent {
  // The check for unique keys takes quadratic time.
  const document = parseDocument(content, { uniqueKeys: false, prettyErrors: false });
  const { contents: root, errors } = document;
  if (errors[0]) throw errors[0];
  if (root && !isMap(root)) throw new SyntaxError("The top level is not a mapping");

  const anchors = new Map<string, ParsedNode>();
  const aliasTargets = new Map<unknown, ParsedNode | undefined>();
  visit(document, {
    Node(_, node) {
      if (isAlias(node)) aliasTargets.set(node, anchors.get(node.source));
      else if (node.anchor) anchors.set(node.anchor, node as ParsedNode);
    },
  });

  function collectScalars(node: ParsedNode | null): Scalar[] {
    if (isMap(node)) return node.items.flatMap(({ value }) => collectScalars(value));
    if (isSeq(node)) return node.items.flatMap(collectScalars);
    if (!isScalar(node) || node.value === null || typeof node.value === "boolean") return [];
    const [start, end] = node.range;
    const { type, source: value } = node;
    if (type === "PLAIN") return [{ value, start, end }];
    if (type?.startsWith("BLOCK")) return [{ value, start: findLineEnd(content, start), end }];
    return [{ value, start: start + 1, end: end - 1, escape: type === "QUOTE_DOUBLE" ? "\\" : "'" }];
  }

  const entries: Entry[] = root?.items ?? [];
  const fields = entries.map(({ key, value }): Field => {
    const [start, end] = value?.range ?? [key.range[1], key.range[1]];
    // Only an alias of a scalar is resolved: aliases of collections can expand exponentially.
    const target = aliasTargets.get(value);
    return {
      key: isScalar(key) ? key.source : content.slice(key.range[0], key.range[1]),
      start,
      end: start + content.slice(start, end).trimEnd().length,
      scalars: collectScalars(isScalar(target) ? target : value),
      isEmpty: isScalar(value)
        ? value.value === null || !value.source.trim()
        : !value || (isSeq(value) && !value.items.length),
    };
  });

  return {
    fields,
    proposeEdits(key, lines) {
      const index = fields.findIndex((field) => field.key === key);
      const [entry, field] = [entries[index], fields[index]];
      const quoted = quoteString(lines.join(" "));
      const indentation = getIndentation(content, root?.range[0] ?? 0);
      const folded = lines.map((line) => `\n${indentation}  ${line}`).join("");
      if (!entry || !field) {
        if (root?.flow) return [insertMember(content, root.range[0], key, lines.join(" "))];
        const name = `${indentation}${/^\p{L}[\p{L}\d_-]*$/u.test(key) ? key : quoteString(key)}`;
        return [`>-${folded}`, quoted].map((value) => createInsertion(content.length, `${name}: ${value}\n`));
      }
      const keyEnd = entry.key.range[1];
      // Replacing an anchor would change the fields that refer to it.
      if ([...aliasTargets.values()].some((node) => node && node.range[0] >= keyEnd && node.range[0] < field.end))
        return [];
      if (root?.flow) return [{ start: field.start, end: field.end, text: quoted }];

      const range = { start: content.indexOf(":", keyEnd) + 1, end: findLineEnd(content, field.end) };
      const [firstComment = "", ...otherComments] = findComments(content, range);
      const suffix = otherComments.map((comment) => `\n${indentation}${comment.trimStart()}`).join("");
      // A block scalar would absorb an indented comment below it. The quoted form is for that case.
      return [` >-${firstComment}${folded}`, ` ${quoted}${firstComment}`].map((value): TextEdit => ({
        ...range,
        text: value + suffix,
      }));
    },
  };
}

/** The comments in `range`, each with the spaces before it. */
function findComments(content: string, { start, end }: Range): string[] {
  const comments: string[] = [];
  let offset = 0;
  let previous = "";
  for (const token of new Lexer().lex(content)) {
    if (token.startsWith("#") && previous !== CST.SCALAR && start <= offset && offset < end)
      comments.push(`${/^[ \t]+$/.test(previous) ? previous : " "}${token.replace(/\r$/, "")}`);
    if (token !== CST.SCALAR && token !== CST.DOCUMENT && token !== CST.FLOW_END) offset += token.length;
    previous = token;
  }
  return comments;
}
