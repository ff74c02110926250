import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { COUNTS_FILE, COVERAGE_FOLDER, featuresOf, readCoverage } from "../../judge/coverage/coverage.ts";
import { findProgram } from "../../judge/exec/machine.ts";
import { buildInstrumented } from "../../judge/program/abilities/instrumenter.ts";
import { jobFor } from "../../judge/program/program.ts";
import { withSession } from "../../judge/workflows/session.ts";
import { IS_THOROUGH, needs, refilledWorkspace, REPOSITORY, SHELL } from "../support.ts";

const refill = refilledWorkspace();
const workspace = (files = {}) => refill({ "problems/p/problem.yaml": "", ...files });
const LIMITS = { timeMs: 20_000, memoryBytes: 2 ** 29, outputBytes: 2 ** 20 };
const TOOLS = { c: "gcc", cpp: "g++", py: "python3" };

/** Runs the program with counters on each input, and holds it against the plain one. */
function counted(context, folder, name, inputs) {
  const tool = TOOLS[name.split(".").at(-1)];
  if (tool) needs(context, process.platform === "linux" && findProgram(tool), `${tool} on Linux`);
  return withSession({ cwd: REPOSITORY, root: folder.root }, async (services) => {
    const { store, runner, signal } = services;
    const request = { path: folder.path(`solutions/p/${name}`) };
    const instrumented = await buildInstrumented(services, request);
    if (!instrumented) return undefined;
    const { program: plain } = (await services.build(request)) as { program };
    const runs = [];
    for (const input of inputs) {
      const stdin = store.putText(input);
      const run = (program) =>
        runner.execute(
          {
            ...jobFor(program, LIMITS),
            stdin,
            pipes: program.language.pipes && true,
            collect: COVERAGE_FOLDER,
            cache: "bypass",
          },
          signal,
        );
      const [expected, actual] = await Promise.all([run(plain), run(instrumented.program)]);
      expect(expected.exitCode).toBe(0);
      expect([actual.exitCode, store.text(actual.stdout)]).toEqual([0, store.text(expected.stdout)]);
      const coverage = instrumented.read(store.text(actual.files[COUNTS_FILE]));
      const features = featuresOf(coverage).map(instrumented.describe);
      runs.push({ ...coverage, features, words: features.map(({ words }) => words) });
    }
    return runs;
  });
}

const holding = (files) =>
  workspace(Object.fromEntries(Object.entries(files).map(([name, text]) => [`solutions/p/${name}`, text])));

// Line 3 compares with 50, and line 5 is the body of a loop.
const C = `#include <stdio.h>
int main() { int n, total = 0; scanf("%d", &n);
  if (n < 50) puts("small");
  for (int i = 0; i != n; i++)
    total += i;
  printf("%d\\n", total); }`;
const SCRIPT = `const n = Number(require("fs").readFileSync(0, "utf8"));
let total = 0;
if (n < 50) console.log("small");
for (let i = 0; i !== n; i++)
  total += i;
console.log(total);`;
const PYTHON = `n = int(input())
total = 0
if n < 50: print("small")
for i in range(n):
    total += i
print(total)`;

test.for(Object.entries({ "é.c": C, "a.cpp": C, "a.py": PYTHON, "a.js": SCRIPT, "a.ts": SCRIPT }))(
  "the counters of %s tell its branches, comparisons and steps",
  async ([name, source], context) => {
    const inputs = ["48", "49", "50", "51", "52", "5", "5", "1000"];
    const runs = await counted(context, holding({ [name]: source }), name, inputs);
    const relations = runs.map(({ words }) => words.filter((each) => /^line-3-(far|one|equal)/.test(each)));
    expect(relations.slice(0, 5)).toEqual(
      ["far-below", "one-below", "equal", "one-above", "far-above"].map((each) => [`line-3-${each}`]),
    );
    expect(runs[5].comparisons[0].distance).toBe(45);
    expect(runs[5].features).toContainEqual({
      file: `solutions/p/${name}`,
      line: 5,
      words: "line-5-4-to-7-times",
    });
    expect(runs[6]).toEqual(runs[5]);
    expect(runs[7].steps).toBeGreaterThan(15 * runs[0].steps);
  },
);

describe("an odd program prints the same with counters, and its last work is counted", () => {
  const ODD = join(REPOSITORY, "tests/odd-sources");
  test.for(readdirSync(ODD))("%s", async (name, context) => {
    const folder = workspace();
    cpSync(join(ODD, name), folder.path(`solutions/p/${name}`), { recursive: true });
    // Each ends with a loop of as many rounds as its input says.
    const [few, again, many] = await counted(context, folder, name, ["3", "3", "3003"]);
    expect(again).toEqual(few);
    expect(many.steps - few.steps).toBeGreaterThanOrEqual(3000);
  });
});

describe("a right program of odd-programs prints the same with counters", () => {
  const ODD = join(REPOSITORY, "tests/odd-programs/AC");
  // These look at their own text, or at the size of their frames.
  const names = readdirSync(ODD).filter(
    (name) => !/^(function-text|own-source|measures-its-stack)/.test(name),
  );
  test.for(names.filter((_, at) => IS_THOROUGH || at % 4 === 0))("%s", async (name, context) => {
    const folder = workspace();
    cpSync(join(ODD, name), folder.path(`solutions/p/${name}`), { recursive: true });
    expect(await counted(context, folder, name, ["2\n1 2\n"])).toHaveLength(1);
  });
});

test.for([
  ["a language without them", "a.sh", SHELL, "echo 1"],
  ["a program that does not compile", "a.ts", {}, "let let"],
  ["a function that is run from its text", "a.js", {}, 'require("vm").runInNewContext(`(${() => 1})()`)'],
  [
    "a command with no place for flags",
    "a.c",
    { "judge.yaml": 'languages: { c: { build: "gcc -o {build}/main {main}" } }' },
    C,
  ],
])("there are no counters for %s", async ([, name, files, source], context) => {
  const folder = holding({ [name as string]: source }).write(files);
  expect(await counted(context, folder, name, [])).toBeUndefined();
});

test("the lines of several threads are added up, and a cut file holds nothing", () => {
  expect(readCoverage("[3,[0,3],[1,4,0]]\n[2,[0,1,2,1],[1,16,7]]\n")).toEqual({
    steps: 5,
    branches: [
      { site: 0, count: 4 },
      { site: 2, count: 1 },
    ],
    comparisons: [{ site: 1, met: 20, distance: 7 }],
  });
  expect(featuresOf(readCoverage("[3,[0,"))).toEqual([]);
});
