import { type Command, Option } from "commander";

export function register(program: Command): void {
  program
    .command("lsp")
    .description("run the language server, for an editor")
    .requiredOption("--stdio", "speak over standard input and output")
    // The protocol's own flag. vscode-languageserver reads it from the arguments, and exits with that process.
    .addOption(new Option("--clientProcessId <pid>").hideHelp())
    .action(async () => {
      const { startServer } = await import("../server/server.js");
      startServer();
    });
}
