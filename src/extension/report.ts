import { ViewColumn, window, workspace, type Uri } from "vscode";

/** The page brings its own content security policy, and needs no other file. */
export async function showReport(uri: Uri): Promise<void> {
  const html = new TextDecoder().decode(await workspace.fs.readFile(uri));
  const options = { enableScripts: true, enableFindWidget: true, localResourceRoots: [] };
  window.createWebviewPanel("gemini-report", uri.path.split("/").at(-1)!, ViewColumn.Active, options).webview.html =
    html;
}
