import type { Document, Sentence } from "../../text/document.js";

const NOTICE =
  /^(?:[^\p{L}]*(?:note|warning|update|important|caution|notice)\b[^:]{0,20}:)?[^\p{L}]*this (?:\S+ )?(?:document|page|guide|post|article|policy|proposal|rfc|project|repo|repository|(package|module|library)) (?:is|was|has been) (?:now |currently )?(?:outdated|out of date|deprecated|archived|superseded|obsolete|withdrawn|retracted|unmaintained|no longer (?:\w+ )?(?:maintained|supported|current|accurate|valid|in force))\b(?! (?:if|when|once)\b)/iu;

const DECIDES =
  /^[\d.\s]*(?:the |our |final )?(?:decisions?|decision outcome|verdict|recommendations?)(?: made| taken)?:?$/i;

/** What a summary should have, wherever it stands and however the model scores it. */
export interface Essentials {
  withdrawal?: Sentence;
  decision?: Sentence;
}

export const essentialsOf = (document: Document): Essentials => ({
  withdrawal: withdrawalIn(document),
  decision: decisionIn(document),
});

/** The opening of the one section that is headed "Decision" or the like. Where there are several, the model chooses. */
function decisionIn({ headings, sentences }: Document): Sentence | undefined {
  const [only, ...others] = [...headings.keys()].filter((at) => DECIDES.test(headings[at]!.text));
  return others.length ? undefined : sentences.find(({ block }) => block.heading === only);
}

/** The sentence that takes back the whole document, so that a summary without it would mislead. */
function withdrawalIn({ sentences }: Document): Sentence | undefined {
  return sentences.find(({ text, block }) => {
    const [notice, software] = NOTICE.exec(text) ?? [];
    // Further down, "this module" may be one of many that the document lists.
    return notice && (!software || block.heading <= 0);
  });
}
