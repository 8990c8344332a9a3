import { sum } from "d3-array";
import type { Sentence } from "../../text/document.js";
import { anyOf } from "./grammar.js";
import { leadingLabel } from "./openings.js";
import type { Setting } from "./setting.js";
import { phrase } from "./words.js";

const REMARK = anyOf("i|my|me|i'\\w+|imo|maybe|probably|: (?:yes|no|yeah|ok|okay|right) ,");
const CHATTER = new RegExp(
  [
    String.raw`\bthank(?:s(?! to (?!(?:all|every|our|the (?:\w+ )?(?:contributors|people|community))))| you)\b`,
    String.raw`(?<!\w to )\b(?:click|see|read|learn|find out|check(?: it)? out) (?:here|more|also|below|above)\b`,
    String.raw`^(?:please )?(?:see|check out|visit|refer to|read the|(?:take|have) a look)\b`,
    String.raw`\bin (?:this|the next) section,? (?:i|we)\b|^you should now have\b`,
    String.raw`\bfor (?:more|further) (?:info|information|details)\b`,
    String.raw`\b(?:feel free|let us know|stay tuned|scroll down|follow us|pull requests are welcome|(?<!to )join us|(?:love|like) to hear from|cut (?:right )?to the chase|hope (?:this|that|you)|random thought|can['’]t wait to|become a (?:backer|sponsor)|come chat|happy (?:coding|hacking))\b`,
    String.raw`\b(?:npm|pnpm|yarn|pip|cargo|brew|apt(?:-get)?|gem|bower) (?:install|add|i)\b|^to install\b|\binstall (?:it )?(?:with|via|using)\b`,
    String.raw`(?<!or )\bbelow\b(?! (?:the|an?|\d|zero))| \| .* \| |(?:\.{3}|…) `,
    String.raw`^(?:image|photo|picture|figure|caption)(?: \d+| credit)?:|\w\.TODO\b|\) \{(?: |$)|\x60|(?:--|[—–])$`,
    String.raw`^(?:status|date|authors?|owners?|deciders): .* \w+: `,
    String.raw`^(?:jump|skip|go back|back) to\b|^we(?:['’]re| are) (?:\w+ )?(?:excited|looking forward) (?:for|about|to see)\b`,
    String.raw`^(?:bump \S+ from|(?:attendees|present|apologies|absent|panel|participants):)|^["“].*["”] \S*#\d+$|\ball notable changes\b|\badheres to semantic\b|\{[{%]`,
  ].join("|"),
  "i",
);

/** Thanks, pointers to other places, install commands, captions, stray code and broken tables, which no summary is for. */
export const isChatter = (text: string): boolean => CHATTER.test(text);

/** An entry in a list of links names another page and says nothing itself. */
export const isLinkOnly = ({ text, links, block }: Sentence): boolean =>
  block.kind === "item" && sum(links, ({ start, end }) => end - start) >= 0.9 * text.length;

/** What one person in a transcript thinks or answers is a step in the talk, and not its outcome. */
export function isRemark(setting: Setting, sentence: Sentence): boolean {
  const speaker = leadingLabel(setting.wordsOf(setting.blockOf(sentence)[0] ?? sentence).words);
  return speaker?.length === 1 && REMARK.test(phrase(setting.wordsOf(sentence).words));
}
