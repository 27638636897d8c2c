// Bundles the front end into the package. With --check, fails if the committed bundle is stale.

import { readFileSync } from "node:fs";
import { build } from "esbuild";

const isCheck = process.argv.includes("--check");
const source = "kings_widgets/frontend";
const { outputFiles = [] } = await build({
  entryPoints: [
    { in: `${source}/index.ts`, out: "table" },
    { in: `${source}/table.css`, out: "table" },
  ],
  outdir: "kings_widgets/hosts/static",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  // anywidget takes a one-line string for a file's path, so the bundle must have two.
  banner: { js: "// Built by `npm run build`.", css: "/* Built by `npm run build`. */" },
  write: !isCheck,
});

for (const file of outputFiles) {
  if (readFileSync(file.path, "utf8") !== file.text) {
    console.error(`${file.path} is stale. Run: npm run build`);
    process.exitCode = 1;
  }
}
