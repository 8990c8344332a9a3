import { ConfigurationTarget, workspace, type Uri } from "vscode";
import { SECTION } from "../server/names.js";

export function readSetting<T>(key: string, fallback: T, file: Uri | undefined): T {
  return workspace.getConfiguration(SECTION, file).get(key, fallback);
}

/** Writes where the file's present value comes from, since a wider setting would have no effect on it. */
export async function writeSetting(key: string, value: unknown, file: Uri | undefined): Promise<void> {
  const settings = workspace.getConfiguration(SECTION, file);
  const { workspaceFolderValue, workspaceValue } = settings.inspect(key) ?? {};
  const target =
    workspaceFolderValue !== undefined
      ? ConfigurationTarget.WorkspaceFolder
      : workspaceValue !== undefined
        ? ConfigurationTarget.Workspace
        : ConfigurationTarget.Global;
  await settings.update(key, value, target);
}
