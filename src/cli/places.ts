import { lastAtMost } from "../text/sorted.js";
import { harmless } from "./terminal.js";

/** Names offsets in a file as `file:line`, which terminals and editors turn into links. */
export class Places {
  readonly name: string;
  private readonly lineStarts = [0];

  constructor(file: string, text: string) {
    this.name = file === "-" ? "stdin" : harmless(file);
    for (const { 0: lineEnd, index } of text.matchAll(/\r\n?|\n/g)) this.lineStarts.push(index + lineEnd.length);
  }

  line(offset: number): string {
    return `${this.name}:${lastAtMost(this.lineStarts, offset) + 1}`;
  }

  column(offset: number): string {
    return `${this.line(offset)}:${offset - (this.lineStarts[lastAtMost(this.lineStarts, offset)] ?? 0) + 1}`;
  }
}
