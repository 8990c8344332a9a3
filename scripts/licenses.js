// Writes dist/LICENSES.txt: the licence of each library that is in a bundle.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

// The runtime is copied, not bundled, and the report's script is minified. In other bundles, a path heads each module.
const unmarked = ["onnxruntime-node", "onnxruntime-common", "chart.js", "@kurkle/color"];
const folders = new Set(unmarked.map((name) => `node_modules/${name}`));
for (const bundle of readdirSync("dist").filter((name) => /\.c?js$/.test(name))) {
  const code = readFileSync(join("dist", bundle), "utf8");
  for (const [, folder] of code.matchAll(/^ *\/\/ ((?:node_modules\/(?:@[\w.-]+\/)?[\w.-]+\/)+)/gm)) {
    folders.add(folder.slice(0, -1));
  }
}

// A bundle left from an earlier build may name a library that is gone.
const notices = [...folders]
  .filter(existsSync)
  .sort()
  .map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const texts = readdirSync(folder)
      .filter((file) => /^(?:licen[sc]e|copying|copyright|notice)/i.test(file))
      .map((file) => readFileSync(join(folder, file), "utf8").trim());
    return [`${name} ${version} (${license})`, ...texts].join("\n\n");
  });
writeFileSync("dist/LICENSES.txt", `${notices.join(`\n\n${"-".repeat(80)}\n\n`)}\n`);
