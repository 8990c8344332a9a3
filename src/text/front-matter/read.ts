import type { Range } from "../document.js";
import { findObjectEnd, parseJson } from "./json.js";
import type { ContentParser, Field, ParsedContent, Scalar } from "./syntax.js";
import { parseToml } from "./toml.js";
import { parseYaml } from "./yaml.js";

type Language = "YAML" | "TOML" | "JSON" | "JavaScript";

/** The range includes the fences. */
interface Block extends Range {
  language: Language;
  /** The range that is parsed. Offsets in `fields` and in proposed edits are relative to its start. */
  content: Range;
}

export interface FrontMatter extends Block, ParsedContent {
  /** Why the content could not be parsed. There are then no fields. */
  error?: string;
}

/** The fields that hold a summary of the document. */
const SUMMARY_KEY = /^(?:summary|abstract|description|tl;?dr)$/i;
/** The TOML tables in which Hugo and Zola keep a page's custom fields. */
const CUSTOM_TABLE_KEY = /^(?:params|extra)$/i;

const PARSERS: Record<Language, ContentParser> = {
  YAML: parseYaml,
  TOML: parseToml,
  JSON: parseJson,
  JavaScript() {
    throw new SyntaxError("Only YAML, TOML and JSON are supported");
  },
};
const LANGUAGES: Record<string, Language> = {
  "---": "YAML",
  "---yaml": "YAML",
  "---yml": "YAML",
  "+++": "TOML",
  "---toml": "TOML",
  ";;;": "JSON",
  "---json": "JSON",
  "---js": "JavaScript",
  "---javascript": "JavaScript",
};
/** The parsers are many times slower than the Markdown parser, and run after every pause in typing. */
const MAX_CONTENT_LENGTH = 256 * 1024;
const OPENING_FENCE = /^(---|\+\+\+|;;;)([a-z]*)[ \t]*(?:\r\n?|\n)/;
/** A first line that marks content as front matter even if it has a syntax error. */
const ENTRY_LINE =
  /^(?:["']?[\p{L}\d_$@.-]+["']? *[:=]|\p{L}[^\s:]*(?: [^\s:]+){0,4}:(?:\s|$)|\[+[\w."-]+\]+\s*$|\{\s*(?:"|$))/u;

/** The YAML, TOML or JSON front matter of `text`. Prose between two thematic breaks is not front matter. */
export function readFrontMatter(text: string): FrontMatter | undefined {
  const block = findBlock(text);
  if (!block) return undefined;
  // The parsers do not accept a lone CR as a line break.
  const content = text.slice(block.content.start, block.content.end).replace(/\r(?!\n)/g, "\n");
  const firstLine = /^[ \t]*([^\s#].*)/m.exec(content)?.[1] ?? "";
  // After a blank line, "The rule is simple: no pets." is a paragraph, although it is also valid YAML.
  const startsWithBlankLine = block.language === "YAML" && /^[ \t]*\r?\n/.test(content);
  const isPhrase = (key: string) => startsWithBlankLine && /\S \S/.test(key);
  try {
    if (content.length > MAX_CONTENT_LENGTH) throw new RangeError(`It is over ${MAX_CONTENT_LENGTH} characters long`);
    const parsed = PARSERS[block.language](content);
    const isProse = parsed.fields.length > 0 && parsed.fields.every(({ key }) => isPhrase(key));
    return isProse ? undefined : { ...block, ...parsed };
  } catch (error) {
    const entry = ENTRY_LINE.exec(firstLine)?.[0];
    const endsWithParagraph = /[.!?]\r?\n\r?\n$/.test(content) && block.language === "YAML";
    const isProse = entry === undefined || isPhrase(entry) || (endsWithParagraph && /\S \S/.test(entry));
    if (isProse && block.language !== "JavaScript") return undefined;
    return { ...block, fields: [], proposeEdits: () => [], error: (error as Error).message.replace(/\.$/, "") };
  }
}

/** The field named `key`, or else one whose name differs only in case, as Hugo reads it. */
export function findField({ fields }: FrontMatter, key: string): Field | undefined {
  const matches = fields.filter((field) => field.key.toLowerCase() === key.toLowerCase());
  return matches.find((field) => field.key === key) ?? matches[0];
}

/** Whether `scalar`, which is in `field`, is part of a summary of the document. */
export function isSummaryScalar({ key }: Field, { subkey = "" }: Scalar): boolean {
  return SUMMARY_KEY.test(CUSTOM_TABLE_KEY.test(key) ? subkey : key);
}

function findBlock(text: string): Block | undefined {
  // Hugo accepts blank lines before the block.
  const start = text.search(/[^\s]/);
  if (start < 0 || /[ \t]/.test(text.charAt(start - 1))) return undefined;
  const rest = text.slice(start);
  if (/^\{\s*"/.test(rest)) {
    const end = findObjectEnd(text, start);
    if (end === undefined || !/^[ \t]*(?:[\r\n]|$)/.test(text.slice(end))) return undefined;
    return { language: "JSON", start, end, content: { start, end } };
  }
  const [opening, fence, name] = OPENING_FENCE.exec(rest) ?? [];
  const language = LANGUAGES[`${fence}${name}`];
  if (!opening || !language) return undefined;
  const closingFence = fence === "---" ? String.raw`---|\.\.\.` : fence === "+++" ? String.raw`\+\+\+` : ";;;";
  const closing = new RegExp(String.raw`(?<=[\r\n])(?:${closingFence})[ \t]*(?=[\r\n]|$)`).exec(rest);
  if (!closing) return undefined;
  const content = { start: start + opening.length, end: start + closing.index };
  return { language, start, end: content.end + closing[0].length, content };
}
