import { fileURLToPath } from "node:url";

/** A path inside the installed package. This file and its bundles both lie one folder below the root. */
export function packagePath(relative: string): string {
  return fileURLToPath(new URL(`../${relative}`, import.meta.url));
}
