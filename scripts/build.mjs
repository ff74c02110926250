// This bundles the command, the library and the programs that the judge starts, into dist/.
import { execFileSync, spawnSync } from "node:child_process";
import {
  chmodSync,
  constants,
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { basename, extname, join } from "node:path";
import { build } from "esbuild";
import { root, sourceId } from "./setup.mjs";

/** Judges a small problem, for V8's compiled code. Whether the verdict is AC does not matter. @returns {void} */
function warmUp() {
  const workspace = mkdtempSync(join(tmpdir(), "knight-judge-"));
  const files = {
    "problems/p/problem.yaml": `reference: echo.ts
limits: { time: 2s }
input:
  - line: { N: 1..2 }
  - list: { name: A, length: N, each: 1..9 }
samples:
  - input: |
      1
      1
generated: [{ name: drawn }]`,
    "solutions/p/echo.ts": "console.log(1)",
    "cases/p/1.in": "1\n2\n",
  };
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(join(workspace, file, ".."), { recursive: true });
    writeFileSync(join(workspace, file), text);
  }
  // V8 refuses code that was made under other flags, such as NODE_OPTIONS may hold.
  spawnSync(process.execPath, ["dist/warm-up.cjs", "p", "--root", workspace], {
    env: { PATH: process.env.PATH },
    timeout: 30_000,
  });
  for (const path of [workspace, "dist/warm-up.cjs"]) rmSync(path, { recursive: true, force: true });
  // If the judge could not run here at all, an empty file stands in.
  writeFileSync("dist/cli.cjs.cache", "", { flag: "a" });
}

process.chdir(root);
const id = sourceId();
rmSync("dist", { recursive: true, force: true });

/** @type {import("esbuild").BuildOptions} */
const common = { bundle: true, platform: "node", target: "node20", outdir: "dist", logLevel: "warning" };
// The first two hold native programs, which cannot be bundled. A cached run needs none of them.
const external = [
  "esbuild",
  "oxc-parser",
  "acorn",
  "@lezer/*",
  "fast-xml-parser",
  "bullmq",
  "ioredis",
  "csv-stringify",
  "smol-toml",
  "markdown-it",
  "htmlparser2",
];

/** Every command parses the whole of its bundle, so the reader of statements has one of its own. @type {import("esbuild").Plugin} */
const withoutStatements = {
  name: "without statements",
  setup: (bundler) =>
    bundler.onResolve({ filter: /\/statement\/index\.ts$/ }, () => ({
      path: "./statement.cjs",
      external: true,
    })),
};

const require = createRequire(import.meta.url);
/** A function may use these packages without installing them. */
const provided = Object.keys(require("../package.json").dependencies).filter((name) =>
  /^(lodash$|@datastructures-js\/)/.test(name),
);

await Promise.all([
  build({
    ...common,
    entryPoints: provided.map((name) => ({ in: name, out: `packages/${basename(name)}` })),
    format: "cjs",
  }),
  build({
    ...common,
    entryPoints: { cli: "judge/cli/main.ts" },
    format: "cjs",
    outExtension: { ".js": ".cjs" },
    external,
    plugins: [withoutStatements],
    minify: true,
    supported: { "dynamic-import": false },
    define: { "import.meta.dirname": "__dirname" },
    // The bundle is one function, which start-bundle.ts calls.
    banner: { js: "(function (require, __dirname) {" },
    footer: { js: "})" },
  }),
  build({
    ...common,
    entryPoints: { statement: "judge/statement/index.ts" },
    format: "cjs",
    outExtension: { ".js": ".cjs" },
  }),
  build({
    ...common,
    entryPoints: { judge: "judge/cli/bin.ts", "warm-up": "judge/cli/warm-up.ts" },
    format: "cjs",
    outExtension: { ".js": ".cjs" },
    define: { "import.meta.dirname": "__dirname" },
    banner: { js: "#!/usr/bin/env node" },
  }),
  build({
    ...common,
    entryPoints: {
      "parse-process": "judge/languages/node/build/parse-process.ts",
      "polling-supervisor": "judge/exec/polling-supervisor.ts",
      "lane-worker": "judge/languages/node/lane/main.ts",
      kit: "judge/kit/index.ts",
      "input-validator": "judge/exchange/shipped/input-validator.ts",
      "output-validator": "judge/exchange/shipped/output-validator.ts",
    },
    external: ["esbuild", "oxc-parser"],
    supported: { "dynamic-import": false },
    format: "cjs",
    outExtension: { ".js": ".cjs" },
  }),
  build({
    ...common,
    entryPoints: {
      "node-driver": "judge/languages/node/driver/runtime.ts",
      "node-nodes": "judge/languages/node/driver/nodes.ts",
    },
    format: "iife",
  }),
  build({ ...common, entryPoints: { index: "judge/index.ts" }, format: "esm", packages: "external" }),
  build({
    ...common,
    entryPoints: {
      kit: "judge/kit/index.ts",
      "seeded-random": "judge/kit/seeded-random.ts",
    },
    format: "esm",
  }),
]);
for (const name of provided)
  writeFileSync(`dist/packages/${basename(name)}.names`, Object.keys(require(name)).join(", "));
chmodSync("dist/judge.cjs", 0o755);
// Esbuild leaves regular expressions and tagged templates as they are, and ASCII loads without being decoded.
const escape = (/** @type {string} */ unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
writeFileSync("dist/cli.cjs", readFileSync("dist/cli.cjs", "utf8").replace(/[\u0080-\uffff]/g, escape));

// Sources in other languages are copied as they are, and `assetPath` finds each by its name.
for (const file of readdirSync("judge", { recursive: true, encoding: "utf8" }))
  if (/^\.(?!ts$)[a-z]+$/.test(extname(file)))
    copyFileSync(`judge/${file}`, `dist/${basename(file)}`, constants.COPYFILE_EXCL);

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

// The judge needs its id to run, and setup.mjs takes the real one for the sign of a finished build.
writeFileSync("dist/build-id", "unfinished");
warmUp();
writeFileSync("dist/build-id", id);
