// A check that finds nothing may have stopped looking.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { checkScripts } from "./scripts.js";
import { checkStyles } from "./styles.js";

const TOO_NEW = {
  js: [
    "AbortSignal.timeout(1)",
    "(list) => list.at(-1)",
    "[].findLast(Boolean)",
    "(form) => form.requestSubmit()",
    "(box) => box.showModal()",
    "document.body.inert = true",
    "Object.hasOwn({}, 1)",
    "structuredClone(1)",
    "crypto.randomUUID()",
    "class A { static {} }",
    "/(?<=a)b/",
    "/a/v",
  ],
  css: [
    "a { mask: url(a.svg) }",
    "a { height: 100dvh }",
    "a { height: 1vh; height: calc(var(--a) * 1dvh) }",
    "a { --a: 1cqw }",
    "a { rotate: 1deg }",
    "a { color: color-mix(in srgb, red, blue) }",
    "a:has(b) {}",
    "a { & b { color: red } }",
    "@media (width < 1px) {}",
    "@media not (min-width: 1px) {}",
    "@layer a {}",
  ],
};
const OLD_ENOUGH = {
  js: ["(response) => response.json()", "class A { #a = 1; #b() {} }", "(a) => a?.b ?? a.replaceChildren()"],
  css: ["a { height: 1vh; height: 1dvh }", "a { -webkit-mask: none; mask: none }", ":is(a) { inset: 0 }", "@supports selector(:has(*)) { a:has(b) {} }"],
};

function faultsIn(kind, samples) {
  const folder = mkdtempSync(join(tmpdir(), "compatibility-"));
  const paths = samples.map((_, n) => join(folder, `${n}.${kind}`));
  for (const [n, path] of paths.entries()) writeFileSync(path, samples[n]);
  const faults = kind === "js" ? checkScripts(paths) : paths.flatMap(checkStyles);
  rmSync(folder, { recursive: true });
  return samples.filter((_, n) => faults.some(({ path }) => path === paths[n]));
}

for (const kind of ["js", "css"]) {
  test(`${kind} that is too new is found, and no other`, () => {
    assert.deepEqual(faultsIn(kind, [...TOO_NEW[kind], ...OLD_ENOUGH[kind]]), TOO_NEW[kind]);
  });
}
