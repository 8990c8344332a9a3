// VS Code's extension page resolves no relative link and loads images only from the web, and the project has no URL.
import { posix } from "node:path";
import { GFM, parser } from "@lezer/markdown";

const markdownParser = parser.configure(GFM);

/** Joins the Markdown files at `paths` into one page, which has no relative link or image. */
export function buildExtensionPage(paths, readText) {
  const pages = paths.map((path) => unlinkFiles(readText(path), path, paths));
  const note =
    "Paths such as `docs/devices.md` are in the extension's directory: run **Extensions: Open Extensions Folder**.\n";
  return [...pages, note].join("\n");
}

/**
 * Removes the relative images of the Markdown file at `path`, and turns each relative link into its label and the
 * target's path. A link to one of `includedPaths`, which are on the same page, keeps only its anchor.
 */
export function unlinkFiles(markdown, path, includedPaths = []) {
  let [output, offset] = ["", 0];
  markdownParser.parse(markdown).iterate({
    enter({ name, node, from, to }) {
      const urlNode = (name === "Link" || name === "Image") && node.getChildren("URL").at(-1);
      const [opening, closing] = urlNode ? node.getChildren("LinkMark") : [];
      if (!urlNode || urlNode.from < closing.to) return true;
      const url = markdown.slice(urlNode.from, urlNode.to);
      if (/^(?:#|[a-z][a-z\d+.-]*:)/i.test(url)) return true;
      output += markdown.slice(offset, from);
      offset = to;
      if (name === "Image") return false;
      const label = unlinkFiles(markdown.slice(opening.to, closing.from), path, includedPaths);
      const [file, anchor] = url.split("#");
      const target = posix.join(posix.dirname(path), file);
      if (!includedPaths.includes(target)) output += `${label} (\`${target}\`)`;
      else output += anchor ? `[${label}](#${anchor})` : label;
      return false;
    },
  });
  return output + markdown.slice(offset);
}
