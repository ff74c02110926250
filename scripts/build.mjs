// Bundles the command, the library and the programs that the judge starts, into dist/.
import { execFileSync } from "node:child_process";
import { chmodSync, copyFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { root, sourceId } from "./setup.mjs";

process.chdir(root);
const id = sourceId();
rmSync("dist", { recursive: true, force: true });

/** @type {import("esbuild").BuildOptions} */
const common = { bundle: true, platform: "node", target: "node20", outdir: "dist", logLevel: "warning" };
// These hold native programs, which cannot be bundled.
const external = ["esbuild", "oxc-parser"];

await Promise.all([
  build({
    ...common,
    entryPoints: { judge: "judge/cli/main.ts" },
    format: "cjs",
    outExtension: { ".js": ".cjs" },
    external,
    minify: true,
    supported: { "dynamic-import": false },
    define: { "import.meta.dirname": "__dirname" },
    banner: { js: "#!/usr/bin/env node" },
  }),
  build({
    ...common,
    entryPoints: {
      "polling-supervisor": "judge/exec/polling-supervisor.ts",
      "lane-worker": "judge/program/lane-worker.ts",
      "input-validator": "judge/exchange/shipped/input-validator.ts",
      "output-validator": "judge/exchange/shipped/output-validator.ts",
    },
    format: "cjs",
    outExtension: { ".js": ".cjs" },
  }),
  build({ ...common, entryPoints: { index: "judge/index.ts" }, format: "esm", packages: "external" }),
  build({
    ...common,
    entryPoints: { kit: "judge/kit/index.ts", "seeded-random": "judge/kit/seeded-random.ts" },
    format: "esm",
  }),
]);
chmodSync("dist/judge.cjs", 0o755);
for (const file of ["supervisor.c", "process-tree.h"]) copyFileSync(`judge/exec/${file}`, `dist/${file}`);

const declarations = [
  "--declaration",
  "--emitDeclarationOnly",
  "--noCheck",
  "--rootDir",
  "judge",
  "--outDir",
  "dist/types",
];
const settings = [
  "--ignoreConfig",
  "--module",
  "nodenext",
  "--allowImportingTsExtensions",
  "--types",
  "node",
  "--skipLibCheck",
];
execFileSync(
  process.execPath,
  ["node_modules/typescript/bin/tsc", ...declarations, ...settings, "judge/index.ts", "judge/kit/index.ts"],
  { stdio: ["ignore", 2, 2] },
);

// Last, so that a build which was cut short is made again.
writeFileSync("dist/build-id", id);
