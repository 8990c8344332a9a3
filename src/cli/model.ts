import type { Command } from "commander";
import type { ListedModel } from "../model/inventory.js";
import { terminalProgress } from "./progress.js";
import { harmless, print, warn } from "./terminal.js";

const MODEL = "a model's name or folder";

const megabytes = (bytes: number) =>
  `${(bytes / 1e6).toLocaleString("en", { maximumFractionDigits: bytes < 1e7 ? 1 : 0 })} MB`;

export function register(program: Command): void {
  const command = program.command("model").description("download, list or remove models");
  const withModel = (name: string, description: string, otherwise: string, action: (model?: string) => Promise<void>) =>
    command
      .command(name)
      .description(description)
      .option("--model <name|dir>", `${MODEL} (default: ${otherwise})`)
      .action(({ model }: { model?: string }) => action(model));
  withModel("download", "download and build a model now, instead of on first use", "gemini", download);
  withModel("list", "show the models and the disk space that they take", "all", list);
  withModel("remove", "delete what was downloaded and built", "all", remove);
}

async function download(model = "gemini"): Promise<void> {
  const { prepareModel } = await import("../model/store.js");
  await prepareModel({ model, onProgress: terminalProgress(), log: warn });
  await list(model);
}

async function list(model?: string): Promise<void> {
  const { listModels, listStore } = await import("../model/inventory.js");
  const models = await listModels({ model });
  for (const listed of models) {
    print(harmless(`${listed.name}${listed.base ? ` (on ${listed.base})` : ""}: ${state(listed)}`));
    if (listed.bytes > 0) print(`  ${megabytes(listed.bytes)} in ${harmless(listed.folder)}`);
  }
  const others = model ? [] : (await listStore()).filter(({ folder }) => !models.some((one) => one.folder === folder));
  if (others.length > 0) print("For other models:");
  for (const { bytes, folder } of others) print(`  ${megabytes(bytes)} in ${harmless(folder)}`);
}

function state({ ready, downloadBytes, base, fault }: ListedModel): string {
  if (fault) return fault;
  if (ready) return base ? "ready" : "ready, with nothing to download or remove";
  return downloadBytes > 0 ? `${megabytes(downloadBytes)} to download` : "to be built, with nothing to download";
}

async function remove(model?: string): Promise<void> {
  const { removeModels } = await import("../model/inventory.js");
  const removed = await removeModels({ model, log: warn });
  for (const { bytes, folder } of removed) print(`Removed ${megabytes(bytes)} from ${harmless(folder)}`);
  if (removed.length === 0) print("There is nothing to remove.");
}
