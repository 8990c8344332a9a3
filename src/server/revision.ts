import type { Range } from "../text/document.js";

/** The stretch that an edit replaced, and the length of what replaced it. */
export interface Edit extends Range {
  length: number;
}

/** A moment in a document's life. It knows only what came after it, so edits that nothing waits for are collected. */
export interface Revision {
  next?: { edit: Edit; revision: Revision };
}

/** The edit that replaces `removed` at `start` by `added`, less the ends that the two have in common. */
export function smallestEdit(start: number, removed: string, added: string): Edit {
  const most = Math.min(removed.length, added.length);
  let head = 0;
  while (head < most && removed[head] === added[head]) head++;
  let tail = 0;
  while (tail < most - head && removed[removed.length - 1 - tail] === added[added.length - 1 - tail]) tail++;
  return { start: start + head, end: start + removed.length - tail, length: added.length - head - tail };
}

/** Where a range of an earlier revision lies now. It is `changed` if an edit fell in it, and empty if nothing is left. */
export function follow<T extends Range & { changed?: boolean }>(range: T, since: Revision): T {
  let { start, end, changed } = range;
  for (let step = since.next; step; step = step.revision.next) {
    const { edit } = step;
    const growth = edit.length - (edit.end - edit.start);
    if (edit.end <= start) {
      start += growth;
      end += growth;
    } else if (edit.start < end) {
      changed = true;
      const inside = start <= edit.start && edit.end <= end;
      end = inside || edit.end < end ? end + growth : edit.start;
      if (edit.start < start) start = Math.min(end, edit.start + edit.length);
    }
  }
  return { ...range, start, end, changed };
}

export function overlaps(a: Range, b: Range): boolean {
  return a.start < b.end && b.start < a.end;
}

/** Whether a cursor or selection is on a range. A cursor at either end counts. */
export function touches(selection: Range, range: Range): boolean {
  if (range.start === range.end) return false;
  return selection.start === selection.end
    ? range.start <= selection.start && selection.start <= range.end
    : overlaps(selection, range);
}
