import { styleText } from "node:util";

/** Control characters and those that reorder text. A terminal would obey them instead of showing them. */
const UNSAFE = /[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]/gu;

const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** Text from a document or a path, on one line and with nothing in it that a terminal obeys. */
export function harmless(text: string): string {
  return text.replace(/[\t\r\n]+/g, " ").replace(UNSAFE, escaped);
}

export function print(line: string): void {
  process.stdout.write(`${line}\n`);
}

/** One line of JSON. It parses to the same value, and is as safe to show as `harmless` text. */
export function printJson(value: unknown): void {
  print(JSON.stringify(value).replace(UNSAFE, escaped));
}

/** One line on standard error, in place of any progress bar. */
export function warn(message: string): void {
  process.stderr.write(`${process.stderr.isTTY ? "\r\x1b[K" : ""}${harmless(message)}\n`);
}

/** Colour only where standard output is a terminal that wants it. */
export function paint(style: Parameters<typeof styleText>[0], text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
