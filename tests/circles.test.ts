// The linter refuses a circle of values. A circle of types ties files together just as much.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";

const JUDGE = join(import.meta.dirname, "../judge");

/** A circle may still lie wholly inside one of these. */
const EXEMPT = ["program/"];

function importsOf(file, source) {
  const paths = source.matchAll(/(?:\bfrom |\bimport ?\(?)"(\.[^"]*\.ts)"/g);
  return Array.from(paths, ([, path]) => join(dirname(file), path));
}

/** Each circle is all the files that reach one another. */
function circlesIn(sources) {
  const imports = new Map(Object.entries(sources).map(([file, source]) => [file, importsOf(file, source)]));
  const reach = new Map();
  for (const [file, direct] of imports) {
    const reached = new Set(direct);
    for (const other of reached) for (const next of imports.get(other) ?? []) reached.add(next);
    reach.set(file, reached);
  }
  const files = [...imports.keys()];
  const circleOf = (file) =>
    files.filter((other) => reach.get(file).has(other) && reach.get(other).has(file));
  return files.filter((file) => circleOf(file)[0] === file).map(circleOf);
}

test("a circle is found through types, late imports and folders", () => {
  const sources = {
    "a.ts": 'import type { B } from "./in/b.ts";',
    "in/b.ts": 'const c = () => import("./c.ts");',
    "in/c.ts": 'import {\n  a,\n} from "../a.ts";',
    "d.ts": 'import { a } from "./a.ts";',
  };
  expect(circlesIn(sources)).toEqual([["a.ts", "in/b.ts", "in/c.ts"]]);
});

test("no files of judge/ import each other in a circle", () => {
  const files = readdirSync(JUDGE, { recursive: true }).filter((file) => /(?<!\.test)\.ts$/.test(file));
  const sources = Object.fromEntries(files.map((file) => [file, readFileSync(join(JUDGE, file), "utf8")]));
  const isExempt = (circle) => EXEMPT.some((folder) => circle.every((file) => file.startsWith(folder)));
  expect(files).toContain("input/draw.ts");
  expect(circlesIn(sources).filter((circle) => !isExempt(circle))).toEqual([]);
});
