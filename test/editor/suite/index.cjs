// Runs inside the extension host, on a folder that holds ferry.md.
const assert = require("node:assert/strict");
const { setTimeout: sleep } = require("node:timers/promises");
const {
  commands,
  extensions,
  languages,
  Position,
  Range,
  Selection,
  Uri,
  window,
  workspace,
  WorkspaceEdit,
} = require("vscode");

const run = (name, ...args) => commands.executeCommand(`geminiSummarizer.${name}`, ...args);
const heads = (side) => side.getText().match(/^\d+[RGQ] .*/gm) ?? [];
const texts = (side) => side.getText().match(/^ {3}.*/gm) ?? [];
const rangeOf = (document, text) => {
  const start = document.getText().indexOf(text);
  return new Range(document.positionAt(start), document.positionAt(start + text.length));
};

async function until(what, find) {
  for (let tries = 0; tries < 600; tries++, await sleep(50)) {
    const found = await find();
    if (found) return found;
  }
  assert.fail(`Gave up waiting until ${what}.`);
}

async function summarize(document, selection) {
  await window.showTextDocument(document, { viewColumn: 1, selection });
  await run("summarize");
  const side = workspace.textDocuments.find(({ uri }) => uri.query === document.uri.toString());
  await until("the side document shows every line", async () => {
    const text = await commands.executeCommand("gemini.text", { uri: document.uri.toString() });
    return texts(side).length === text.split("\n").length;
  });
  return side;
}

async function replace(document, old, text) {
  const edit = new WorkspaceEdit();
  edit.replace(document.uri, rangeOf(document, old), text);
  assert.ok(await workspace.applyEdit(edit));
}

exports.run = async () => {
  const file = await workspace.openTextDocument(Uri.joinPath(workspace.workspaceFolders[0].uri, "ferry.md"));
  const original = file.getText();
  const extension = extensions.getExtension("gemini-summarizer.gemini-summarizer");
  await until("a Markdown file activates the extension", () => extension.isActive);
  const registered = await commands.getCommands();
  for (const { command } of extension.packageJSON.contributes.commands)
    assert.ok(registered.includes(command), command);
  assert.ok(!registered.includes("gemini.summarize"), "Opening a file started the server.");

  // Read and trace.
  const side = await summarize(file);
  const first = new Position(3, 5);
  assert.equal(side.languageId, "gemini-summary");
  const [hover] = await commands.executeCommand("vscode.executeHoverProvider", side.uri, first);
  assert.match(hover.contents[0].value, /Fusion index.*> \[Line \d+\]/s);
  const [definition] = await commands.executeCommand("vscode.executeDefinitionProvider", side.uri, first);
  assert.equal(definition.uri.toString(), file.uri.toString());
  const sentence = file.getText(definition.range);
  assert.match(sentence, /^[A-Z].*\.$/);

  // Steer.
  const before = texts(side);
  const actions = await commands.executeCommand("vscode.executeCodeActionProvider", side.uri, new Range(first, first));
  const { command } = actions.find(({ title }) => title === "Remove");
  await commands.executeCommand(command.command, ...command.arguments);
  await until("the line is removed", () => texts(side).join() === before.slice(1).join());
  await run("undo");
  await until("the line is back", () => texts(side).join() === before.join());
  await run("longer");
  await until("a line is added", () => texts(side).length === before.length + 1);

  // Keep.
  await run("insertAtTop");
  const inserted = file.getText();
  assert.match(inserted, /^# .*\n\n<!-- gemini-summary -->\n\n- /);
  await run("insertAtTop");
  assert.equal(file.getText(), inserted);
  await window.showTextDocument(file, 1);
  await commands.executeCommand("undo");
  await until("one undo takes the summary out", () => file.getText() === original);
  await replace(file, sentence, `${sentence.slice(0, -1)}, they say.`);
  await until("the line is stale", () => heads(side)[0].endsWith("stale"));

  // A selection of a file that was never saved.
  const untitled = await workspace.openTextDocument({ language: "markdown", content: original });
  const part = await summarize(untitled, new Selection(6, 0, 9, 0));
  for (const head of heads(part)) assert.match(head, /lines? (7|9|7, 9) /);

  // Check what a person wrote.
  const content = `## Summary\n\nThe service was down for 74 minutes.\n\n${original}`;
  const written = await workspace.openTextDocument({ language: "markdown", content });
  const finding = await until("the number is flagged", () => languages.getDiagnostics(written.uri)[0]);
  assert.equal(written.getText(finding.range), "74");
};
