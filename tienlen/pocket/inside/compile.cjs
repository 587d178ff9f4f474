// node compile.cjs RUNTIME SOURCES PACKING CORE: runs packing.py in Pyodide, and writes what that made.

const { readFileSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");

const [runtime, sources, packing, core] = process.argv.slice(2);

async function main() {
  const pyodide = await require(join(runtime, "pyodide.js")).loadPyodide({ indexURL: runtime, env: { PYTHONHASHSEED: "0" } });
  pyodide.unpackArchive(new Uint8Array(readFileSync(sources)), "zip");
  pyodide.runPython(readFileSync(packing, "utf8"));
  writeFileSync(core, pyodide.FS.readFile("/tmp/core.zip"));
  writeFileSync(join(runtime, "python_stdlib.zip"), pyodide.FS.readFile("/tmp/stdlib.zip"));
}

main().catch((error) => {
  console.error(error.message);
  process.exit(1);
});
