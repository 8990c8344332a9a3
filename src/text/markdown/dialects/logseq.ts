import { createFencePattern, defineBlock, defineToken, type Dialect } from "../extension.js";

const SENTENCE = String.raw`\S+ \S+ .*[.!?][ \t]*$`;
/** Words that continue on the next line, which is not a property. */
const WRAPPED_SENTENCE = String.raw`\S+ \S+ \S.*\n[ \t>]*(?!\S*::)\p{Ll}`;
/** A value that is a sentence stays prose, without its key. In "std:: is a namespace." the key is part of the sentence. */
const PROPERTY = new RegExp(
  String.raw`\p{L}[\p{L}\d_.-]{0,60}:: +(?!(?=\p{Ll})${SENTENCE}|${WRAPPED_SENTENCE})(?:(?=${SENTENCE})(?=\S)|\S.*)`,
  "muy",
);
const SCHEDULE = /(?:SCHEDULED|DEADLINE): <\d{4}-[^<>\n]*>/y;
const DRAWER = createFencePattern(/:(?:LOGBOOK|PROPERTIES):/, /:END:/);
const COMMENT = createFencePattern(/#\+BEGIN_COMMENT\b/, /#\+END_COMMENT\b/);
const CODE = createFencePattern(/#\+BEGIN_(?:SRC|QUERY|EXAMPLE|EXPORT)\b/, /#\+END_\w+/);
const BLOCK_DELIMITER = /#\+(?:BEGIN|END)_\w+/y;

export const logseq: Dialect = {
  createBlockParsers: (source) => [
    defineBlock(source, "Metadata", PROPERTY),
    defineBlock(source, "Metadata", SCHEDULE),
    defineBlock(source, "Hidden", DRAWER),
    defineBlock(source, "Hidden", COMMENT),
    defineBlock(source, "CodeBlock", CODE),
    defineBlock(source, "Hidden", BLOCK_DELIMITER),
  ],
  inlineParsers: [
    defineToken("Unseen", "(", /\(\([\da-f]{8}-[\da-f-]{27}\)\)/y),
    defineToken("Unseen", "[", /\[#[ABC]\](?![([])/y),
    defineToken("Shown", "^", /\^\^([^\s^][^^\n]*)\^\^/dy),
  ],
};
