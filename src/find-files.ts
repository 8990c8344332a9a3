import { readdir } from "node:fs";
import { join } from "node:path";
import { glob } from "tinyglobby";
import { SummarizerError } from "./errors.js";

export const MARKDOWN_EXTENSIONS = ["md", "markdown", "mdx", "qmd", "rmd"];

/** A folder's files with these extensions, at any depth and in order, but for hidden ones and `node_modules`. */
export async function findFiles(
  folder: string,
  extensions: string[],
  onUnreadable: (error: SummarizerError) => void,
): Promise<string[]> {
  // The search would pass over a folder that it cannot read, and say nothing.
  const failures: Error[] = [];
  const watched = (path: string, options: object, done: (error: Error | null, names: unknown) => void) =>
    readdir(path, options, (error, names) => {
      if (error) failures.push(error);
      done(error, names);
    });
  const found = await glob(`**/*.{${extensions.join()}}`, {
    cwd: folder,
    ignore: ["**/node_modules"],
    caseSensitiveMatch: false,
    fs: { readdir: watched as typeof readdir },
  });
  for (const { message } of failures)
    onUnreadable(new SummarizerError(`A folder cannot be searched (${message}). Check its permissions.`));
  return found.sort().map((file) => join(folder, file));
}
