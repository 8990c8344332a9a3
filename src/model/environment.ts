// Hugging Face's environment variables, read as huggingface_hub's constants.py reads them.
import { homedir } from "node:os";
import { resolve } from "node:path";

/** The first of `names` that is set. An empty variable counts as unset. */
export function findVariable(...names: string[]): { name: string; value: string } | undefined {
  for (const name of names) {
    const value = process.env[name];
    if (value) return { name, value };
  }
}

export const isTrue = (value = ""): boolean => /^(?:1|on|yes|true)$/i.test(value);

export const expandHome = (path: string): string => path.replace(/^~(?=$|[\\/])/, homedir);

/** Replaces `$NAME` and `${NAME}`, and `%NAME%` on Windows. As in `os.path.expandvars`, an unset name is kept. */
export function expandVariables(path: string, platform: string = process.platform): string {
  const reference = platform === "win32" ? /\$\w+|\$\{[^}]*\}|%[^%]+%/g : /\$\w+|\$\{[^}]*\}/g;
  return path.replace(reference, (match) => {
    const name = match.replace(/^\$\{?|^%|[}%]$/g, "");
    return Object.hasOwn(process.env, name) ? process.env[name]! : match;
  });
}

/** The absolute path in the first of `names` that is set. */
export function readPathVariable(...names: string[]): string | undefined {
  const variable = findVariable(...names);
  return variable && resolve(expandVariables(expandHome(variable.value)));
}
