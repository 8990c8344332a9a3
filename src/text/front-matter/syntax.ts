import type { Range } from "../document.js";

/** A decoded string, number or date. The range is its source, without quotes or a block scalar's header. */
export interface Scalar extends Range {
  value: string;
  /** The character that starts an escape sequence in the source, if the scalar's style has one. */
  escape?: "\\" | "'";
  /** In TOML, the second key of the scalar's path: `summary` for `params.summary`. */
  subkey?: string;
}

export interface TextEdit extends Range {
  text: string;
}

/** A top-level field. The range is the source of its value. */
export interface Field extends Range {
  key: string;
  /** The scalars in the value, at any depth. */
  scalars: Scalar[];
  /** The value is null, a blank string or an empty list. */
  isEmpty: boolean;
}

/** The text between the fences of a front-matter block, parsed. All offsets are relative to that text. */
export interface ParsedContent {
  fields: Field[];
  /** Edits that set the field `key` to `lines` joined by spaces, the preferred one first. Line breaks are LF. */
  proposeEdits(key: string, lines: string[]): TextEdit[];
}

/** Throws if `content` is not a mapping in the parser's language. */
export type ContentParser = (content: string) => ParsedContent;

/** A double-quoted string that is valid in JSON, TOML and YAML. */
export function quoteString(value: string): string {
  return JSON.stringify(value).replace(
    /[\x7F-\x9F\u2028\u2029\uFEFF\uFFFE\uFFFF]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** The offset of the first line break at or after `offset`, or the length of `text`. */
export function findLineEnd(text: string, offset: number): number {
  const distance = text.slice(offset).search(/[\r\n]/);
  return distance < 0 ? text.length : offset + distance;
}

/** The indentation of the line that contains `offset`. */
export function getIndentation(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.slice(0, offset).lastIndexOf("\n") + 1))![0];
}

export const createInsertion = (offset: number, text: string): TextEdit => ({ start: offset, end: offset, text });

/** Adds a member to the JSON object or YAML flow mapping whose opening brace is at `braceOffset`. */
export function insertMember(content: string, braceOffset: number, key: string, value: string): TextEdit {
  const [, whitespace = "", next] = /^(\s*)(.)/.exec(content.slice(braceOffset + 1)) ?? [];
  const member = `${whitespace.replaceAll("\r", "")}${quoteString(key)}: ${quoteString(value)}`;
  return createInsertion(braceOffset + 1, next === "}" ? member : `${member},`);
}
