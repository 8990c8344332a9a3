import { COLOURS } from "./charts.js";

/** Takes VS Code's theme in a webview, and the system's in a browser. */
export const STYLE = `
:root { color-scheme: light dark; }
html:has(.vscode-light, .vscode-high-contrast-light) { color-scheme: light; }
html:has(.vscode-dark, .vscode-high-contrast:not(.vscode-high-contrast-light)) { color-scheme: dark; }
body { margin: 0; padding: 24px; background: var(--vscode-editor-background, Canvas); color: var(--vscode-editor-foreground, CanvasText); font: 14px/1.5 var(--vscode-font-family, system-ui, sans-serif); }
main { max-width: 1100px; margin: auto; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 1.7em; }
h2 { margin: 1.8em 0 0.2em; font-size: 1.25em; }
p { margin: 0.3em 0; }
small, dt, h2 + p, h1 + p { opacity: 0.78; }
dl { display: flex; flex-wrap: wrap; gap: 8px 40px; margin: 20px 0 0; }
dd { margin: 0; font-size: 1.6em; font-weight: 600; }
.grid { display: grid; gap: 16px 28px; grid-template-columns: repeat(auto-fit, minmax(min(100%, 400px), 1fr)); }
.grid.small { grid-template-columns: repeat(auto-fit, minmax(min(100%, 280px), 1fr)); }
figure { margin: 10px 0 0; min-width: 0; }
figcaption { font-weight: 600; }
.plot { position: relative; height: 280px; }
.small .plot { height: 220px; }
.scroll { overflow-x: auto; margin-top: 20px; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; overflow-wrap: normal; }
caption { text-align: left; font-weight: 600; }
th, td { padding: 4px 10px; text-align: right; border-bottom: 1px solid #8883; }
th { font-weight: 500; }
th:first-child { text-align: left; white-space: nowrap; }
article { margin-top: 14px; padding: 6px 14px; border-left: 4px solid var(--style); background: #8881; }
.rewrite { --style: ${COLOURS.rewrite}; }
.generate { --style: ${COLOURS.generate}; }
mark { color: inherit; background: color-mix(in srgb, var(--style) 30%, transparent); border-radius: 2px; }
`;
