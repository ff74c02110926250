// odd-programs.test.ts and shipped.test.ts hold bundles to their solutions' verdicts. These are the rest.
import { linkSync, symlinkSync } from "node:fs";
import { execa } from "execa";
import { beforeEach, describe, expect, test } from "vitest";
import {
  needsPrograms,
  problem,
  READ,
  refilledWorkspace,
  SAMPLE,
  SUM,
  utf16,
  workspaces,
} from "../support.ts";

const workspace = refilledWorkspace();
const empty = workspaces();
const count = (text, part) => text.split(part).length - 1;

/** Gives the bundle's text, once a plain compiler or runtime has added 20 and 22 with it. */
async function bundled(solutions, out, others = {}) {
  const folder = workspace(problem(SAMPLE, solutions, others));
  const alone = empty();
  const { error, verdict, warnings } = await folder.json(["bundle", "p", "--out", alone.path(out)]);
  expect({ error, verdict }).toEqual({ verdict: "AC" });
  const script = {
    js: '"$NODE" a.js',
    py: "python3 a.py",
    c: "gcc a.c && ./a.out",
    cpp: "g++ a.cpp && ./a.out",
  }[out.split(".")[1]];
  if (script) {
    const options = { cwd: alone.root, input: "20 22\n", env: { NODE: process.execPath } };
    expect((await execa("sh", ["-c", script], options)).stdout).toBe("42");
  }
  return { text: alone.read(out), warnings };
}

describe("ES modules", () => {
  const solutions = {
    "main.ts": `import read, { type Pair } from "../../lib/read.ts";
import * as tools from "./_tools.js";
import { sum as total, Box } from "./_tools.js"
import type { Unused } from "./_types.ts"
import zero from "./_zero.json"
[0].map(String);
const n: Pair & Unused = read();
const Map = (sum: number): tools.Count => total({ n }.n) + sum;
console.log(new Box(Map(zero.value)).n + tools.more.none + tools.size);`,
    "_tools.ts": `export * as more from "./_more.ts";
export * from "./_more.ts";
export type Count = number;
const n = new Map<string, number>();
export const size = n.size;
// It adds.
export function sum(all: number[]) { for (var read of all) n.set("sum", (n.get("sum") ?? 0) + read); return n.get("sum")!; }
if (require.main === module) console.log("a test of its own");`,
    "_more.ts": "export const none = 0;\nexport class Box { constructor(public n: number) {} }",
    "_types.ts": 'export interface Unused {}\nconsole.log("never run");',
    "_zero.json": '{ "value": 0 }',
  };
  const lib = {
    "lib/read.ts": utf16(
      'import fs from "node:fs";\r\nexport type Pair = number[];\r\nexport default function () { return fs.readFileSync(0, "utf8").trim().split(" ").map(Number); }\r\n',
    ),
  };

  test("become plain JavaScript in one scope, with their comments and each file once", async () => {
    const { text } = await bundled(solutions, "a.js", lib);
    expect(text).toMatch(/^"use strict";\nconst fs = require\("fs"\);/);
    expect(text).not.toMatch(/^(import|export) |function \(first/m);
    expect([count(text, "class Box"), count(text, "// It adds.")]).toEqual([1, 1]);
  });

  test("may stay TypeScript, whose types still hold", async () => {
    const { "_zero.json": _json, ...rest } = solutions;
    const main = rest["main.ts"].replace('import zero from "./_zero.json"', "const zero = { value: 0 };");
    const { text } = await bundled({ ...rest, "main.ts": main }, "a.ts", lib);
    expect(text).toContain("interface Unused");
    const again = await workspace(problem(SAMPLE, { "a.ts": text })).json("p --typecheck");
    expect(again.of["a.ts"]).toMatchObject({ verdict: "AC", message: "" });
  });
});

test("a package goes in, and one of native code is refused by its name", async () => {
  const adder = {
    "node_modules/adder/package.json": "{}",
    "node_modules/adder/index.js": "exports.add = (a, b) => a + b;",
  };
  const main = {
    "main.ts": `import { add } from "adder";\n${READ}console.log(add(numbers[0], numbers[1]));`,
  };
  await bundled(main, "a.js", adder);
  const native = {
    ...adder,
    "node_modules/adder/index.js": 'exports.add = (a, b) => a + b || require("./fast.node");',
    "node_modules/adder/fast.node": "",
  };
  const { exitCode, error } = await workspace(problem(SAMPLE, main, native)).json("bundle p");
  expect([exitCode, error.message]).toEqual([2, expect.stringMatching(/package adder .* native code/)]);
});

test.for([
  [
    "a.ts",
    'import { add } from "./_add.ts";\nexport default (a: number, b: number) => add(a, b);',
    /^const sum = /m,
  ],
  ["a.js", 'const { add } = require("./_add.js");\nfunction sum(a, b) { return add(a, b); }', /^var sum = /],
] as const)("the function of %s stays at the top level", async ([name, source, definition]) => {
  const helpers = {
    "_add.ts": "const sum = 0;\nexport const add = (a, b) => a + b + sum;",
    "_add.js": "exports.add = (a, b) => a + b;",
  };
  const spec = 'signature: "sum(a: number, b: number): number"\nsamples: [{ input: "1\\n2", output: 3 }]';
  const { verdict, text } = await workspace(problem(spec, { [name]: source, ...helpers })).json("bundle p");
  expect([verdict, text]).toEqual(["AC", expect.stringMatching(definition)]);
});

test("headers go in once, unless they are meant to come again or may not have come", async (context) => {
  needsPrograms(context, "gcc");
  const library = empty({
    "own/add.h": '#pragma once\n#include "zero.h"\nint add(int a, int b) { return a + b + ZERO; }',
    "own/zero.h": "#ifndef Z\n#define Z\nenum { ZERO };\n#endif",
  });
  const main = `#include <stdio.h>
/*
#include "_gone.h"
*/
#ifdef LOCAL
#include "_twice.h"
#include "not-there.h"
#endif
#include <own/add.h>
#include <own/zero.h> // again
#include "_twice.h"
#if __has_include("_twice.h")
int main(void) {
  int a, b, sum = 0;
  scanf("%d %d", &a, &b);
#define NAME a
#include "_step.h"
#define NAME b
#include "_step.h"
  printf("%d", twice(sum) / 2);
}
#endif`;
  const settings = {
    "judge.yaml": `languages: { c: { flags: ${JSON.stringify([`-I${library.root}`])}, reads: ${JSON.stringify([library.root])} } }`,
  };
  const headers = {
    "_gone.h": "gone",
    "_step.h": "sum = add(sum, NAME);\n#undef NAME",
    "_twice.h": "#pragma once\nint twice(int n) { return 2 * n; }",
  };
  const { text } = await bundled({ "main.c": main, ...headers }, "a.c", settings);
  expect(["#include <stdio.h>", "enum { ZERO }", "add(sum, NAME)"].map((part) => count(text, part))).toEqual([
    1, 1, 2,
  ]);
});

test("the sources of a folder are joined", async (context) => {
  needsPrograms(context, "g++");
  const { text } = await bundled(
    {
      "both/main.cpp":
        '#include <cstdio>\n#include "add.h"\nint main() { int a, b; scanf("%d %d", &a, &b); printf("%d", add(a, b)); }',
      "both/add.cpp": '#include "add.h"\nint add(int a, int b) { return a + b; }',
      "both/add.h": "#pragma once\nint add(int, int);",
    },
    "a.cpp",
  );
  expect(count(text, "int add(int, int);")).toBe(1);
});

test("Python's modules and packages keep their own names", async (context) => {
  needsPrograms(context, "python3");
  const { text, warnings } = await bundled(
    {
      "all/main.py":
        '"""Adds."""\nfrom __future__ import annotations\nfrom tools.sums import total\nimport quoted\nif 0: import numpy\nname = 1\nprint(total() + quoted.name)',
      "all/quoted.py":
        `name = len('%s') + len("""\\\\""") - 2\nif __name__ == "__main__": print("test")`.replace(
          "'%s'",
          "'".repeat(3) + "x" + "'".repeat(3),
        ),
      "all/tools/sums.py": "from .reading import numbers\ndef total(): return sum(numbers())",
      "all/tools/reading.py": "def numbers(): return map(int, input().split())",
      "all/tools/unused.py": "UNUSED = 1",
    },
    "a.py",
  );
  expect(text).not.toContain("UNUSED");
  expect(warnings).toEqual([expect.stringContaining("It imports numpy,")]);
});

test("a data file is refused by its name", async (context) => {
  needsPrograms(context, "python3");
  const files = {
    "a/main.py": 'import os\nprint(open(os.path.dirname(__file__) + "/table.txt").read())',
    "a/table.txt": "3",
  };
  const { exitCode, error } = await workspace(problem(SAMPLE, files)).json("bundle p");
  expect([exitCode, error.message]).toEqual([2, expect.stringContaining("solutions/p/a/table.txt")]);
});

test("with no --out, stdout is the file and nothing else; and a large one gets a warning", async () => {
  const source = `${SUM}// ${"x".repeat(1 << 16)}\n`;
  const { stdout, stderr, exitCode } = await workspace(problem(SAMPLE, { "a.js": source })).judge("bundle p");
  expect([exitCode, stdout]).toEqual([0, expect.stringMatching(/\n\/\/ bundle \w+$/)]);
  expect(stdout).toContain(source);
  expect(stderr).toMatch(/at most 64 KiB[^]*passes 1 sample/);
});

test("--out replaces an earlier bundle, and nothing else", async () => {
  const folder = workspace(problem(SAMPLE, { "a.js": SUM, "b.js": SUM }, { "lib.js": "kept" }));
  symlinkSync("lib.js", folder.path("link.js"));
  linkSync(folder.path("solutions/p/a.js"), folder.path("hard.js"));
  const statusOf = async (out) => (await folder.judge(`bundle p a --out ${out}`)).exitCode;
  expect([await statusOf("new/one.js"), await statusOf("new/one.js")]).toEqual([0, 0]);
  folder.write({ "new/one.js": `// edited\n${folder.read("new/one.js")}` });
  for (const out of [
    "solutions/p/a.js",
    "solutions/p/b.js",
    "problems/p/problem.yaml",
    "lib.js",
    "link.js",
    "hard.js",
    "new/one.js",
    "new",
    "a.py",
  ]) {
    expect([out, await statusOf(out)]).toEqual([out, 2]);
  }
  expect(["solutions/p/a.js", "solutions/p/b.js", "link.js"].map((file) => folder.read(file))).toEqual([
    SUM,
    SUM,
    "kept",
  ]);
});

const TWO = 'const [a, b] = String(require("fs").readFileSync(0)).split(" ").map(Number);\n';
const SCAN =
  '#include <stdio.h>\nint main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d", a + b + (a > 9 ? ZERO : 0)); }';

// Each would pass the sample, whose numbers are small, even if its bundle were wrong.
test.for([
  [
    "a class's name",
    "a.js",
    {
      "m.ts": `import Other from "./_a.ts";\nclass Node {}\n${TWO}console.log(a + b + Number(a > 9 && Other.name + Node.name !== "NodeNode"));`,
      "_a.ts": "export default class Node {}",
    },
  ],
  [
    "the order of files, one of which first gives a type",
    "a.js",
    {
      "m.ts": `import type { T } from "./_b.ts";\nimport { log } from "./_a.ts";\nimport { late } from "./_b.ts";\n${TWO}console.log(a + b + (a > 9 ? log + late : 0));`,
      "_a.ts": "export const log = globalThis.seen ?? 0;",
      "_b.ts": "export type T = 1;\nglobalThis.seen = 1;\nexport const late = 0;",
    },
  ],
  [
    "a worker of its own file",
    "a.js",
    {
      "m.js": `const { isMainThread, Worker, workerData } = require("worker_threads");\nrequire("./_a.js");\nif (!isMainThread) console.log(workerData);\nelse { ${TWO}a > 9 ? new Worker(__filename, { workerData: a + b }) : console.log(a + b); }`,
      "_a.js": "",
    },
  ],
  [
    "an import after a colon",
    "a.py",
    {
      "m.py":
        "try: from _a import zero\nexcept ImportError: zero = 1\na, b = map(int, input().split())\nprint(a + b + zero * (a > 9))",
      "_a.py": "zero = 0",
    },
  ],
  [
    "a macro of another source",
    "a.c",
    {
      "m/main.c": `#ifndef ZERO\n#define ZERO 0\n#endif\n${SCAN}`,
      "m/other.c": "#define ZERO 1\nint other;",
    },
  ],
  [
    "a header whose guard is undefined",
    "a.c",
    {
      "m.c": `#include "_a.h"\n#undef A\n#undef ZERO\n#define ZERO 1\n#include "_a.h"\n${SCAN}`,
      "_a.h": "#ifndef A\n#define A\n#undef ZERO\n#define ZERO 0\n#endif",
    },
  ],
] as const)("a bundle keeps %s", async ([, out, files], context) => {
  needsPrograms(context, ...({ py: ["python3"], c: ["gcc"] }[out.split(".")[1]] ?? []));
  expect((await bundled(files, out)).text).toMatch(/bundle \w+\n$/);
});

test("as TypeScript, a file that only gives types does nothing", async () => {
  const helper =
    'export class Graph { size = MOST; }\nconst MOST = 9;\nexport const input = require("fs").readFileSync(0);';
  const { text } = await bundled(
    {
      "m.ts": `import { Graph } from "./_a.ts";\nlet graph: Graph;\n${TWO}console.log(a + b);`,
      "_a.ts": helper,
    },
    "a.ts",
  );
  expect(["class Graph", "const MOST", "const input"].map((part) => count(text, part))).toEqual([1, 1, 0]);
});

test("two sources with the same static name are refused", async (context) => {
  needsPrograms(context, "gcc");
  const files = { "m/main.c": `static int ZERO;\n${SCAN}`, "m/other.c": "static int ZERO;" };
  expect((await workspace(problem(SAMPLE, files)).json("bundle p")).error.message).toContain("static ZERO");
});

test("a Python solution may put the workspace's library on its path", async (context) => {
  needsPrograms(context, "python3");
  const main =
    'import os, sys\nsys.path.append(os.path.dirname(__file__) + "/../../lib")\nfrom sums import total\nprint(total())';
  const { warnings } = await bundled({ "m.py": main }, "a.py", {
    "lib/sums.py": "def total(): return sum(map(int, input().split()))",
  });
  expect(warnings).toEqual([]);
});

describe("a Python import that no sample reaches, after a change to the path there", () => {
  beforeEach((context) => needsPrograms(context, "python3"));

  const main = `import pathlib, sys
def large(numbers):
    sys.path.insert(0, str(pathlib.Path(__file__).parents[2] / "lib" / "py"))
    from algo.core import total
    return total(numbers)
numbers = list(map(int, input().split()))
print(large(numbers) if numbers[0] > 10 else sum(numbers))`;
  const library = {
    "lib/py/algo/__init__.py": "",
    "lib/py/algo/core.py": "from sums import total",
    "lib/py/sums.py": "total = sum",
  };

  test("is in the bundle", async () => {
    expect((await bundled({ "m.py": main }, "a.py", library)).warnings).toEqual([]);
  });

  test("is refused where two folders have that module", async () => {
    const folder = workspace(problem(SAMPLE, { "m.py": main }, { ...library, "old/algo.py": "" }));
    expect((await folder.json("bundle p")).error.message).toMatch(/import algo, which could be in .*lib\/py/);
  });

  test("does not bring in a module that the run looked for in vain", async () => {
    const trying = `try: import debug\nexcept ImportError: pass\n${main}`;
    const { text } = await bundled({ "m.py": trying }, "a.py", { ...library, "tools/debug.py": "LOUD = 1" });
    expect(text).not.toContain("LOUD");
  });
});
