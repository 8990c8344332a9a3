// A model of the `paper` recipe numbers its tokens, and its logits, with the identifiers first and BART's words after them.

export const MOST_SENTENCES = 120;
/** `</S>`, which ends a sentence. */
export const CLOSE = 0;
/** `<S>`, which opens a generated sentence, and the document. */
export const GENERATE = 1;
/** `<Sk>`, which opens a sentence of the window, counted from 0, and its rewrite. */
export const identifierOf = (sentence: number) => GENERATE + 1 + sentence;
/** The pointer's choice to end the summary. */
export const STOP = identifierOf(MOST_SENTENCES);
export const FIRST_WORD = STOP + 1;
