/** How text is written for a client. Whatever comes from a document goes through `text`. */
export interface Markup {
  kind: "markdown" | "plaintext";
  text(text: string): string;
  bold(markup: string): string;
  link(markup: string, target: string): string;
}

// Inline syntax, braces (code in MDX and templates), what makes a bare address a link, and whatever could open a block.
const SYNTAX = /[\\`*_[\]{}<>&~|$#@]|:(?=\/\/)|(?<=www)\.|^[-+=]|[.)](?<=^\d+.)/gi;

export const markdown: Markup = {
  kind: "markdown",
  text: (text) => printable(text).replace(SYNTAX, "\\$&"),
  bold: (markup) => `**${markup}**`,
  link: (markup, target) => `[${markup}](${target.replaceAll("(", "%28").replaceAll(")", "%29")})`,
};

export const plaintext: Markup = {
  kind: "plaintext",
  text: printable,
  bold: (markup) => markup,
  link: (markup) => markup,
};

/** One line, with no control characters. */
export function printable(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, " ");
}

/** VS Code turns `[a](command:b)` in a notification into a link, and a file may be named so. */
export function withoutLinks(message: string): string {
  return message.replaceAll("](", "] (");
}

/** VS Code turns `$(date)` in a list or in the status bar into an icon. A word joiner prevents that unseen. */
export function withoutIcons(label: string): string {
  return label.replaceAll("$(", "$\u2060(");
}

export function excerpt(text: string, length: number): string {
  return printable(text.length > length ? `${text.slice(0, length - 1).replace(/\p{Cs}$/u, "")}…` : text);
}
