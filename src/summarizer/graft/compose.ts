import { SummarizerError } from "../../errors.js";
import type { Sentence } from "../../text/document.js";
import type { Passage } from "./passage.js";
import { type Scored, scoresOf } from "../reader/reader.js";
import { namedIn } from "../request.js";
import type { Section } from "../sections.js";
import type { LineRequest, PlanStep, SummarizeOptions, SummaryLine } from "../summary.js";
import { type NextLine, unused, type Writer } from "./writer.js";

/** The model learned to take about this many lines from one window. */
const LINES_PER_WINDOW = 4;
/** How many more windows are read when the best sentences made too few lines, as when they repeat each other. */
const SPARE_WINDOWS = 2;

/** Writes a section's lines after `before`. A long one is read in several windows, which share its lines by merit. */
export async function* sectionLines(
  writer: Writer,
  { heading: section, sentences: own, length }: Section,
  earlier: readonly SummaryLine[],
  { style = "auto", sentences }: SummarizeOptions,
): AsyncGenerator<SummaryLine> {
  const scored = scoresOf(writer.scored, own);
  const step = style === "auto" ? undefined : { style };
  const before = [...earlier];
  const written = () => before.length - earlier.length;
  async function* upTo(due: number, passage: Passage, owed: "wanted" | "required", most = due) {
    while (written() < most) {
      const [progress, need] = [
        { written: before.slice(earlier.length), due, most },
        written() < due ? owed : "optional",
      ] as const;
      const line = await writer.next(passage, { before, after: [], step, section, need, progress });
      if (!line) return;
      before.push(line);
      yield line;
    }
  }

  const seen = new Set<Sentence>();
  const read = async (candidates: readonly Scored[]) => {
    const passage = await writer.read(candidates);
    for (const sentence of passage.sentences) seen.add(sentence);
    return passage;
  };

  const windows = Math.ceil(length.fewest / LINES_PER_WINDOW);
  const parts = windows > 1 ? writer.filler.divide(scored, windows) : [scored];
  const due = linesDue(parts, length.fewest);
  for (const [index, part] of parts.entries()) {
    if (written() >= due[index]!) continue;
    yield* upTo(due[index]!, await read(part), "wanted", index === parts.length - 1 ? length.most : undefined);
  }
  for (let spare = 0; spare < SPARE_WINDOWS && written() < length.fewest; spare++) {
    const unseen = scored.filter(({ sentence }) => !seen.has(sentence));
    if (unseen.length) yield* upTo(length.fewest, await read(unseen), "wanted");
  }
  // The user's count, or else one line, is owed even if the model would have chosen none.
  const owed = sentences ?? 1;
  for (let had = -1; written() < owed && written() > had;) {
    had = written();
    const left = unused(scored, before);
    if (left.length) yield* upTo(owed, await writer.read(left), "required");
  }
}

/** How many lines there should be after each part, in proportion to the reader's scores. The first has at least one. */
function linesDue(parts: readonly Scored[][], lines: number): number[] {
  let sum = 0;
  const sums = parts.map((part) => (sum += part.reduce((merit, { score }) => merit + Math.exp(score), 0)));
  return sums.map((upToHere) => Math.max(1, Math.round((lines * upToHere) / sum)));
}

export async function* plannedLines(writer: Writer, plan: readonly PlanStep[]): AsyncGenerator<SummaryLine> {
  const before: SummaryLine[] = [];
  let passage: Passage | undefined;
  for (const [index, step] of plan.entries()) {
    const later = plan.slice(index).flatMap(namedIn);
    const holds = (number: number) => passage?.sentences.some((sentence) => sentence.number === number);
    if (!passage || !namedIn(step).every(holds)) passage = await writer.read(writer.scored, later);
    const line = await requiredLine(writer, passage, { before, after: [], step, reserved: later });
    before.push(line);
    yield line;
  }
}

export async function singleLine(
  writer: Writer,
  candidates: readonly Scored[],
  request: LineRequest,
): Promise<SummaryLine> {
  return requiredLine(writer, await writer.read(candidates, namedIn(request.step)), request, candidates);
}

async function requiredLine(
  writer: Writer,
  passage: Passage,
  request: Omit<NextLine, "need">,
  candidates: readonly Scored[] = writer.scored,
) {
  let line = await writer.next(passage, { ...request, need: "required" });
  const left = line || namedIn(request.step).length ? [] : unused(candidates, [...request.before, ...request.after]);
  if (left.length) line = await writer.next(await writer.read(left), { ...request, need: "required" });
  if (line) return line;
  throw new SummarizerError(
    request.avoid?.length
      ? "There is no other true wording for this line. Rewrite it from another sentence, or change its style."
      : "The document has no sentence left for another line. Ask for fewer lines.",
  );
}
