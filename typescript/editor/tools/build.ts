// Makes the editor, which is one HTML file: target/savegraph-editor.html.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const root = fileURLToPath(new URL("../../", import.meta.url));
const BUNDLED = ["crc-32", "d3-hierarchy", "pako", "preact"];

function bundle(entry: string, define: Record<string, string> = {}): string {
  const options = {
    absWorkingDir: root,
    bundle: true,
    minify: true,
    format: "iife",
    legalComments: "none",
    write: false,
  } as const;
  return buildSync({ ...options, entryPoints: [`editor/${entry}`], define }).outputFiles[0].text;
}

const script = bundle("ui/app.tsx", { WORKER_SOURCE: JSON.stringify(bundle("model/worker.ts")) });
const style = bundle("style/index.css");
const hash = (text: string) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
// The browser enforces that the page runs only its own code, and can reach no address.
const policy = `default-src 'none'; script-src ${hash(script)}; style-src ${hash(style)}; worker-src blob:; img-src blob: data:; base-uri 'none'; form-action 'none'`;
const licences = BUNDLED.map(
  (name) => `${name}\n\n${readFileSync(`${root}node_modules/${name}/LICENSE`, "utf8")}`,
).join("\n\n");

mkdirSync(`${root}target`, { recursive: true });
writeFileSync(
  `${root}target/savegraph-editor.html`,
  `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Savegraph Editor</title>
<link rel="icon" href="data:,">
<style>${style}</style>
</head>
<body>
<noscript>The editor needs JavaScript.</noscript>
<script>${script}</script>
<!--
Savegraph is under the Apache License 2.0. This file also contains these libraries.

${licences}
-->
</body>
</html>
`,
);
