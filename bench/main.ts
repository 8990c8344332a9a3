import { availableParallelism, cpus } from "node:os";
import { Argument, Command } from "commander";
import { parseNumber } from "../src/cli/options.js";
import { terminalProgress } from "../src/cli/progress.js";
import { prepareModel } from "../src/model/store.js";
import { packagePath } from "../src/paths.js";
import { benchCommands, benchHover } from "./commands.js";
import { MARKDOWN, NEWS } from "./documents.js";
import { benchLength } from "./length.js";
import { benchMemory } from "./memory.js";
import type { Settings } from "./settings.js";
import { benchStages } from "./stages.js";
import { benchSummaries } from "./summaries.js";
import { benchTpEabs } from "./tp-eabs.js";

const PARTS = {
  summaries: benchSummaries,
  length: benchLength,
  memory: benchMemory,
  commands: benchCommands,
  hover: benchHover,
  stages: benchStages,
  "tp-eabs": benchTpEabs,
};
type Part = keyof typeof PARTS;
const names = Object.keys(PARTS) as Part[];

await new Command("npm run bench --")
  .description("Measures speed and memory on the CPU, and prints Markdown tables.")
  .addArgument(new Argument("[parts...]", "what to measure").choices(names).default(names))
  .option("--data <dir>", `a folder with ${NEWS.file} and ${MARKDOWN.file}`, packagePath("../shared/data"))
  .option("--documents <n>", "of each kind, beside CTranslate2", parseNumber, 12)
  .option("--memory-documents <n>", "to summarize while memory is watched", parseNumber, 100)
  .option("--threads <n>", "for each system; a cold start takes all cores, as for a user", parseNumber, 2)
  .option("--python <path>", "a Python that has ctranslate2 (default: the one that uv sets up)")
  .option("--converted <dir>", "BART as CTranslate2 converts it (default: converted once into the Hub's cache)")
  .action(async (parts: Part[], settings: Settings) => {
    await prepareModel({ onProgress: terminalProgress() });
    console.log(
      `${availableParallelism()} cores of ${cpus()[0]?.model ?? "an unknown processor"}, Node ${process.version}`,
    );
    for (const part of parts) {
      try {
        await PARTS[part](settings);
      } catch (error) {
        console.error(`${part}: ${(error as Error).message}`);
        process.exitCode = 1;
      }
    }
  })
  .parseAsync();
