import { SummarizerError } from "../errors.js";
import { abilitiesOf, type Abilities } from "../model/abilities.js";
import { expandHome } from "../model/environment.js";
import { isGemini, openModel } from "../model/manifest.js";
import { SECTION, SERVER_COMMANDS, type ServerCommand } from "./names.js";

/** What the server knows of the model that a setting names, from its manifest alone. */
export interface ChosenModel {
  name: string;
  folder: string;
  can: Abilities;
  /** Whether it stands on base weights that may have to be downloaded. */
  downloads: boolean;
}

const steers = ({ can }: ChosenModel) => can.styles;

/** The commands that not every model has. */
const NEEDS: Partial<Record<ServerCommand, (model: ChosenModel) => boolean>> = {
  "gemini.forceRewrite": steers,
  "gemini.forceGenerate": steers,
  "gemini.tryAnother": steers,
  "gemini.rewriteFrom": steers,
  "gemini.refresh": steers,
  "gemini.add": steers,
  "gemini.fuse": ({ can }) => can.fusion,
  "gemini.longer": ({ can }) => can.styles || can.count,
  "gemini.downloadModel": ({ downloads }) => downloads,
};

/** Without a usable model, only the commands that need none are offered. */
export function offers(model: ChosenModel | undefined, command: string): boolean {
  const needs = NEEDS[command as ServerCommand];
  return !needs || (model !== undefined && needs(model));
}

export function commandsOf(model: ChosenModel | undefined): ServerCommand[] {
  return SERVER_COMMANDS.filter((command) => offers(model, command));
}

/** No shell has read a setting, so its `~` is still to be expanded. */
export async function openChosen(setting: string | undefined): Promise<ChosenModel> {
  const model = await openModel(setting && expandHome(setting));
  return { name: model.name, folder: model.folder, can: abilitiesOf(model.manifest), downloads: isGemini(model) };
}

export function blameSetting(error: unknown): never {
  throw new SummarizerError(`The setting ${SECTION}.model names no usable model. ${(error as Error).message}`);
}
