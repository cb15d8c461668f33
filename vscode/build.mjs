// Bundles the extension into one file, and gathers the licences of all that is in it.
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const { metafile } = await build({
  entryPoints: ["src/extension.ts"],
  outfile: "target/extension.js",
  bundle: true,
  minify: true,
  platform: "node",
  target: "node18",
  external: ["vscode"],
  metafile: true,
});

const libraries = new Set(Object.keys(metafile.inputs).flatMap((file) => file.match(/^.*node_modules\/[^/]+/) ?? []));
const notices = [...libraries].sort().map((folder) => {
  const licence = readdirSync(folder).find((name) => /^license/i.test(name));
  return `${folder.split("/").at(-1)}\n\n${readFileSync(`${folder}/${licence}`, "utf8")}`;
});
writeFileSync("target/THIRD-PARTY.txt", notices.join("\n\n"));
copyFileSync("../LICENSE", "target/LICENSE.txt");
