import { Tokenizer } from "htmlparser2";
import type { DocumentBuilder, Placement } from "../builder.js";
import { Prose, type SpanKind } from "../prose.js";
import type { TagClassifier } from "./html-tags.js";

const SPANS = new Map<string, SpanKind>([
  ["a", "links"],
  ["b", "strong"],
  ["strong", "strong"],
  ["s", "struck"],
  ["del", "struck"],
  ["strike", "struck"],
  ["code", "code"],
  ["kbd", "code"],
  ["samp", "code"],
  ["tt", "code"],
  ["em", "other"],
  ["i", "other"],
  ["mark", "other"],
  ["span", "other"],
  ["u", "other"],
]);

const BLOCK =
  /^(?:p|div|li|ul|ol|dl|dt|dd|h[1-6]|hr|blockquote|details|summary|section|article|aside|header|footer|nav|center|figure|figcaption|tr|td|th)$/;

/** Elements whose text is not prose, and what a reader sees in its place. */
const NOT_PROSE = new Map<string, "table" | "code" | undefined>([
  ["table", "table"],
  ["pre", "code"],
  ["textarea", "code"],
  ["script", undefined],
  ["style", undefined],
  ["svg", undefined],
  ["video", undefined],
  ["audio", undefined],
  ["iframe", undefined],
]);

/** How many characters after `<sup>` or `<sub>` are searched for its end tag. */
export const SCRIPT_LOOKAHEAD = 200;
/** Superscripts that read correctly on the baseline: ordinal suffixes, symbols and bracketed notes. */
const BASELINE_SUPERSCRIPT = /^(?:st|nd|rd|th|e|er|re|ème|TM|SM|&(?:reg|trade|copy|dagger);|\\?\[.*\]|[^\p{L}\d]*)$/u;

/** Follows the tags inside one paragraph. */
export class InlineTags {
  private readonly closers = new Map<string, (sourceEnd: number) => void>();

  private scriptSuffix = "";

  constructor(private readonly prose: Prose) {}

  /** `following` is the source after the tag, up to SCRIPT_LOOKAHEAD characters. */
  open(name: string, start: number, following: string): void {
    const kind = SPANS.get(name);
    if (kind) this.closers.set(name, this.prose.open(kind, start));
    else if (name === "br" || BLOCK.test(name)) this.prose.addBreak();
    else if (name === "sup" || name === "sub") {
      const content = /^([^]*?)<\/su[bp]/i.exec(following)?.[1];
      if (content) this.openScript(name, content, start);
    }
  }

  /** Separates a superscript or subscript from its base, so that 2 to the 20th is `2^20` and not `220`. */
  openScript(name: "sup" | "sub", content: string, start: number): void {
    const text = content.replace(/<[^<>]*>|\]\([^()]*\)/g, (markup) => (markup.startsWith("]") ? "]" : "")).trim();
    const base = this.prose.getLastCharacter();
    const isLink = /^\[[^[\]]*\]\(/.test(content);
    const label = isLink ? text.slice(1, -1) : text;
    let prefix = "";
    if (name === "sub") prefix = /\d/.test(base) && /^\d/.test(label) ? "_" : "";
    else if (BASELINE_SUPERSCRIPT.test(label) || !base) prefix = "";
    else if (/^\d[\d, –-]*$/.test(label) && (isLink || /<a\b/i.test(content) || /[.,;:!?"”]/.test(base))) prefix = "[";
    else if (/[\p{L}\d)\]]/u.test(base)) prefix = /.[ +*/−-]/.test(label) && !label.startsWith("(") ? "^(" : "^";
    if (prefix) this.prose.addDecoded(prefix, start, start + 1);
    this.scriptSuffix = { "[": "]", "^(": ")" }[prefix] ?? "";
  }

  closeScript(end: number): void {
    if (this.scriptSuffix) this.prose.addDecoded(this.scriptSuffix, end - 1, end);
    this.scriptSuffix = "";
  }

  close(name: string, end: number): void {
    if (name === "sup") this.closeScript(end);
    this.closers.get(name)?.(end);
    this.closers.delete(name);
  }
}

/** Reads a document's HTML blocks in order. */
export class HtmlReader {
  /** A blank line ends an HTML block but not its table, whose cells may go on in Markdown. */
  openTables = 0;

  constructor(private readonly tagClassifier: TagClassifier) {}

  read(html: string, offset: number, builder: DocumentBuilder, placement: Placement): void {
    let prose = new Prose();
    let tags = new InlineTags(prose);
    let level = 0;
    let enclosing: string | undefined;

    const flush = () => {
      const shown = this.openTables ? "table" : NOT_PROSE.get(enclosing ?? "");
      if (shown) builder.note(shown, prose.text);
      else if (level && prose.text) {
        builder.addHeading({ text: prose.text, level, ...prose.sourceRange({ start: 0, end: prose.text.length }) });
      } else if (!enclosing) builder.addParagraph(prose, placement);
      prose = new Prose();
      tags = new InlineTags(prose);
    };
    const endsParagraph = (name: string) => BLOCK.test(name) || NOT_PROSE.has(name);

    let [tagStart, tagName] = [0, ""];
    const readStartTag = (lastIndex: number): void => {
      const [name, tag] = [tagName, html.slice(tagStart, lastIndex + 1)];
      const isElement = endsParagraph(name) || this.tagClassifier.isMarkup(tag, offset + tagStart);
      if (!isElement) return prose.addLiteral(tag, offset + tagStart);
      if (name === "img" && !prose.text) builder.note("image");
      const following = html.slice(lastIndex + 1, lastIndex + 1 + SCRIPT_LOOKAHEAD);
      if (!endsParagraph(name)) return tags.open(name, offset + tagStart, following);
      flush();
      if (tag.endsWith("/>")) return;
      if (name === "table") this.openTables++;
      else if (NOT_PROSE.has(name)) enclosing ??= name;
      else if (/^h\d$/.test(name)) level = Number(name[1]);
    };

    const ignore = () => undefined;
    const tokenizer = new Tokenizer(
      { recognizeSelfClosing: true },
      {
        ontext(start, end) {
          const text = html.slice(start, end).replace(/\{[{%][^{}]*[%}]\}/g, (tag) => " ".repeat(tag.length));
          prose.addLiteral(text, offset + start);
        },
        ontextentity(codePoint, end) {
          const start = html.lastIndexOf("&", end - 1);
          prose.addDecoded(String.fromCodePoint(codePoint), offset + start, offset + end);
        },
        onopentagname(start, end) {
          [tagStart, tagName] = [start - 1, html.slice(start, end).toLowerCase()];
        },
        onopentagend: readStartTag,
        onselfclosingtag: readStartTag,
        onclosetag: (start, end) => {
          const name = html.slice(start, end).toLowerCase();
          if (!endsParagraph(name)) return tags.close(name, offset + end + (html[end] === ">" ? 1 : 0));
          flush();
          level = 0;
          if (name === "table") this.openTables = Math.max(0, this.openTables - 1);
          if (name === enclosing) enclosing = undefined;
        },
        onend: flush,
        onattribdata: ignore,
        onattribentity: ignore,
        onattribend: ignore,
        onattribname: ignore,
        oncdata: ignore,
        oncomment: ignore,
        ondeclaration: ignore,
        onprocessinginstruction: ignore,
      },
    );
    tokenizer.write(html);
    tokenizer.end();
  }
}
