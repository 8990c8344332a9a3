import { Uri, workspace, type Disposable, type LogOutputChannel } from "vscode";
import type { Server } from "./server.js";
import { moveSideDocument } from "./side-document.js";
import type { Views } from "./views.js";

/** Moves summaries and side documents with their files, open or not, also when a directory above them is renamed. */
export function followRenames(server: Server, views: Views, log: LogOutputChannel): Disposable[] {
  let summarizedUris: string[] = [];
  return [
    // By the end of a rename, the server may have reported that the old URI has no summary.
    workspace.onWillRenameFiles(() => (summarizedUris = views.getSummarizedUris())),
    workspace.onDidRenameFiles(async ({ files }) => {
      const renames = [...new Set([...summarizedUris, ...views.getSummarizedUris()])].flatMap((oldUri) =>
        files.flatMap((file) => {
          const [oldPrefix, newPrefix] = [file.oldUri.toString(), file.newUri.toString()];
          return `${oldUri}/`.startsWith(`${oldPrefix}/`)
            ? [{ oldUri, newUri: newPrefix + oldUri.slice(oldPrefix.length) }]
            : [];
        }),
      );
      summarizedUris = [];
      if (!renames.length) return;
      try {
        for (const { oldUri, newUri } of renames) {
          views.setSummarized(oldUri, false);
          views.setSummarized(newUri, true);
        }
        await (await server.client()).sendNotification("workspace/didRenameFiles", { files: renames });
        for (const { oldUri, newUri } of renames) await moveSideDocument(Uri.parse(oldUri), Uri.parse(newUri));
      } catch (error) {
        log.error(error as Error);
      }
    }),
  ];
}
