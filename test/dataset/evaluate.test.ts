import { readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { evaluateDataset } from "../../src/dataset/evaluate.js";
import { baseline } from "../../src/dataset/evaluation/baselines.js";
import { estimate, pairedTest } from "../../src/dataset/evaluation/statistics.js";
import { packagePath } from "../../src/paths.js";
import { folderWith, toJsonLines } from "./folder.js";

const DATA = [
  {
    id: 1,
    site: "x",
    document: "Cats sleep all day. Dogs bark at night. Birds sing at dawn. Fish swim.",
    summary: "Dogs bark at night.",
  },
  {
    id: 2,
    site: "y",
    document: "Rain fell hard. Roads shut early. Buses ran late. Shops closed.",
    summary: "Rain fell hard.\nNobody cared.",
  },
];
const DOCUMENT = readFileSync(packagePath("test/fixtures/ferry.md"), "utf8");
const PERFECT = DATA.map(({ id, summary }) => ({ id, prediction: summary }));

function setUp(files = {}, data: object[] = DATA) {
  const folder = folderWith({ "data.jsonl": toJsonLines(data), ...files });
  const predictions = Object.keys(files).map(folder.path);
  const evaluate = (options = {}) => evaluateDataset({ input: folder.path("data.jsonl"), predictions, ...options });
  const first = async (options = {}) => (await evaluate(options)).systems[0];
  return { ...folder, evaluate, first };
}

test("a title column is no candidate for the predictions", async () => {
  const predictions = toJsonLines(DATA.map(({ id }) => ({ id, title: "A short title", summary: "Dogs bark." })));
  expect(await setUp({ "p.jsonl": predictions }).first()).toMatchObject({ words: 2 });
});

test("an empty prediction in a table of one column keeps its index", async () => {
  const table = 'prediction\n""\nRain fell hard. Nobody cared.\n';
  expect(await setUp({ "p.csv": table }).first()).toMatchObject({ rouge1: { mean: 50 } });
});

test("scores the baselines, and compares each with the first", async () => {
  const { records, reference, systems } = await setUp().evaluate({ baselines: ["lead-1", "oracle"] });
  expect([records, reference]).toEqual([2, { words: 4.5, sentences: 1.5, rewriteShare: 2 / 3 }]);
  expect(systems).toMatchObject([
    { name: "lead-1", rouge1: { mean: 37.5, low: 0, high: 75 }, words: 3.5, difference: undefined },
    { name: "oracle", rouge1: { mean: 87.5 }, difference: { rouge1: { mean: 50 } } },
  ]);
  expect(systems[1].buckets.map(({ records, rouge1 }) => [records, rouge1])).toEqual([
    [1, 100],
    [1, 75],
  ]);
});

test.each([
  ["reversed.jsonl", toJsonLines(PERFECT.toReversed())],
  ["no-ids.jsonl", toJsonLines(PERFECT.map(({ prediction }) => ({ prediction })))],
  ["table.csv", "ID,Prediction\n2,Rain fell hard. Nobody cared.\n1,Dogs bark at night.\n"],
  ["lines.txt", "Dogs bark at night.\r\nRain fell hard.<n>Nobody cared.\r\n"],
])("matches the predictions of %s to their records", async (name, content) => {
  const { first, evaluate } = setUp({ [name]: content });
  expect(await first()).toMatchObject({ rougeLsum: { mean: 100 }, styleF1: { macro: 1 } });
  expect(await evaluate({ where: { site: "y" } })).toMatchObject({ records: 1, systems: [{ rouge2: { mean: 100 } }] });
  expect(await evaluate({ limit: 1 })).toMatchObject({ records: 1 });
});

test("refuses predictions that do not fit the dataset", async () => {
  await expect(setUp({ "p.jsonl": toJsonLines([PERFECT[0]]) }).evaluate()).rejects.toThrow(
    /no prediction for record 2/,
  );
  await expect(setUp({ "p.txt": "a\nb\nc\n" }).evaluate()).rejects.toThrow(/3 predictions for 2 records/);
  await expect(setUp({ "p.jsonl": "{oops" }).evaluate()).rejects.toThrow(/p.jsonl:1: it is not valid JSON/);
  await expect(setUp({ "p.txt": "a\nb" }).evaluate({ where: { site: "z" } })).rejects.toThrow(/has site=z/);
});

test("splits a one-line prediction into sentences for ROUGE-Lsum, unless told not to", async () => {
  const { first } = setUp({ "p.txt": "Roads shut. Rain fell." }, [{ ...DATA[1], summary: "Rain fell roads shut." }]);
  expect((await first()).rougeLsum.mean).toBe(100);
  expect((await first({ keepLines: true })).rougeLsum.mean).toBe(50);
});

test("takes the best of several references, or DUC's mean recall of 75 bytes", async () => {
  const data = [{ ...DATA[0], summaries: ["a b c d", "a z"] }];
  expect((await setUp({ "p.txt": "a b c d" }, data).first()).rouge1.mean).toBe(100);
  expect((await setUp({ "p.txt": `a b c d ${"y ".repeat(40)}z` }, data).first({ duc: true })).rouge1.mean).toBe(75);
});

test("the interval is about two standard errors, and the paired test sees a small steady gain", () => {
  const scores = Array.from({ length: 400 }, (_, at) => (at % 2) * 100);
  expect(estimate(scores)).toEqual({ mean: 50, low: expect.closeTo(45.1, 0), high: expect.closeTo(54.9, 0) });
  expect(
    pairedTest(
      scores.map((score) => score + 1),
      scores,
    ).p,
  ).toBeLessThan(0.001);
  expect(pairedTest(scores, scores.toReversed()).p).toBe(1);
});

test("a model's run resumes, forces styles, and saves predictions that score the same", async () => {
  const long = DATA.map((record) => ({ ...record, document: `${record.document} ${DOCUMENT}` }));
  const { evaluate, path, records } = setUp({}, long);
  for (const name of ["HOME", "XDG_CACHE_HOME", "LOCALAPPDATA", "HF_HOME"]) vi.stubEnv(name, path("cache"));
  const options = { model: packagePath("test/fixtures/tiny"), styles: ["rewrite", "oracle"], save: path("p.jsonl") };
  const stop = new AbortController();
  await expect(evaluate({ ...options, signal: stop.signal, onProgress: () => stop.abort() })).rejects.toThrow(/abort/);

  const resumed = await evaluate(options);
  expect(resumed).toMatchObject({ resumed: 2, systems: [{ rewriteShare: 1 }, { sentences: 1.5 }] });
  expect(records("p.oracle.jsonl").map(({ id, styles }) => [id, styles.length])).toEqual([
    ["1", 1],
    ["2", 2],
  ]);
  expect(await evaluate(options)).toEqual({ ...resumed, resumed: 0 });
  const saved = await evaluate({ predictions: [path("p.rewrite.jsonl")] });
  expect(saved.systems[0].rougeLsum).toEqual(resumed.systems[0].rougeLsum);
});

test("the prediction column is found and named, and references are never scored against themselves", async () => {
  const withColumn = (name: string) => toJsonLines(DATA.map((record) => ({ ...record, [name]: "Unrelated words." })));
  expect(await setUp({ "p.jsonl": withColumn("generated_text") }).first()).toMatchObject({
    column: "generated_text",
    rouge1: { mean: 0 },
  });
  const { first } = setUp({ "p.jsonl": withColumn("pegasus") });
  await expect(first()).rejects.toThrow(/one of "summary", "pegasus" with --prediction-column/);
  expect(await first({ predictionColumn: "Pegasus" })).toMatchObject({ column: "pegasus", rouge1: { mean: 0 } });
  await expect(setUp({ "p.jsonl": toJsonLines(DATA) }).first()).rejects.toThrow(/"summary" .* equals the references/);
  expect(await setUp({ "p.csv": "id,summary\n1,Not so.\n2,Nor this.\n" }).first()).toMatchObject({ column: "summary" });
  expect(await setUp({ "p.csv": "prediction\nNot so.\nNor this.\n" }).first()).toMatchObject({ column: "prediction" });
});

test("each model is scored, and its saved predictions give the same figures", async () => {
  const { evaluate, path } = setUp({}, [{ ...DATA[1], document: `${DATA[1].document} ${DOCUMENT}` }]);
  for (const name of ["HOME", "XDG_CACHE_HOME", "LOCALAPPDATA", "HF_HOME"]) vi.stubEnv(name, path("cache"));
  const model = [packagePath("test/fixtures/tiny"), "tp-eabs"];
  const { systems } = await evaluate({ model, sentences: 2, save: path("p.jsonl") });
  expect(systems.map(({ name }) => name)).toEqual([expect.any(String), "tp-eabs"]);
  const saved = await evaluate({ predictions: systems.map(({ name }) => path(`p.${name}.jsonl`)) });
  expect(saved.systems).toEqual(
    systems.map((system) => ({ ...system, name: expect.any(String), column: "prediction" })),
  );
});

test("saved styles are used instead of measured ones, under any file name", async () => {
  const saved = PERFECT.map((row, index) => ({ ...row, styles: Array(index + 1).fill("generate") }));
  expect(await setUp({ "p.txt": toJsonLines(saved) }).first()).toMatchObject({
    rewriteShare: 0,
    rouge1: { mean: 100 },
  });
});

test("the oracle stops when the run is aborted in the middle of a record", async () => {
  const controller = new AbortController();
  const task = { document: { sentences: [{ text: "Rain fell." }] }, references: ["Rain fell."] };
  setImmediate(() => controller.abort());
  await expect(baseline("oracle", controller.signal).predict(task)).rejects.toMatchObject({ name: "AbortError" });
});
