// node compile.mjs PYODIDE SCRIPT ARCHIVE...: runs a Python script in Pyodide, which gets the
// archives as /tmp/N.zip and may change them.

import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [folder, script, ...archives] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide.mjs`));
const python = await loadPyodide({ indexURL: folder });
for (const [index, path] of archives.entries()) {
  python.FS.writeFile(`/tmp/${index}.zip`, readFileSync(path));
}
python.runPython(readFileSync(script, "utf8"));
for (const [index, path] of archives.entries()) {
  writeFileSync(path, python.FS.readFile(`/tmp/${index}.zip`));
}
