import { expect, test } from "vitest";
import { readGoMod } from "./go-mod.ts";
import { nameOfCopy, withOwnNames } from "./names.ts";
import { namesDeclaredIn, readSource } from "./syntax.ts";

test("imports and main are found in code, and not in comments or literals", () => {
  const source = readSource(
    '/* package old\n*/ package main\n// import "a"\nimport x "b/c"\nimport (\n\t. `d` // "e"\n)\nvar s = `\nfunc main() {}` + "f"\n',
  );
  expect(source).toMatchObject({
    packageName: "main",
    packageLine: 2,
    imports: ["b/c", "d"],
    definesMain: false,
  });
  expect(readSource("package main; func main() {}").definesMain).toBe(true);
});

test("a source declares its functions, types and variables, and the types of its methods", () => {
  const text =
    "package p\nfunc f(a int) {}\nfunc (s *T) M() {}\nvar u, v = g()\nconst (\n\tw = h\n)\ntype X int\n";
  expect(namesDeclaredIn(readSource(text))).toEqual(["f", "T", "M", "u", "v", "w", "X"]);
});

test.for([
  ["a.go", false],
  ["my_sum.go", false],
  ["linux.go", false],
  ["é.go", false],
  ["a_test.go", true],
  ["a_arm64.go", true],
  ["a_windows.v2.go", true],
  ["_x.go", true],
  ["-x.go", true],
  ["A.GO", true],
])("a main source called %s is renamed: %s; and its name comes back", ([name, isRenamed]) => {
  const copy = nameOfCopy(`p/${name}`, true);
  expect(copy !== `p/${name}`).toBe(isRenamed);
  expect(withOwnNames(`\t/a b/work/judge-source/${copy}:1`)).toBe(`\tp/${name}:1`);
});

test("go.mod loses what would be fetched, and keeps its lines", () => {
  const text =
    'module "m" // x\ngo 1.22.5\ntoolchain go1.23.0\nrequire (\n\ta.b/c v1.0.0\n\ta.b/d v0.0.0\n)\nreplace a.b/d v0.0.0 => ../d';
  expect(readGoMod(text, false)).toEqual({
    path: "m",
    minor: 22,
    replaced: new Map([["a.b/d", "../d"]]),
    offline: 'module "m" // x\ngo 1.22.0\n\nrequire (\n\n\ta.b/d v0.0.0\n)\nreplace a.b/d v0.0.0 => ../d',
  });
  expect(readGoMod(text, true).offline).toContain("a.b/c v1.0.0");
});
