const MAX_STEP_COUNT = 50;

export type Direction = "undo" | "redo";

/** Undo and redo stacks. A step describes how to revert one change. */
export class History<Step> {
  private readonly stacks: Record<Direction, Step[]> = { undo: [], redo: [] };

  record(step: Step): void {
    if (this.stacks.undo.push(step) > MAX_STEP_COUNT) this.stacks.undo.shift();
    this.stacks.redo = [];
  }

  hasStep(direction: Direction): boolean {
    return this.stacks[direction].length > 0;
  }

  /** `applyStep` returns the inverse step. A step for which it throws is dropped, so that earlier ones stay reachable. */
  async applyNextStep(direction: Direction, applyStep: (step: Step) => Promise<Step>): Promise<void> {
    const step = this.stacks[direction].pop();
    if (step === undefined) return;
    const inverse = await applyStep(step);
    this.stacks[direction === "undo" ? "redo" : "undo"].push(inverse);
  }
}
