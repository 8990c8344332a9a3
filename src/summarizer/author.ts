import type { Document } from "../text/document.js";
import type { LineRequest, PlanStep, SummarizeOptions, Summary, SummaryLine } from "./summary.js";

/** A request that was checked against its document and the model's abilities. */
export type Request = Omit<SummarizeOptions, "plan"> & { plan?: PlanStep[] };

/** How one kind of model writes. */
export interface Author {
  /** Tells `onLine` of each line as soon as it is settled. */
  summarize(document: Document, request: Request): Promise<Pick<Summary, "sentences" | "weights">>;
  /** Only a model with the ability `styles` has it. */
  writeLine?(document: Document, request: LineRequest): Promise<SummaryLine>;
}

/** Adds lines to a summary as they are settled, and tells `onLine` of each. */
export async function collect(lines: AsyncIterable<SummaryLine>, into: SummaryLine[], { onLine }: Request) {
  for await (const line of lines) {
    into.push(line);
    onLine?.(line);
  }
}
