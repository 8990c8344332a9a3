import type { Mask } from "../mask.js";

/** Elements that authors leave unclosed. Any other unclosed tag without attributes is a placeholder or a type argument. */
const UNCLOSED_ELEMENT =
  /^<(?:[abiup]|P|[bB][rR]|hr|HR|wbr|li|LI|[uod]l|d[dt]|t[rdh]|div|span|center|font|em|strong|small|su[bp]|h[1-6]|details|blockquote)\s*>$/;
const CODE_OR_END_TAG = /```[^]*?```|`[^`\n]*`|<\/([a-z][\w.:-]*)\s*>/gi;

/** Tells the HTML and JSX tags of a document from text in angle brackets, such as `<env>` and `x<y when y>2`. */
export class TagClassifier {
  private lastEndTags?: Map<string, number>;

  /** `source` is the document, or the part of it that starts at `sourceOffset`. */
  constructor(
    private readonly source: string,
    private readonly sourceOffset = 0,
  ) {}

  /** `tag` is the source from `<` to `>`, which starts at `offset`. */
  isMarkup(tag: string, offset: number): boolean {
    const name = /^<([a-z][\w.:-]*)/i.exec(tag)?.[1];
    if (!name || /[\w-]=|= ?["'{]|\{\.{3}|\/>$/.test(tag) || UNCLOSED_ELEMENT.test(tag)) return true;
    // In "a<b and c>d" the name is an element's, but the attributes are not.
    if (/^<\w\s+(?!hidden\b)\w/.test(tag)) return false;
    this.lastEndTags ??= new Map(
      Array.from(this.source.matchAll(CODE_OR_END_TAG), ({ 1: endName = "", index }) => [endName.toLowerCase(), index]),
    );
    return (this.lastEndTags.get(name.toLowerCase()) ?? -1) > offset - this.sourceOffset;
  }
}

export const MAY_HAVE_HIDDEN_ELEMENT =
  /<(?:template|noscript|script|style|head|rp)\b|<\w[^<>]*(?:hidden|none|collapse|opacity|font-size)/i;

const COMMENT_OR_TAG =
  /<!--(?:(?!<!--)[^])*?-->|(?<!\\)<(\/?)([a-z][\w.-]*)((?:\s(?:"[^"<]*"|'[^'<]*'|[^<>"']){0,2000})?)\/?>/gi;
const ATTRIBUTE = /([\w:-]+)(?:\s*=\s*("[^"]*"|'[^']*'|\{\{[^{}]*\}\}|\S+))?/g;
const HIDDEN_STYLE =
  /(?<![\w-])(?:display\s*:\s*["']?none|visibility\s*:\s*["']?(?:hidden|collapse)|(?:opacity|font-size)\s*:\s*0(?:\.0+)?(?:px|pt|r?em|%)?\s*(?:[;!"'}]|$))/i;
const UNRENDERED_ELEMENT = /^(?:template|noscript|script|style|head|rp)$/;
const OPTIONAL_END_TAG = /^(?:p|li|d[dt]|t[rdh])$/;

function hasHiddenAttribute(attributes: string): boolean {
  for (const { 1: name = "", 2: value = "" } of attributes.matchAll(ATTRIBUTE)) {
    if (/^hidden$/i.test(name) && !/^\{false\}|until-found/.test(value)) return true;
    if (/^style$/i.test(name) && HIDDEN_STYLE.test(value)) return true;
  }
  return false;
}

/** The elements that a browser does not show, with any Markdown in them. `text` must have its code blanked. */
export function findHiddenElements(text: string): Mask[] {
  const masks: Mask[] = [];
  const openElements = new Map<string, { start: number; isHidden: boolean }[]>();
  for (const { 0: tag, 1: slash, 2: typedName, 3: attributes = "", index } of text.matchAll(COMMENT_OR_TAG)) {
    if (!typedName || tag.endsWith("/>")) continue;
    const name = typedName.toLowerCase();
    const stack = openElements.get(name) ?? [];
    openElements.set(name, stack);
    const element = slash ? stack.pop() : undefined;
    if (element?.isHidden) masks.push({ start: element.start, end: index + tag.length });
    if (!slash)
      stack.push({ start: index, isHidden: UNRENDERED_ELEMENT.test(typedName) || hasHiddenAttribute(attributes) });
  }
  for (const [name, stack] of openElements) {
    if (!OPTIONAL_END_TAG.test(name) && name !== "div") continue;
    // Without an end tag, an element hides at most the rest of its block.
    const boundary = new RegExp(String.raw`\n[ \t]*\n|</?(?:${name}|[uod]l|table|div)\b|$`, "gi");
    for (const { start } of stack.filter(({ isHidden }) => isHidden)) {
      boundary.lastIndex = start + 1;
      masks.push({ start, end: boundary.exec(text)!.index });
    }
  }
  return masks;
}
