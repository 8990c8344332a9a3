// Holds each GPU against the CPU, and times an article on it, with random weights of the real shape. Needs no download.
//   npm run check:gpu
import { briefly } from "../src/model/device-choice.js";
import {
  agreement,
  ARTICLE,
  type DeviceTrial,
  expectedLogits,
  isHardware,
  LEAST_AGREEMENT,
  listProviders,
  totalMs,
  tryDevice,
} from "../src/model/device-trials.js";
import { type Device, GPUS } from "../src/model/devices.js";
import { openModel, trainedWeightsPath } from "../src/model/manifest.js";
import { inScratchFolder, ms, printTable } from "./measure.js";
import { writeRandomBase } from "./random-base.js";

const providers = await listProviders();
const trainedPath = trainedWeightsPath(await openModel());
const rows: string[][] = [];
const usable: { device: Device; hardware: boolean }[] = [];
for (const device of GPUS.filter((gpu) => providers.includes(gpu))) {
  await isHardware(device).then(
    (hardware) => usable.push({ device, hardware }),
    (error: unknown) => rows.push([device, `absent: ${briefly(error)}`]),
  );
}

const times = (trial: DeviceTrial) =>
  trial.timed ? [trial.timed.encoderMs, trial.timed.decoderMs, totalMs(trial)].map(ms) : [];
const verdicts: boolean[] = [];
if (usable.length > 0) {
  await inScratchFolder(async (baseFolder) => {
    await writeRandomBase(baseFolder);
    const settings = { baseFolder, trainedPath };
    const expected = await expectedLogits(settings);
    rows.push(["cpu", "", ...times(await tryDevice({ ...settings, device: "cpu" }, ARTICLE))]);
    for (const { device, hardware } of usable) {
      try {
        const trial = await tryDevice({ ...settings, device }, hardware ? ARTICLE : undefined);
        const score = agreement(trial.logits, expected);
        rows.push([hardware ? device : `${device}, in software`, score.toFixed(6), ...times(trial)]);
        verdicts.push(score >= LEAST_AGREEMENT);
      } catch (error) {
        rows.push([device, `failed: ${briefly(error)}`]);
        verdicts.push(false);
      }
    }
  });
}
const { tokens, calls, rows: draft } = ARTICLE;
const head = [
  "device",
  "agreement with the CPU",
  `encoder, ${tokens} tokens`,
  `${calls} calls of ${draft} rows`,
  "article",
];
printTable("Devices", head, rows);
if (verdicts.length === 0 || verdicts.includes(false)) process.exitCode = 1;
