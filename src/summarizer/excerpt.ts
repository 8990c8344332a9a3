import type { Window } from "../model/network.js";
import type { Sentence } from "../text/document.js";

/** BART's tokens for the two ends of a text. */
export const [BEGIN, END] = [0, 2];

/** A window, and the sentences in it. */
export interface Excerpt {
  window: Window;
  sentences: Sentence[];
}
