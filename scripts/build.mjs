// Bundles the command, the library and the programs that the judge starts, into dist/.
import { execFileSync } from "node:child_process";
import { chmodSync, copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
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
    entryPoints: { cli: "judge/cli/main.ts" },
    format: "cjs",
    outExtension: { ".js": ".cjs" },
    external,
    minify: true,
    supported: { "dynamic-import": false },
    define: { "import.meta.dirname": "__dirname" },
    // A function, which bin.ts calls.
    banner: { js: "(function (require, __dirname) {" },
    footer: { js: "})" },
  }),
  build({
    ...common,
    entryPoints: { judge: "judge/cli/bin.ts" },
    format: "cjs",
    outExtension: { ".js": ".cjs" },
    define: { "import.meta.dirname": "__dirname" },
    banner: { js: "#!/usr/bin/env node" },
  }),
  build({
    ...common,
    entryPoints: {
      "polling-supervisor": "judge/exec/polling-supervisor.ts",
      "lane-worker": "judge/search/lane-worker.ts",
      "input-validator": "judge/exchange/shipped/input-validator.ts",
      "output-validator": "judge/exchange/shipped/output-validator.ts",
    },
    format: "cjs",
    outExtension: { ".js": ".cjs" },
  }),
  build({ ...common, entryPoints: { index: "judge/index.ts" }, format: "esm", packages: "external" }),
  build({
    ...common,
    entryPoints: {
      kit: "judge/kit/index.ts",
      "seeded-random": "judge/kit/seeded-random.ts",
      "quick-console": "judge/kit/quick-console.ts",
    },
    format: "esm",
  }),
]);
chmodSync("dist/judge.cjs", 0o755);

// Every function is compiled now. The flag is put back first, as V8 refuses code made under other flags.
setFlagsFromString("--no-lazy");
const script = new Script(readFileSync("dist/cli.cjs", "utf8"));
setFlagsFromString("--lazy");
writeFileSync("dist/cli.cjs.cache", script.createCachedData());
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
