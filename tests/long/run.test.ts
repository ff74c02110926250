import { rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import {
  needsPrograms,
  problem,
  processesNaming,
  READ,
  refilledWorkspace,
  REPOSITORY,
  SAMPLE,
  SUM,
  utf16,
  workspaces,
} from "../support.ts";

const workspace = workspaces();
const refilled = refilledWorkspace();
const REFERENCE = "reference: sum.ts\n";
const GENERATOR = "console.log(Math.floor(Math.random() * 1e6), process.argv[3] ?? 1);";
const SMALL_ONLY = `${READ} console.log(numbers[0] < 5 ? numbers[0] + numbers[1] : 0);`;
const column = (solution, key) => solution.cases.map((result) => result[key]);

describe("a problem with every kind of case", () => {
  const spec = `${REFERENCE}${SAMPLE}generated:\n  - { name: g, count: 2, run: gen.ts, args: [7] }\nexpect: { small: WA }`;
  const cases = {
    "cases/p/10.in": "10 1",
    "cases/p/2.IN": utf16("2 1\r\n"),
    "cases/p/2.out": "\ufeff3\r\n",
    "cases/p/sub/a.in": "9 9\n",
  };
  const folder = workspace(
    problem(spec, { "sum.ts": SUM, "small.ts": SMALL_ONLY }, { "problems/p/gen.ts": GENERATOR, ...cases }),
  );

  test("runs them in order, and stops a solution at its first failure whatever --jobs is", async () => {
    for (const jobs of [1, 8]) {
      const result = await folder.json(`p --no-cache --jobs ${jobs}`);
      expect(result).toMatchObject({ version: 1, ok: true, exitCode: 0, problem: "p", warnings: [] });
      expect(column(result.of["sum.ts"], "name")).toEqual([
        "sample/1",
        "cases/2",
        "cases/10",
        "cases/sub/a",
        "generated/g-1",
        "generated/g-2",
      ]);
      expect(column(result.of["small.ts"], "verdict")).toEqual(["AC", "AC", "WA", "SKIP", "SKIP", "SKIP"]);
      expect(result.of["small.ts"].expected).toEqual(["WA"]);
    }
  });

  test("--all goes on", async () => {
    expect(column((await folder.json("p small --all")).of["small.ts"], "verdict")).toEqual([
      "AC",
      "AC",
      "WA",
      "WA",
      "WA",
      "WA",
    ]);
  });

  test("under --case, a solution that is expected to fail may pass", async () => {
    const result = await folder.json("p --case sample/* --case 2");
    expect(result.exitCode).toBe(0);
    expect(column(result.of["small.ts"], "name")).toEqual(["sample/1", "cases/2"]);
  });

  test("--input shows what is printed", async () => {
    expect((await folder.judge("p sum --input -", { input: "40 2" })).stdout).toMatch(
      /^sum\.ts {2}AC.*\n42$/,
    );
  });

  test("the workspace is found from below, or named with --root", async () => {
    expect((await folder.judge("p ./sum.ts", { cwd: folder.path("solutions/p") })).exitCode).toBe(0);
    expect((await folder.json(["--root", folder.root, "list"], { cwd: "/" })).problems).toMatchObject([
      { id: "p", cases: 6 },
    ]);
  });

  test("solutions of one name are told apart by path", async () => {
    folder.write({ "other/sum.ts": SUM });
    expect(Object.keys((await folder.json("p sum other/sum.ts --case sample")).of)).toEqual([
      "solutions/p/sum.ts",
      "other/sum.ts",
    ]);
  });

  test("a new group changes no other case", async () => {
    const written = async (out) => (
      await folder.judge(`cases p --out ${out}`),
      folder.read(`${out}/generated/g-2.in`)
    );
    const before = await written("before");
    folder.write({
      "problems/p/problem.yaml": spec.replace("generated:", "generated:\n  - { name: first, run: gen.ts }"),
    });
    rmSync(folder.path(".judge"), { recursive: true });
    expect(await written("after")).toBe(before);
    expect(before).toMatch(/^\d+ 7\n$/);
    expect(folder.read("after/generated/g-1.in")).not.toBe(before);
  });

  test.for([
    ["pp", 'Did you mean "p"?'],
    ["stres p", 'the command "stress"'],
    ["export p", "judge export --help"],
    ["p smal", 'Did you mean "small.ts"?'],
    ["p --case nothing*", "No case of p matches"],
    ["p --jobs 0", "whole number"],
    ["p --al", "--all"],
    ["p --input missing.txt", "does not exist"],
    ["p --input problems", "is a folder"],
    ["add p --answer problems", "is a folder"],
    ["p --root /nowhere", "no problems/ folder"],
  ])("judge %s is exit 2, with advice and no trace", async ([words, advice]) => {
    const { exitCode, stdout, stderr } = await folder.judge(words);
    expect({ exitCode, stdout }).toEqual({ exitCode: 2, stdout: "" });
    expect(stderr).toContain(advice);
    expect(stderr).not.toMatch(/\n +at /);
  });

  test("the library gives the same result", async () => {
    const { judge, JudgeError } = await import(`${REPOSITORY}/dist/index.js`);
    expect(await judge("p", { root: folder.root, solutions: ["small"] })).toMatchObject({
      ok: true,
      solutions: [{ name: "small.ts", verdict: "WA" }],
    });
    await expect(judge("q", { root: folder.root })).rejects.toThrow(JudgeError);
  });
});

test("an unexpected failure shows all that is needed to chase it", async () => {
  const folder = refilled(problem(SAMPLE, { "my sum.ts": 'console.error("thinking"); console.log(4);' }));
  const { stdout, exitCode } = await folder.judge("p");
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(
    /WA on sample\/1\n.*expected "3", got "4"\n\n +input +1 2\n +expected +3\n +actual +4\n +stderr +thinking/,
  );
  expect(stdout).toContain("judge p 'my sum.ts' --case sample/1");
  expect(stdout.match(/\.judge\/.*/g).map((file) => folder.read(file))).toEqual(["1 2\n", "3\n", "4\n"]);
  expect(stdout).not.toContain("\x1b");
  expect((await folder.judge("p", { env: { FORCE_COLOR: "1", NO_COLOR: "" } })).stdout).toContain("\x1b[");
  expect((await folder.judge("p", { env: { FORCE_COLOR: "1", NO_COLOR: "1" } })).stdout).not.toContain(
    "\x1b",
  );
});

test("an empty answer is an answer", async () => {
  const folder = refilled(
    problem(
      "",
      { "quiet.ts": "", "loud.ts": "console.log(0)" },
      { "cases/p/a.in": "1", "cases/p/a.ans": "" },
    ),
  );
  expect((await folder.json("p")).verdicts).toEqual({ "quiet.ts": "AC", "loud.ts": "WA" });
});

test("without an input description, spaces in a case are kept", async () => {
  const echo = 'console.log(JSON.stringify(require("fs").readFileSync(0, "utf8")))';
  const folder = refilled(
    problem(
      "checker: exact",
      { "echo.ts": echo },
      { "cases/p/a.in": " a \r\n\r\n", "cases/p/a.ans": '" a \\n\\n"' },
    ),
  );
  expect((await folder.json("p")).verdicts).toEqual({ "echo.ts": "AC" });
});

const GROUP = "generated:\n  - { name: g, count: 2, run: gen.ts }";

test.for([
  ["no cases", problem(""), 2, "has no cases"],
  ["no solutions", problem(SAMPLE, {}), 2, "holds no solution"],
  ["no answer and no reference", problem("samples: [{ input: 1 }]"), 2, "sample/1 has no answer"],
  ["an expectation of no file", problem(`${SAMPLE}expect: { sun.ts: WA }`), 2, 'Did you mean "sum.ts"?'],
  [
    "a reference that contradicts a sample",
    problem(REFERENCE + SAMPLE, { "sum.ts": "console.log(4)" }),
    3,
    "reference sum.ts contradicts",
  ],
  [
    "a reference that crashes",
    problem(`${REFERENCE}samples: [{ input: 1 }]`, { "sum.ts": "null.a" }),
    3,
    "reference sum.ts failed on sample/1: RE",
  ],
  ["a reference that does not build", problem(REFERENCE + SAMPLE, { "sum.ts": "(" }), 3, "cannot be built"],
  [
    "a generator that crashes",
    problem(REFERENCE + GROUP, undefined, { "problems/p/gen.ts": "\nnull.a" }),
    3,
    "gen.ts:2",
  ],
  [
    "a generator that prints nothing",
    problem(REFERENCE + GROUP, undefined, { "problems/p/gen.ts": "" }),
    3,
    "printed nothing",
  ],
])("%s is an error, and no solution's fault", async ([, files, exitCode, message]) => {
  expect(await refilled(files).json("p")).toMatchObject({
    version: 1,
    ok: false,
    exitCode,
    of: {},
    error: { message: expect.stringContaining(message as string) },
  });
});

test("the reference must pass every stored answer before it gives one, also under --case", async () => {
  const folder = refilled(
    problem(`${REFERENCE}samples: [{ input: 1 1, output: 3 }]`, undefined, { "cases/p/a.in": "1 1" }),
  );
  expect((await folder.json("p --case a")).exitCode).toBe(3);
});

test("a reference that is expected to be slow still answers", async () => {
  const slow = `while (process.cpuUsage().user < 700_000); ${SUM}`;
  const folder = refilled(
    problem("limits: { time: 400ms }\nreference: brute\nexpect: { brute: TLE }\nsamples: [{ input: 1 2 }]", {
      "brute.ts": slow,
      "sum.ts": SUM,
    }),
  );
  expect(await folder.json("p")).toMatchObject({
    exitCode: 0,
    verdicts: { "brute.ts": "TLE", "sum.ts": "AC" },
  });
});

test("a generator that ignores its seed, and a stray file, are warned of", async () => {
  const folder = refilled(
    problem(REFERENCE + GROUP, undefined, {
      "problems/p/gen.ts": "console.log(1, 2)",
      "cases/p/lost.ans": "",
    }),
  );
  expect((await folder.json("p")).warnings).toEqual([
    expect.stringContaining("lost.ans"),
    expect.stringContaining("identical"),
  ]);
});

test("judge run goes on past a broken problem", async () => {
  const result = await refilled({ ...problem(SAMPLE), "problems/broken/problem.yaml": "a: b" }).json("run");
  expect(result).toMatchObject({
    exitCode: 2,
    problems: [
      { problem: "broken", error: { line: 1 } },
      { problem: "p", ok: true },
    ],
  });
});

test("the cache serves what is unchanged, and nothing else", async () => {
  const spec = `${REFERENCE}${SAMPLE}generated:\n  - { name: g, run: gen.ts }\n`;
  const solutions = {
    "sum.ts": `import { extra } from "./_extra"; ${READ} console.log(numbers[0] + numbers[1] + extra(numbers[0]));`,
    "_extra.js": "export const extra = () => 0;",
    "plain.ts": SUM,
  };
  const folder = workspace(
    problem(spec, solutions, {
      "problems/p/gen.ts": 'import { n } from "./n"; console.log(n, 1);',
      "problems/p/n.ts": "export const n = 5;",
    }),
  );
  const plain = async (files, words = "p") => {
    const { cases } = (await folder.write(files).json(words)).of["plain.ts"];
    return cases.map(({ verdict, cached }) => verdict + (cached ? " cached" : ""));
  };
  expect(column((await folder.json("p")).of["sum.ts"], "cached")).toEqual([false, false]);
  expect(await plain({})).toEqual(["AC cached", "AC cached"]);
  expect(await plain({}, "p --no-cache")).toEqual(["AC", "AC"]);
  expect(await plain({ "problems/p/n.ts": "export const n = 6;" })).toEqual(["AC cached", "AC"]);
  expect(await plain({ "solutions/p/_extra.ts": "export const extra = (n) => (n > 1 ? 1e-9 : 0);" })).toEqual(
    ["AC cached", "WA cached"],
  );
  expect(await plain({ "problems/p/problem.yaml": `${spec}checker: { tolerance: 1e-6 }` })).toEqual([
    "AC cached",
    "AC cached",
  ]);
  expect(
    await plain({
      "problems/p/problem.yaml": `${spec}limits: { memory: 20MiB }`
        .replace(REFERENCE, "")
        .replace(/generated:\n.*\n/, ""),
    }),
  ).toEqual(["MLE"]);
});

test.for(["SIGINT", "SIGKILL"] as const)("%s leaves no process behind", async (signal, context) => {
  needsPrograms(context, "ps");
  const folder = workspace(problem(`limits: { time: 600s }\n${SAMPLE}`, { "spins.ts": "for (;;);" }));
  const judging = folder.judge("p");
  const running = () => processesNaming(`${folder.root}/.judge/builds`);
  await expect
    .poll(async () => (await running()).filter((line) => line.startsWith(process.execPath)).length)
    .toBeGreaterThan(0);
  judging.kill(signal);
  expect((await judging).exitCode).toBe(signal === "SIGINT" ? 130 : undefined);
  await expect.poll(running).toEqual([]);
});
