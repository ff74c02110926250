import { readFileSync } from "node:fs";
import { Ajv } from "ajv";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { REPOSITORY, utf16, workspaces } from "../../tests/support.ts";
import { MIB } from "../core/units.ts";
import { jsonSchemaOf } from "./json-schema.ts";
import { loadProblem } from "./load.ts";
import { Workspace } from "./workspace.ts";

const folder = workspaces()({ "problems/p/gen.ts": "" });
const load = (spec) =>
  loadProblem(new Workspace(folder.write({ "problems/p/problem.yaml": spec }).root), "p");

function errorOf(spec) {
  try {
    return load(spec);
  } catch (error) {
    return { ...error.toJSON(), exitCode: error.exitCode };
  }
}

test("every key is optional", () => {
  for (const spec of ["", "# nothing yet\n", "samples:\nexpect:\n", "---\n"]) {
    expect(load(spec)).toMatchObject({
      title: "p",
      limits: { timeMs: 2000, memoryBytes: 256 * MIB, outputBytes: 64 * MIB },
    });
  }
});

test.for(["007", "1e3", "1.50", "True", "9007199254740993", "null", "~", "0x1F", ""])(
  "the answer %j stays as typed",
  (typed) => {
    expect(load(`samples:\n  - input: x\n    output: ${typed}\n`).samples[0].output).toBe(typed);
  },
);

test("leading spaces, blank lines and rows like comments are kept in a sample", () => {
  const spec =
    "samples:\n  - input: |2\n        a\n\n      #..#\n      ...\n    # Why it is 1.\n    output: 1 # one\n\n##########\n#TODO\ntitle: T\n";
  expect(load(spec).samples[0]).toMatchObject({ input: "  a\n\n#..#\n...\n", output: "1" });
});

test.for([
  ["2 sec", "256", 2000, 256],
  ["500ms", "1GiB", 500, 1024],
  ["1.5", "64 MB", 1500, 64],
])("time: %s and memory: %s are understood", ([time, memory, timeMs, mebibytes]) => {
  expect(load(`limits: { time: ${time}, memory: ${memory} }`).limits).toMatchObject({
    timeMs,
    memoryBytes: Number(mebibytes) * MIB,
  });
});

test("skipAttacks takes names and globs, and suggests a name for one that matches none", () => {
  expect(load("skipAttacks: [thue-morse, anti-python-*]").skippedAttacks).toEqual([
    "thue-morse",
    "anti-python-dict",
    "anti-python-set",
  ]);
  expect(errorOf("title: P\nskipAttacks: [anti-pyton-dict]")).toMatchObject({
    message: expect.stringContaining('Did you mean "anti-python-dict"?'),
    line: 2,
  });
});

test("a spec saved by PowerShell is the same spec", () => {
  const spec = "title: Café\nsamples:\n  - input: |\n      1\n      2\n    output: |\n      3";
  expect(load(utf16(spec.replaceAll("\n", "\r\n")))).toEqual(load(`${spec}\n`));
});

test("a checker that an interactor leaves idle is noted with its line, unless it only spells out the default", () => {
  const interactor = "interactor: { run: gen.ts }\n";
  expect(load(`${interactor}checker: lines`).unusedChecker).toMatchObject({ line: 2 });
  expect(load(`${interactor}overrides:\n  - cases: a\n    checker: tokens`).unusedChecker).toMatchObject({
    line: 4,
  });
  expect(load(`${interactor}checker: tokens`)).toMatchObject({
    unusedChecker: undefined,
    warnings: [expect.stringContaining("never run")],
  });
  expect(load("checker: lines\ninteractor: { run: gen.ts, protocol: testlib }")).toMatchObject({
    unusedChecker: undefined,
    warnings: [],
  });
});

test("an odd space in a comment or in quotes is not blamed for another mistake", () => {
  expect(() => load('limits: { time: fast, memory: ":\u00a0" } # a:\u3000b')).toThrow(/is not a time[^\n]*$/);
});

test("a tolerance that lets anything pass is a warning", () => {
  expect(load("checker: { tolerance: 1e6 }").warnings).toEqual([
    expect.stringContaining("almost anything would pass"),
  ]);
  expect(load("checker: { tolerance: 1e-6 }").warnings).toEqual([]);
});

const INPUT = "input:\n  - line: { N: 1..9 }\n";

test.for([
  ["title: a\nrefrence: x", 2, 'Did you mean "reference"?'],
  ["limits:\n  time: 1s\n  memroy: 1", 3, 'Did you mean "memory"?'],
  ["samples:\n  - inptu: 1", 2, 'Did you mean "input"?'],
  ["checker:\n  tolerence: 1", 2, 'Did you mean "tolerance"?'],
  ["title: a\nchecker:\u00a0lines", 2, 'holds "\\xA0"'],
  ["\nchecker: token", 2, 'Did you mean "tokens"?'],
  ["limits:\n  time: fast", 2, "such as 2s"],
  ["limits:\n  time: 2000", 2, "such as 2s"],
  ["limits:\n  memory: 0", 2, "such as 256MiB"],
  ["limits: { time:2s }", 1, "space after the colon"],
  ["limits: 2s", 1, "keys with values"],
  ["samples:\n  input: 1", 1, "a list"],
  ["samples:\n  - output: 1", 2, "input is missing"],
  ["- a", 1, "keys with values"],
  ["expect:\n  a.ts: [WA, TL]", 2, 'Did you mean "TLE"?'],
  ["title: a\ntitle: b", 2, "Remove one"],
  ["limits:\n\ttime: 1", 2, "spaces"],
  ["title: *a", 1, "quotes"],
  ["future: 1\nversion: 2", 2, "version 2"],
  ["samples:\n  - input: |\n      2 4\n      ....\n    #..#\n    output: 1", 5, "for a comment"],
  ["samples:\n  - input:\n      #..#\n      ....\n    output: 1", 3, "for a comment"],
  ["samples:\n  - input: 1\n    output: #.#", 3, "for a comment"],
  ["samples:\n  - output: 1\n    input: |\n      .#.\n...\n", 5, "end of the document"],
  ["samples:\n  - input: |\n      .#.\n...\n    output: 1", 4, "end of the document"],
  ["samples:\n  - input:\n      1 2\n      3 4", 2, "join these rows"],
  ["samples:\n  - input: >\n      1 2\n      3 4", 2, "join these rows"],
  ["generated:\n  - { name: a, run: gne.ts }", 2, 'Did you mean "gen.ts"?'],
  ["generated:\n  - { name: a }", 2, "needs run"],
  ["generated:\n  - { name: ../a, run: gen.ts }", 2, "cannot name cases"],
  ["generated:\n  - { name: a, run: gen.ts }\n  - { name: a, run: gen.ts }", 3, "already"],
  ["generated:\n  - { name: a, run: gen.ts, count: -1 }", 2, "whole number"],
  [`${INPUT}generated:\n  - { name: a, with: { M: 1..2 } }`, 4, 'Did you mean "N"?'],
  [`${INPUT}generated:\n  - { name: a, with: { N: 1..20 } }`, 4, "outside 1..9"],
  [`${INPUT}  - list: { length: M, each: 1..2 }`, 3, 'no number called "M"'],
  [`${INPUT}  - lsit: { length: N, each: 1..2 }`, 3, 'Did you mean "list"?'],
  [`${INPUT}  - line: { K: 1..min(N, 5) }`, 3, "comma"],
  [`${INPUT}  - line: { K: 9..1 }`, 3, "empty"],
  [`${INPUT}  - line: { K: 1-9 }`, 3, "1..9"],
  [`${INPUT}  - line: { K: 0..0.5 }`, 3, "decimals"],
  [`${INPUT}  - line: { N: 1..2 }`, 3, "already"],
])("%j is refused at line %i with %j", ([spec, line, advice]) => {
  expect(errorOf(spec)).toEqual({
    exitCode: 2,
    file: "problems/p/problem.yaml",
    line,
    message: expect.stringContaining(advice as string),
  });
});

test.for(["checker: lines", "objective: min", "overrides: [{ cases: a, checker: lines }]"])(
  "withheld does not go with %s",
  (key) => {
    expect(() => load(`withheld: checker\n${key}`)).toThrow(
      "withheld says that nothing here rules on an output",
    );
  },
);

describe("the JSON Schema", () => {
  const published = JSON.parse(readFileSync(`${REPOSITORY}/docs/problem.schema.json`, "utf8"));
  const accepts = new Ajv({ allowUnionTypes: true }).compile(published);

  test("is the one that `npm run schema` makes from the checks", () => {
    expect(published).toEqual(jsonSchemaOf("problem"));
  });

  test("accepts the shipped specs, as an editor reads them, and refuses a wrong key", () => {
    for (const id of ["knight", "pathfinding"])
      expect(accepts(parse(readFileSync(`${REPOSITORY}/problems/${id}/problem.yaml`, "utf8")))).toBe(true);
    expect(accepts({ input: [{ grid: { rows: 1, colums: 2 } }] })).toBe(false);
  });
});
