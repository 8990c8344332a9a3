// Names that the server and the extension share. This file imports nothing, so that activation stays quick.

/** The section of the editor's settings, and the prefix of the extension's own commands. */
export const SECTION = "geminiSummarizer";

/** The language and URI scheme of a side document. The query of its URI is the URI of the summarized file. */
export const SIDE = "gemini-summary";

/** VS Code gives prompt, instruction, agent and skill files their own language ids, as do the Quarto and R extensions. */
export const MARKDOWN_LANGUAGES = [
  "markdown",
  "mdx",
  "quarto",
  "rmd",
  "prompt",
  "instructions",
  "chatagent",
  "chatmode",
  "skill",
];

/** Separates a hint's badge from the text of its summary line. */
export const HINT_SEPARATOR = " ▸ ";

/** The shades of the heat map, whose theme colours are `heat1` and up. */
export const HEAT_LEVELS = 4;

export const SERVER_COMMANDS = [
  "gemini.summarize",
  "gemini.summarizeSections",
  "gemini.shorter",
  "gemini.longer",
  "gemini.forceRewrite",
  "gemini.forceGenerate",
  "gemini.tryAnother",
  "gemini.rewriteFrom",
  "gemini.refresh",
  "gemini.remove",
  "gemini.add",
  "gemini.fuse",
  "gemini.undo",
  "gemini.redo",
  "gemini.clear",
  "gemini.cancel",
  "gemini.text",
  "gemini.insertAtTop",
  "gemini.insertInFrontMatter",
  "gemini.saveBeside",
  "gemini.downloadModel",
  "gemini.labelDataset",
] as const;
export type ServerCommand = (typeof SERVER_COMMANDS)[number];

/** The extension's command that moves the cursor to a range, in the editor that already shows its file. */
export const REVEAL_COMMAND = `${SECTION}.reveal`;

/** The only commands that a link in a hover may run. */
export const HOVER_COMMANDS = [...SERVER_COMMANDS, REVEAL_COMMAND];
