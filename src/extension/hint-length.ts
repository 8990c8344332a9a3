import { excerpt } from "../server/markup.js";
import { HINT_SEPARATOR } from "../server/names.js";

/** A shorter hint holds too few words to be of use. */
const MIN_TEXT_HINT_LENGTH = 24;

interface Hint {
  position: { line: number };
  label: unknown;
}

/**
 * VS Code cuts the hints of a line once their total length exceeds `editor.inlayHints.maximumLength`, and hides those
 * that follow. This keeps every badge, and divides the remainder equally between the text hints of that line.
 */
export function fitHints<T extends Hint>(hints: T[], maximumLength: number): T[] {
  if (maximumLength <= 0) return hints;
  const isTextHint = (label: string) => label.includes(HINT_SEPARATOR);
  const totals = new Map<number, { badgeLength: number; textHintCount: number }>();
  for (const { position, label } of hints) {
    const total = totals.get(position.line) ?? { badgeLength: 0, textHintCount: 0 };
    if (isTextHint(String(label))) total.textHintCount++;
    else total.badgeLength += String(label).length;
    totals.set(position.line, total);
  }
  return hints.flatMap((hint) => {
    const label = String(hint.label);
    if (!isTextHint(label)) return [hint];
    const { badgeLength, textHintCount } = totals.get(hint.position.line)!;
    const length = Math.floor((maximumLength - badgeLength) / textHintCount);
    if (label.length <= length) return [hint];
    if (length < MIN_TEXT_HINT_LENGTH) return [];
    // The last word is dropped unless it is complete, or long, as in a script that has no spaces.
    const truncated = excerpt(label, length + 1).replace(/ \S{0,12}…$/, "…");
    return [Object.assign(hint, { label: excerpt(truncated, length) })];
  });
}
