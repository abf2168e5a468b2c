// For the build: start the engine under Node, and write down its `facts()`.
//   node probe.mjs PYODIDE_FOLDER LIBRARY_ZIP OUT
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [folder, library, out] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide.mjs`));
const pyodide = await loadPyodide();
pyodide.unpackArchive(new Uint8Array(readFileSync(library)), "zip");
writeFileSync(out, pyodide.pyimport("engine").facts());
