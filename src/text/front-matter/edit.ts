import { SummarizerError } from "../../errors.js";
import { findField, type FrontMatter, readFrontMatter } from "./read.js";
import { createInsertion, type TextEdit } from "./syntax.js";
import { parseYaml } from "./yaml.js";

export interface FieldEdit extends TextEdit {
  /** The source of the value that the edit replaces. Undefined if the field is missing or empty. */
  oldValue?: string;
}

export const applyEdit = (text: string, edit: TextEdit): string =>
  text.slice(0, edit.start) + edit.text + text.slice(edit.end);

/** Replaces each LF of `insertedText` with the first line break of `text`. */
export const matchLineBreaks = (insertedText: string, text: string): string =>
  insertedText.replaceAll("\n", /\r\n?|\n/.exec(text)?.[0] ?? "\n");

/** The source of the value of the top-level field `key`. Undefined if the field is missing or empty. */
export function getFieldSource(text: string, key: string): string | undefined {
  const frontMatter = readFrontMatter(text);
  const field = frontMatter && findField(frontMatter, key);
  return !field || field.isEmpty ? undefined : text.slice(frontMatter.content.start).slice(field.start, field.end);
}

/**
 * The edit that sets the top-level field `key` to `lines` joined by spaces, and creates the front matter if `text` has
 * none. Comments and other fields are preserved. Throws a `SummarizerError` if no edit can preserve them.
 */
export function planFieldEdit(text: string, key: string, lines: string[]): FieldEdit {
  const cleanLines = lines.map((line) => line.replace(/[\s\p{Cc}\p{Cs}\uFFFE\uFFFF]+/gu, " ").trim()).filter(Boolean);
  const frontMatter = readFrontMatter(text);
  if (!frontMatter) {
    const [field] = parseYaml("").proposeEdits(key, cleanLines);
    return createInsertion(Number(text.startsWith("\uFEFF")), matchLineBreaks(`---\n${field!.text}---\n\n`, text));
  }
  const { language, content, error } = frontMatter;
  if (error) throw new SummarizerError(`The ${language} front matter cannot be parsed: ${error}. Correct it first.`);

  const name = findField(frontMatter, key)?.key ?? key;
  const otherFields = serializeOtherFields(frontMatter, name);
  for (const proposal of frontMatter.proposeEdits(name, cleanLines)) {
    const [start, end] = [content.start + proposal.start, content.start + proposal.end];
    const edit = { start, end, text: matchLineBreaks(proposal.text, text) };
    // The result is parsed again, so an edit that has any other effect is never returned.
    const result = readFrontMatter(applyEdit(text, edit));
    const values = result?.fields.filter((field) => field.key === name).map(({ scalars }) => scalars[0]?.value);
    const isSet = values?.length === 1 && values[0] === cleanLines.join(" ");
    if (result && isSet && serializeOtherFields(result, name) === otherFields)
      return { ...edit, oldValue: getFieldSource(text, name) };
  }
  throw new SummarizerError(
    `The ${language} field "${name}" cannot be set without changing others: it may be a table, a duplicate key or an anchor. Rename or remove it.`,
  );
}

function serializeOtherFields({ fields }: FrontMatter, excludedKey: string): string {
  const otherFields = fields.filter(({ key }) => key !== excludedKey);
  return JSON.stringify(otherFields.map(({ key, start, end, scalars }) => [key, end - start, scalars.length]));
}
