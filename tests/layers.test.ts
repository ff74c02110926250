// The linter's rules are held against the table in docs/contributing/architecture.md, by importing everything from everywhere.
import { readdirSync, readFileSync } from "node:fs";
import { execa } from "execa";
import { beforeAll, expect, test } from "vitest";
import { REPOSITORY, workspaces } from "./support.ts";

const table = readFileSync(`${REPOSITORY}/docs/contributing/architecture.md`, "utf8").matchAll(
  /^\| (\d+) +\|([^|]*)/gm,
);
const ROW = Object.fromEntries(
  [...table].flatMap(([, row, cell]) =>
    [...cell.matchAll(/`(\w+)\/`/g)].map(([, name]) => [name, Number(row)]),
  ),
);
const FOLDERS = readdirSync(`${REPOSITORY}/judge`).filter((name) => name !== "index.ts");
const TARGETS = {
  ...Object.fromEntries(FOLDERS.map((name) => [name, `../${name}/index.ts`])),
  "one-language": "../languages/c/index.ts",
  execa: "execa",
  fs: "node:fs",
  acorn: "acorn",
  oxc: "oxc-parser",
  parsers: "./parsers.ts",
};
const PURE = ["core", "input", "verdict", "stats", "mutation", "coverage", "similarity", "statement"];

const BY_ID = [
  'language.id === "cpp"',
  '["c", "java"].includes(id)',
  "{ c: 1, java: 2 }",
  "TABLE[program.language.id]",
  'id.startsWith("java")',
];

function isAllowed(from, target) {
  if (["acorn", "oxc", "parsers"].includes(target)) return false;
  if (target === "one-language") return from === "languages";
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
  folder.copy(["judge/languages/c/index.ts", "judge/languages/java/index.ts"]);
  for (const [at, code] of BY_ID.entries())
    for (const from of ["workflows", "languages"])
      folder.write({ [`judge/${from}/by-id-${at}.ts`]: `export const y = ${code};\n` });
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

test.for(BY_ID)("only languages/ may go by an id, as in %s", (code) => {
  expect(
    ["workflows", "languages"].filter((from) => refused.has(`judge/${from}/by-id-${BY_ID.indexOf(code)}.ts`)),
  ).toEqual(["workflows"]);
});
