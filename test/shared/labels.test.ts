import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { labelDataset } from "../../src/dataset/label.js";
import { SentenceIndex } from "../../src/metrics/fusion.js";
import { packagePath } from "../../src/paths.js";
import { jsonLines } from "../cli/run.js";
import { folderWith, toJsonLines } from "../dataset/folder.js";

const dataPath = (name: string) => packagePath(`../shared/data/${name}.jsonl.gz`);
const dataset = (name: string) => jsonLines(gunzipSync(readFileSync(dataPath(name))).toString());
const FUSIONS = dataset("fusion_poc.all");

async function label(records: object[], options = {}) {
  const folder = folderWith({ "in.jsonl": toJsonLines(records) });
  const { rewrites, sentences } = await labelDataset({
    input: folder.path("in.jsonl"),
    output: folder.path("out.jsonl"),
    ...options,
  });
  return { share: (100 * rewrites) / sentences, records: folder.records("out.jsonl") };
}

test("labels match those of the authors' labeller", async () => {
  const cases = jsonLines(readFileSync(packagePath("../shared/cases/fusion-labels.jsonl"), "utf8"));
  const { records } = await label(
    cases.map(({ id }) => FUSIONS.find((record) => record.id === id)),
    { tokenized: true },
  );
  const near = (value: number) => expect.closeTo(value, 8);
  cases.forEach(({ labels }, at) => {
    const wanted = labels.map(({ fusionIndex, recall, source }) => ({
      fusionIndex: near(fusionIndex),
      recall: near(recall),
      source,
    }));
    expect(records[at].labels).toMatchObject(wanted);
  });
});

test("raw text has the share of rewrites that its Penn Treebank tokens have", async () => {
  const raw = new Map([...dataset("cnndm.validation"), ...dataset("cnndm.test")].map((record) => [record.id, record]));
  const both = [...new Map(FUSIONS.map((record) => [record.cnndm_id, record])).values()].filter(({ cnndm_id }) =>
    raw.has(cnndm_id),
  );
  const shares = [
    (await label(both, { tokenized: true })).share,
    (await label(both.map(({ cnndm_id }) => raw.get(cnndm_id)))).share,
  ];
  console.log(
    `${both.length} stories, tokenized and raw: ${shares.map((share) => share.toFixed(2)).join("% and ")}% rewrites`,
  );
  expect(Math.abs(shares[0] - shares[1])).toBeLessThan(1);
});

test("the evidence holds the two sentences that people marked more often than top recall does", () => {
  // The weights were tuned on the documents of even length.
  const cases = FUSIONS.filter(({ document }) => document.length % 2).map((record) => {
    const index = new SentenceIndex(record.document.split("\n"), { tokenized: true });
    const { recalls, evidence } = index.measure(record.summary.split("\n")[record.fused_summary_index]);
    const byRecall = [...recalls.keys()].sort((a, b) => recalls[b] - recalls[a]);
    return { marked: record.source_indices, byRecall, evidence: evidence.map((sentence) => sentence.index) };
  });
  const holdsBoth = (ranking: "evidence" | "byRecall", count: number) =>
    (100 * cases.filter((one) => one.marked.every((index) => one[ranking].slice(0, count).includes(index))).length) /
    cases.length;
  const figures = [2, 3].map((count) => ({
    count,
    evidence: holdsBoth("evidence", count),
    recall: holdsBoth("byRecall", count),
  }));
  console.log(`${cases.length} fusions`, figures);
  for (const { evidence, recall } of figures) expect(evidence).toBeGreaterThan(recall + 15);
});
