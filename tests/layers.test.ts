// The linter's rules, held against the table in docs/contributing/architecture.md by really importing everything from everywhere.
import { readdirSync, readFileSync } from "node:fs";
import { execa } from "execa";
import { beforeAll, expect, test } from "vitest";
import { REPOSITORY, workspaces } from "./support.ts";

const table = readFileSync(`${REPOSITORY}/docs/contributing/architecture.md`, "utf8").matchAll(
  /^\| (\d) +\|([^|]*)/gm,
);
const ROW = Object.fromEntries(
  [...table].flatMap(([, row, cell]) =>
    [...cell.matchAll(/`(\w+)\/`/g)].map(([, name]) => [name, Number(row)]),
  ),
);
const FOLDERS = readdirSync(`${REPOSITORY}/judge`).filter((name) => name !== "index.ts");
const TARGETS = {
  ...Object.fromEntries(FOLDERS.map((name) => [name, `../${name}/x.ts`])),
  execa: "execa",
  fs: "node:fs",
  acorn: "acorn",
  oxc: "oxc-parser",
  parsers: "./parsers.ts",
};
const PURE = ["core", "input", "verdict", "stats", "mutation", "coverage"];

function isAllowed(from, target) {
  if (["acorn", "oxc", "parsers"].includes(target)) return false;
  if (target === "execa") return from === "exec";
  if (target === "fs") return !PURE.includes(from);
  return from === "kit" ? target === "core" : ROW[target] < ROW[from];
}

const folder = workspaces()();
let refused;

beforeAll(async () => {
  folder.copy([".ci"]);
  for (const from of FOLDERS)
    for (const [name, path] of Object.entries(TARGETS))
      folder.write({
        [`judge/${from}/imports-${name}.ts`]: `import { x } from "${path}";\nexport const y = x;\n`,
      });
  const oxlint = `${REPOSITORY}/node_modules/.bin/oxlint`;
  const { stdout } = await execa(oxlint, ["-c", ".ci/lint.json", "--format", "json"], {
    cwd: folder.root,
    reject: false,
  });
  refused = new Set(JSON.parse(stdout).diagnostics.map(({ filename }) => filename));
});

test("every folder but the kit has its row", () => {
  expect(FOLDERS.filter((name) => ROW[name] === undefined)).toEqual(["kit"]);
});

test.for(FOLDERS)("%s/ may import just what its row allows", (from) => {
  const others = Object.keys(TARGETS).filter((target) => target !== from);
  expect(others.filter((target) => !refused.has(`judge/${from}/imports-${target}.ts`))).toEqual(
    others.filter((target) => isAllowed(from, target)),
  );
});
