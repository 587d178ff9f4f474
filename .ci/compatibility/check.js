// node check.js PATH...: fails on whatever the oldest supported browsers lack, in these files and folders.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { checkScripts } from "./scripts.js";
import { checkStyles } from "./styles.js";

/** What a browser may lack, by the end of a file's name, and why that does no harm. */
const HARMLESS = JSON.parse(readFileSync(new URL("harmless.json", import.meta.url)));

const filesIn = (path) => (statSync(path).isDirectory() ? readdirSync(path).flatMap((name) => filesIn(join(path, name))) : [path]);

const isHarmless = ({ path, name }) => Object.entries(HARMLESS).some(([end, names]) => basename(path).endsWith(end) && Object.keys(names).includes(name));

const files = process.argv.slice(2).flatMap(filesIn);
const [scripts, styles] = [".js", ".css"].map((end) => files.filter((path) => path.endsWith(end)));
const faults = [...checkScripts(scripts), ...styles.flatMap(checkStyles)].filter((fault) => !isHarmless(fault));
for (const { path, line, name, browsers } of faults) console.log(`${path}:${line}: ${name} is not in ${browsers.join(", ")}`);
console.log(`${scripts.length} scripts and ${styles.length} stylesheets have ${faults.length} faults.`);
process.exitCode = faults.length || !files.length ? 1 : 0;
