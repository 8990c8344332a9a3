import { QuickPickItemKind, ThemeIcon, window, type Memento, type QuickPickItem, type Uri } from "vscode";
import { withoutIcons, withoutLinks } from "../server/markup.js";
import type { ModelChoice } from "../server/protocol.js";
import type { Server } from "./server.js";
import { readSetting, writeSetting } from "./settings.js";

const LAST_FOLDER = "model folder";

interface Item extends QuickPickItem {
  act?: () => Promise<unknown>;
}

/** Offers the shipped models, the current one, the folder that was last chosen, and any other folder. */
export async function chooseModel(server: Server, state: Memento, file: Uri | undefined): Promise<void> {
  async function use({ setting, name, usable, detail }: ModelChoice): Promise<void> {
    if (!usable) return void window.showErrorMessage(withoutLinks(`GEMINI: ${detail}`));
    await writeSetting("model", setting, file);
    window.setStatusBarMessage(withoutIcons(`The next summary is written by ${name}.`), 4000);
  }

  async function browse(): Promise<void> {
    const options = {
      title: "A model's folder, with its manifest.json",
      canSelectFolders: true,
      canSelectFiles: false,
    };
    const folder = (await window.showOpenDialog(options))?.[0]?.fsPath;
    if (folder === undefined) return;
    const model = (await server.listModels([folder])).at(-1)!;
    if (model.usable) await state.update(LAST_FOLDER, folder);
    await use(model);
  }

  async function listItems(): Promise<Item[]> {
    const setting = readSetting<string>("model", "", file);
    const models = await server.listModels([setting, state.get(LAST_FOLDER, "")].filter(Boolean));
    const current = models.find((model) => (setting ? model.setting === setting : model.isDefault));
    const download = {
      label: withoutIcons(`Download ${current?.name}`),
      iconPath: new ThemeIcon("cloud-download"),
      act: () => server.execute("gemini.downloadModel", { uri: file?.toString() }),
    };
    return [
      ...models
        .filter((model) => model.usable || model === current)
        .map((model) => ({ ...itemOf(model, model === current), act: () => use(model) })),
      { label: "", kind: QuickPickItemKind.Separator },
      { label: "A folder of your own…", iconPath: new ThemeIcon("folder-opened"), act: browse },
      ...(current?.missing ? [download] : []),
    ];
  }

  await (await window.showQuickPick(listItems(), { title: "GEMINI's model", matchOnDescription: true }))?.act?.();
}

function itemOf({ setting, name, state, detail, usable }: ModelChoice, isCurrent: boolean): QuickPickItem {
  const facts = [isCurrent && "current", state, setting !== name && setting];
  return {
    label: withoutIcons(name),
    iconPath: new ThemeIcon(usable ? (isCurrent ? "check" : "blank") : "warning"),
    description: withoutIcons(facts.filter(Boolean).join(" · ")),
    detail: withoutIcons(detail),
  };
}
