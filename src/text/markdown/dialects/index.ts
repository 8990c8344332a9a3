import type { Dialect } from "../extension.js";
import { github } from "./github.js";
import { latex } from "./latex.js";
import { logseq } from "./logseq.js";
import { mdx } from "./mdx.js";
import { myst } from "./myst.js";
import { obsidian } from "./obsidian.js";
import { pandoc } from "./pandoc.js";
import { templates } from "./templates.js";

/** Where two match at the same offset, the first applies. */
export const DIALECTS: Dialect[] = [mdx, myst, obsidian, templates, latex, pandoc, logseq, github];
