import { beforeAll, describe, expect, test } from "vitest";
import { findProgram } from "../../judge/exec/machine.ts";
import {
  pathWithOnly,
  problem,
  READ,
  refilledWorkspace,
  SAMPLE,
  SUM,
  utf16,
  workspaces,
} from "../support.ts";

const workspace = workspaces();
const refilled = refilledWorkspace();
const PRINT = "console.log(numbers[0] + numbers[1]);\n";
const ADD = "(text) => console.log(String(text).trim().split(' ').reduce((a, b) => +a + +b))";

const RIGHT = {
  "dev-stdin.ts": `import * as fs from "fs"; (${ADD})(fs.readFileSync("/dev/stdin"));`,
  "readline.ts": `import readline from "node:readline"; readline.createInterface({ input: process.stdin }).on("line", ${ADD});`,
  "events.js": `let all = ""; process.stdin.on("data", (chunk) => (all += chunk)).on("end", () => (${ADD})(all));`,
  "top-level-await.ts": `for await (const chunk of process.stdin) (${ADD})(chunk);`,
  "await-and-require.ts": `await 0; ${READ} if (require.main === module) ${PRINT}`,
  "own-require.mjs": `import { createRequire } from "module"; const require = createRequire(import.meta.url); const __dirname = 1; ${SUM}`,
  "is-main.ts": `import "./_helper"; ${READ} if (require.main === module) ${PRINT}`,
  "meta-url.ts": `import { pathToFileURL } from "url"; ${READ} if (import.meta.url === pathToFileURL(process.argv[1]).href) ${PRINT}`,
  "sloppy.js": `${READ} with (Math) total = max(0, numbers[0] + numbers[1]) + 010 - 8; console.log(require("./_common").same(total));`,
  "helper-user.ts": `import { add } from "./_helper.js"; enum E { A } ${READ} console.log(add(numbers[E.A], numbers[1]));`,
  "import-equals.cts": `import fs = require("fs"); (${ADD})(fs.readFileSync(0));`,
  "utf-16.ts": utf16(SUM.replaceAll("\n", "\r\n")),
  "chatty.ts": `for (let i = 0; i < 2000; i++) console.error("debug".repeat(1000)); ${SUM}`,
  "deep.ts": `const depth = (n: number): number => (n ? 1 + depth(n - 1) : 0); console.log(depth(1e6) - 999997);`,
  "garbage.ts": `const live = Array(500); for (let i = 0; i < 6000; i++) live[i % 500] = Array(12000).fill(i); ${SUM}`,
  "sparse.ts": `const untouched = new Uint8Array(1e9); untouched[5] = 1; ${SUM}`,
};

const WRONG = {
  "wrong.ts": ["console.log(3n);", "WA", /expected "3", got "3n"\n.*BigInt/],
  "throws.ts": [
    "type T = 1;\n\nconst missing: any = undefined;\nmissing.length;",
    "RE",
    /^TypeError: .*\(solutions\/p\/throws\.ts:4\)$/,
  ],
  "throws-in-helper.ts": [
    'import { fail } from "./_helper";\nawait 0;\nfail();',
    "RE",
    /^Error: no \(solutions\/p\/_helper\.ts:3\)$/,
  ],
  "throws-in-node.ts": ['\nrequire("fs").readFileSync("input.txt");', "RE", /ENOENT.*throws-in-node\.ts:2\)/],
  "throws-text.ts": ['\n\nthrow "oops";', "RE", /^oops \(solutions\/p\/throws-text\.ts:3\)$/],
  "status.ts": [`${SUM} process.exit(5);`, "RE", /status 5/],
  "claims-memory.ts": [
    'console.error("FATAL ERROR: JavaScript heap out of memory"); process.abort();',
    "RE",
    /SIGABRT/,
  ],
  "syntax.ts": ["const a = 1;\nconst é = (;", "CE", /^solutions\/p\/syntax\.ts:2:12: /],
  "no-helper.ts": ['import "./_gone";', "CE", /no-helper\.ts:1:8: .*_gone/],
  "typed-array.ts": [`new Uint8Array(4e8).fill(1); ${SUM}`, "MLE", /limit is 256 MiB/],
  "endless-recursion.ts": [
    "const f = (n: number): number => 1 + f(n + 1); f(0);",
    /MLE|RE/,
    /recursion was too deep/,
  ],
  "growing-map.ts": [
    "const map = new Map(); for (let i = 0; ; i++) map.set(i, [i, i, i, i, i, i, i, i, i, i, i, i]);",
    "MLE",
    /limit is 256 MiB/,
  ],
  "flood.ts": [
    'const line = "x".repeat(1e5); for (let i = 0; i < 1000; i++) console.log(line);',
    "OLE",
    /more than 1 MiB/,
  ],
};

const HELPERS = {
  "_helper.ts":
    'export const add = (a: number, b: number) => a + b;\nif (require.main === module) console.log("helper");\nexport function fail() { throw new Error("no"); }',
  "_common.js": "module.exports = { same: (x) => x };",
};

const SLOW = {
  "spins.ts": "for (;;);",
  "waits.ts": `${SUM} setInterval(() => {}, 1000);`,
  "just-over.ts": `while (process.cpuUsage().user + process.cpuUsage().system < 440_000); ${SUM}`,
};

describe.for(["with a C compiler", "without one"])("%s", (machine) => {
  let result, slow;
  beforeAll(async () => {
    const wrong = Object.fromEntries(Object.entries(WRONG).map(([name, [source]]) => [name, source]));
    const folder = workspace({
      ...problem(`limits: { time: 30s, output: 1MiB }\n${SAMPLE}`, { ...RIGHT, ...wrong, ...HELPERS }),
      "problems/slow/problem.yaml": `limits: { time: 400ms }\n${SAMPLE}`,
      ...Object.fromEntries(Object.entries(SLOW).map(([name, source]) => [`solutions/slow/${name}`, source])),
      "package.json": '{ "type": "module" }',
      "tsconfig.json": '{ "compilerOptions": { "alwaysStrict": true }, "extends": "./missing.json" }',
    });
    const env = machine === "without one" ? pathWithOnly(folder) : {};
    result = await folder.json("p", { env });
    slow = await folder.json("slow", { env });
  });

  test.for(Object.keys(RIGHT))("%s is AC", (name) => {
    expect(result.of[name]).toMatchObject({ verdict: "AC", message: "" });
  });

  test.for(Object.entries(WRONG))("%s fails, and the message says why", ([name, [, verdict, message]]) => {
    expect(result.of[name].verdict).toMatch(verdict);
    expect(result.of[name].message).toMatch(message);
  });

  test("a TLE says which clock fired, and the grace before the kill is no extra time", () => {
    expect(slow.verdicts).toEqual({ "spins.ts": "TLE", "waits.ts": "TLE", "just-over.ts": "TLE" });
    expect(slow.of["spins.ts"].message).toContain("of CPU time; the limit is 400 ms");
    expect(slow.of["waits.ts"].message).toContain("wall clock");
  });

  test("a trace shows the user's lines and none of the bundle's", () => {
    expect(result.of["throws-in-helper.ts"].cases[0].evidence.stderr).toMatch(
      /_helper\.ts:3:\d+\)\n.*throws-in-helper\.ts:3:1$/,
    );
  });

  test("the figures are called approximate when they are", () => {
    expect(result.approximate).toBe(machine === "without one" || !["cc", "gcc", "clang"].some(findProgram));
  });
});

test("endless recursion is RE, also where the time runs out before the stack does", async () => {
  const solutions = {
    "no-base-case.js": "const f = (n) => 1 + f(n + 1); f(0);",
    "flood-fill.js": `const fill = (x) => { for (const [step] of [[1], [-1]]) if (x + step < 9) fill(x + step); }; fill(0);`,
  };
  const crash = { verdict: "RE", message: expect.stringMatching(/RangeError[^]*recursion was too deep/) };
  const { of } = await refilled(problem(`limits: { time: 5s, memory: 1GiB }\n${SAMPLE}`, solutions)).json(
    "p",
  );
  expect(of).toMatchObject({ "no-base-case.js": crash, "flood-fill.js": crash });
});

test("a recursion that is deep but ends, in a solution that is too slow, is TLE", async () => {
  const solutions = {
    "then-spins.js": "const depth = (n) => (n ? 1 + depth(n - 1) : 0); depth(5e5); for (;;);",
    "quadratic.js": `const list = new Int32Array(3e5);
      const f = (n) => { if (n > 2e4) for (let at = 0; at < list.length; at++) list[at]++; return n < 1e6 ? 1 + f(n + 1) : 0; };
      f(0);`,
  };
  const { verdicts } = await refilled(problem(`limits: { time: 4s }\n${SAMPLE}`, solutions)).json("p");
  expect(verdicts).toEqual({ "then-spins.js": "TLE", "quadratic.js": "TLE" });
});

test("--typecheck makes type errors CE, and knows Node's types in a bare workspace", async () => {
  const folder = refilled(
    problem(SAMPLE, {
      "sum.ts": `${SUM}process.exitCode = 0;`,
      "typo.ts": `${SUM}\nconst n: number = "1";`,
      "user.ts": `import "./_h";\n${SUM}`,
      "_h.ts": "export const a: 1 = 1;",
    }),
  );
  expect((await folder.json("p")).exitCode).toBe(0);
  const checked = await folder.json("p --typecheck");
  expect(checked.verdicts).toEqual({ "sum.ts": "AC", "typo.ts": "CE", "user.ts": "AC" });
  expect(checked.of["typo.ts"].message).toMatch(/^solutions\/p\/typo\.ts:4:7: TS2322/);
  expect(
    (await folder.write({ "solutions/p/_h.ts": "export const a: 2 = 1;" }).json("p user --typecheck")).of[
      "user.ts"
    ].message,
  ).toContain("_h.ts:1:14");
});

test("TypeScript may mix the two kinds of module, and reach shared code by a computed path", async () => {
  const folder = refilled(
    problem(
      SAMPLE,
      {
        "_default.ts": "export default 3; export type Three = 3;",
        "_barrel.ts": 'export { default as three, Three } from "./_default";',
        "_strict.mts": 'import three from "./_default"; export const same = three;',
        "_mixed.ts": 'import { ok } from "assert"; ok(true); exports.three = 3;',
        "dynamic.ts":
          'import { zero } from "pkg"; import("./_default").then((m) => console.log(m.default + zero));',
        "script.ts": 'import("./_default").then((m) => console.log(m.default));',
        "barrel.ts":
          'import { three } from "./_barrel"; if (!three) import("./_default"); console.log(three);',
        "strict.ts":
          'import { zero } from "pkg"; import { same } from "./_strict.mjs"; console.log(same + zero);',
        "mixed.ts": 'import { three } from "./_mixed"; console.log(three);',
        "mixed-await.ts": 'await 0; console.log(require("./_mixed").three);',
        "json-await.ts":
          'import three from "./_three.json"; await 0; if (import.meta.main) console.log(three);',
        "_three.json": "3",
        "only-import.ts": 'import three from "only-import"; console.log(three);',
        "joined.js": 'console.log(require(require("path").join(__dirname, "..", "..", "lib", "three.js")));',
        "prefixed.js": 'const LIB = "../../lib/"; console.log(require(LIB + "thr" + "ee"));',
        "misspelt.ts": 'import { tree } from "./_barrel"; console.log(tree ?? 3);',
      },
      {
        "lib/three.js": "module.exports = 3;",
        "node_modules/pkg/index.js": "Object.assign(exports, { zero: 0 });",
        "node_modules/only-import/package.json": '{ "exports": { "import": "./a.mjs" } }',
        "node_modules/only-import/a.mjs": "export default 3;",
      },
    ),
  );
  const { solutions } = await folder.json("p");
  expect(solutions.filter(({ ok }) => !ok)).toMatchObject([
    {
      name: "misspelt.ts",
      verdict: "CE",
      message: expect.stringMatching(/misspelt\.ts:1:22: .*no export called tree/),
    },
  ]);
});
