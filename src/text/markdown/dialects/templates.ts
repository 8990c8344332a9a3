import { createFencePattern, defineBlock, defineToken, type Dialect } from "../extension.js";

const COMMENT = createFencePattern(/\{%-? *comment *-?%\}/, /\{%-? *endcomment *-?%\}/);
const LIQUID_CODE = createFencePattern(/\{%-? *highlight\b/, /\{%-? *endhighlight *-?%\}/);
const HUGO_CODE = createFencePattern(/\{\{[<%] *highlight\b/, /\{\{[<%] *\/highlight *[>%]\}\}/);

/** Liquid, Hugo and ERB. A tag that names one thing shows it. Other tags and shortcodes show nothing. */
export const templates: Dialect = {
  createBlockParsers: (source) => [
    defineBlock(source, "Hidden", COMMENT),
    defineBlock(source, "CodeBlock", LIQUID_CODE),
    defineBlock(source, "CodeBlock", HUGO_CODE),
  ],
  inlineParsers: [
    defineToken("Shown", "{", /\{% *(?!im|include|if|for|set|alert)\w+ +"([^"/\n]+)" *%\}/dy),
    defineToken("Unseen", "{", COMMENT),
    defineToken("Unseen", "{", /\{%[^]*?%\}|\{\{[<%][^]*?[>%]\}\}/y),
    defineToken("Unseen", "<", /<%[^]*?%>/y),
    defineToken("Variable", "{", /\{\{(?![<%])[^{}]*\}\}/y),
  ],
};
