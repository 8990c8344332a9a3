// Bundles the entry points into dist/. Name some to build only those: `node scripts/build.js cli inference`.
import { build } from "esbuild";

const entries = {
  index: "src/index.ts",
  cli: "src/cli/main.ts",
  inference: "src/model/inference-process.ts",
  "label-worker": "src/dataset/labelling/worker.ts",
  "server-worker": "src/server/worker/main.ts",
};

// The bundles target Node 22, which the oldest supported VS Code runs.
const outdir = process.env.BUILD_FOLDER ?? "dist";
const wanted = process.argv.slice(2);
await build({
  entryPoints: Object.fromEntries(Object.entries(entries).filter(([name]) => !wanted.length || wanted.includes(name))),
  outdir,
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node22",
  external: ["onnxruntime-node"],
  // Bundled CommonJS packages still call require() for Node's own modules.
  banner: {
    js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
  },
  logLevel: "warning",
});

// The script inside a dataset's report.
await build({
  entryPoints: ["src/dataset/report/browser.ts"],
  outfile: `${outdir}/report.js`,
  bundle: true,
  minify: true,
  logLevel: "warning",
});

// VS Code loads an extension as CommonJS, which esbuild cannot split. The language client is most of the code, and
// has a bundle of its own so that activation need not read it.
const separateClient = {
  name: "separate-client",
  setup: ({ onResolve }) => onResolve({ filter: /^\.\/client\.js$/ }, () => ({ path: "./client.cjs", external: true })),
};
await build({
  entryPoints: ["src/extension/extension.ts", "src/extension/client.ts"],
  outdir,
  outExtension: { ".js": ".cjs" },
  plugins: [separateClient],
  supported: { "dynamic-import": false },
  bundle: true,
  platform: "node",
  target: "node22",
  external: ["vscode"],
  logLevel: "warning",
});
