import { type InlineParser, parser, Strikethrough } from "@lezer/markdown";
import { refuseCount } from "../limits.js";
import { DIALECTS } from "./dialects/index.js";
import { defineToken } from "./extension.js";

export interface InlineNode {
  name: string;
  from: number;
  to: number;
  children: InlineNode[];
}

const tokens = [
  defineToken("Break", "\\", /\\\t?\n/y),
  // A line that opens with a bold label is a field of its own, as in the head of minutes.
  defineToken("Break", "\n", /(?<= {2}\t?)\n|\n(?= *\*\*[^*\n]{1,40}(?::\*\*|\*\*:))/y),
  defineToken("Unseen", "[", /\[\^[^[\]\s]+\](?!\()/y),
];

/** Lezer takes any brackets for a link, which would undo the link around them in `[see [1]](url)`. */
const brackets = defineToken("Brackets", "[", /\[[^[\]`*\\<&]*\](?![([])/y);
const bracketsInLabel: InlineParser = {
  ...brackets,
  parse: (cx, next, at) => (next === 91 && cx.hasOpenLink ? brackets.parse(cx, next, at) : -1),
};

const inlineParser = parser.configure([
  Strikethrough,
  {
    defineNodes: [
      ...["Break", "Space", "Math", "Wikilink", "Unseen", "Shown", "Content", "Reference", "Citation", "Omitted"],
      ...["Superscript", "Subscript", "Brackets", "Variable", "Highlight"],
    ],
    parseInline: [...tokens, ...DIALECTS.flatMap(({ inlineParsers = [] }) => inlineParsers), bracketsInLabel],
    remove: ["HardBreak"],
  },
]);

const MARKUP = /[\\&`<*_[\]~$%^{]|==|\(\(| {2}\t?\n/g;

/** Matching a mark may scan all the text around it, so text is parsed in pieces where marks × length is bounded. */
const COST_LIMIT = 400_000;

/** The inline nodes of a paragraph, with offsets into it. */
export function parseInline(content: string): InlineNode[] {
  const text = maskTemplatesInTargets(content);
  refuseCount(text.match(MARKUP)?.length ?? 0, "marks in one paragraph");
  const nodes: InlineNode[] = [];
  let start = 0;
  let marks = 0;
  let previous = 0;
  const parseTo = (end: number) => {
    if (marks)
      for (const element of inlineParser.parseInline(text.slice(start, end), start)) nodes.push(named(element));
    start = end;
    marks = 0;
  };
  for (const { index } of text.matchAll(MARKUP)) {
    const cost = marks * (index - start);
    if (cost > COST_LIMIT) {
      // Markup seldom spans the end of a line or of a sentence, so wait a while for one.
      const gap = text.slice(previous, index).search(/\n|\. /);
      if (gap >= 0) parseTo(previous + gap);
      else if (cost > 4 * COST_LIMIT) parseTo(index);
    }
    marks++;
    previous = index;
  }
  parseTo(text.length);
  return nodes;
}

/** A site generator fills in `[label]({{ site.url }}/page)` before Markdown sees its spaces. */
function maskTemplatesInTargets(text: string): string {
  return text.replace(
    /(?<=\]\()[^\s(){<]{0,200}(?:\{\{|\{%|<%)[^\n]{0,300}?(?:\}\}|%\}|%>)[^()\n]{0,300}(?=\))/g,
    (target) => "x".repeat(target.length),
  );
}

interface Element {
  type: number;
  from: number;
  to: number;
  children?: Element[];
}

function named({ type, from, to, children = [] }: Element): InlineNode {
  return { name: inlineParser.nodeSet.types[type]?.name ?? "", from, to, children: children.map(named) };
}
