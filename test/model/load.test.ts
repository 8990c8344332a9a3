import { appendFileSync, cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import fc from "fast-check";
import { beforeEach, describe, expect, test } from "vitest";
import { packagePath } from "../../src/paths.js";
import {
  copyOfTiny,
  emptyHome,
  expectClose,
  expectRecorded,
  isRunning,
  loadTiny,
  recorded,
  startNode,
  TINY,
  until,
} from "./helpers.js";

beforeEach(() => void emptyHome());

const [first, draft] = recorded.calls;

describe("the graphs", () => {
  test("give PyTorch's logits and pointer", async () => {
    await expectRecorded(await loadTiny());
  });

  test("of a model of format 1 give what they gave when it was written", async () => {
    const model = copyOfTiny({ withBase: true });
    cpSync(`${TINY}-format-1`, model, { recursive: true });
    const then = JSON.parse(readFileSync(join(model, "recorded.json"), "utf8"));
    const network = await loadTiny({ model });
    await expectRecorded(network, undefined, undefined, then);
    const { pointing } = await (await network.read(then.window)).decode(then.calls[0].call);
    const kept = (owner) => (owner < 0 ? 0 : 0.65 / (1 + Math.exp(-pointing.salience[owner])));
    expectClose(pointing.uses, then.window.owners.map(kept), 1e-5);
  });

  test("give a tree of rows the same logits in one call as row by row", async () => {
    const reading = await (await loadTiny()).read(recorded.window);
    const sentences = fc.subarray([0, 1, 2, 3]);
    const row = fc.record({
      token: fc.nat(259),
      position: fc.nat(99),
      parent: fc.nat(),
      tagged: sentences,
      used: sentences,
    });
    const property = fc.asyncProperty(fc.array(row, { minLength: 1, maxLength: 12 }), async (drawn) => {
      const { plan } = draft.call.rows[0];
      const rows = drawn.map((one, index) => ({ ...one, plan, parent: (one.parent % (index + 1)) - 1 }));
      const { shortlist } = draft.call;
      const together = await reading.decode({ keep: 0, rows, shortlist });
      const apart = [];
      for (const [keep, one] of rows.entries())
        apart.push(...(await reading.decode({ keep, rows: [one], shortlist })).logits);
      expectClose(together.logits, apart, 0.01);
    });
    await fc.assert(property, { seed: 1, numRuns: 20 });
  });

  test("keep readings apart, however many are open", async () => {
    const network = await loadTiny();
    let count = 0;
    await expectRecorded(network, undefined, async () => {
      // Long enough to push the recorded window out of the engine's memory.
      for (const token of [10 + count++, 50 + count]) {
        const tokens = Array(700).fill(token);
        const other = await network.read({ ...recorded.window, tokens, owners: tokens.map((_, at) => at % 4) });
        await other.decode(first.call);
      }
    });
  });

  test("refuse a wrong call and go on", async () => {
    const network = await loadTiny();
    const reading = await network.read(recorded.window);
    const [row] = first.call.rows;
    await expect(reading.decode({ ...first.call, keep: 3 })).rejects.toThrow(/follow the kept/);
    await expect(reading.decode({ ...first.call, rows: [{ ...row, parent: 0 }] })).rejects.toThrow(/parents/);
    await expect(reading.decode({ ...first.call, shortlist: [260] })).rejects.toThrow(/no row 260/);
    await expectRecorded(network);
  });
});

describe("the inference process", () => {
  test("is replaced when it is killed in mid-call, and the reading goes on", async () => {
    const log = [];
    const network = await loadTiny({ log: (line) => log.push(line) });
    await expectRecorded(network, undefined, async () => void process.kill(network.pid, "SIGKILL"));
    expect(log[0]).toMatch(/started again/);
  });

  test("ends when idle, and comes back", async () => {
    const network = await loadTiny({ idleMs: 20 });
    await expectRecorded(network, undefined, async () => {
      const { pid } = network;
      await until(() => !pid || !isRunning(pid));
    });
  });

  test("ends with dispose", async () => {
    const network = await loadTiny();
    const { pid } = network;
    await network.dispose();
    expect(isRunning(pid)).toBe(false);
    await expect(network.read(recorded.window)).rejects.toThrow(/disposed/);
  });

  test.each([
    ["has no more to do", ""],
    ["is killed", "setTimeout(() => process.kill(process.pid, 'SIGKILL'), 100);"],
  ])("ends when its parent %s", async (_, ending) => {
    const script = `import { loadNetwork } from "${pathToFileURL(packagePath("src/model/load.ts"))}";
      console.log(String((await loadNetwork({ model: ${JSON.stringify(TINY)}, device: "cpu" })).pid)); ${ending}`;
    const { stdout } = await startNode(["--import", "tsx", "--input-type=module", "-e", script]).ended;
    expect(stdout).toMatch(/^\d+\n$/);
    await until(() => !isRunning(Number(stdout)));
  });
});

test("damaged trained weights are refused", async () => {
  const model = copyOfTiny({ withBase: true });
  appendFileSync(join(model, "weights.safetensors"), "x");
  await expect(loadTiny({ model })).rejects.toThrow(/weights.safetensors is missing or damaged/);
});

test.each([{ device: "tpu" }, { threads: -1 }, { threads: 1.5 }, { idleMs: Infinity }])(
  "%o is refused",
  async (options) => {
    await expect(loadTiny(options)).rejects.toMatchObject({ name: "UsageError" });
  },
);
