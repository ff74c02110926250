// The order of a hashed set goes by the case alone.
import { execaSync } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { findProgram } from "../../judge/exec/machine.ts";
import { hasRedis, printed, startRedis } from "../redis.ts";
import {
  hasSandbox,
  needs,
  needsPrograms,
  pathWithOnly,
  problem,
  refilledWorkspace,
  workspaces,
} from "../support.ts";

const refilled = refilledWorkspace();
const workspace = workspaces();

const CASES = Object.fromEntries(
  [1, 2, 3].flatMap((at) => [
    [`cases/p/${at}.in`, `${at}\n`],
    [`cases/p/${at}.ans`, "0\n"],
  ]),
);
const PRINT_HASH = 'print(hash("x"))\n';
const twoThatDiffer = (source) => ({ "a.py": source, "other.py": `# Another's.\n${source}` });

/** Gives, for each solution, what the message of each case quotes: the number that it printed, or that a tool says. */
async function numbers(folder, flags = "", options = {}) {
  const { solutions } = await folder.json(`p --all --no-cache${flags}`, options);
  return solutions.map(({ cases }) => cases.map(({ message }) => /\d{6,}/.exec(message)?.[0] ?? message));
}

/** A program's first run is cold and its later ones are warm. So the last case is run both ways. */
async function expectOneForEachCase(folder, flags = "", options = {}) {
  const [first, ...others] = await numbers(folder, ` --jobs 1${flags}`, options);
  expect(new Set(first).size).toBe(3);
  expect(first.join("")).toMatch(/^\d+$/);
  for (const other of others) expect(other).toEqual(first);
  expect((await numbers(folder, ` --case cases/3${flags}`, options))[0]).toEqual([first[2]]);
  return first;
}

test("Python's hash seed is one for each case: cold, warm, with no sandbox and with no compiler", async (context) => {
  needsPrograms(context, "python3");
  const folder = refilled(problem("", twoThatDiffer(PRINT_HASH), CASES));
  const seen = await expectOneForEachCase(folder);
  expect(await numbers(folder, " --sandbox off")).toEqual([seen, seen]);
  const python3 = execaSync("python3", ["-c", "import sys; print(sys.executable)"]).stdout;
  expect(await numbers(folder, "", { env: pathWithOnly(folder, { python3 }) })).toEqual([seen, seen]);
});

test("a worker gives a case the seed that it has here", async (context) => {
  needsPrograms(context, "python3");
  needs(context, hasRedis && hasSandbox, "redis-server and bubblewrap");
  const [redis, far] = [await startRedis(), workspace()];
  const worker = far.judge("worker --jobs 1", {
    env: { JUDGE_QUEUE: redis.url, XDG_CACHE_HOME: far.path("cache") },
  });
  onTestFinished(async () => {
    worker.kill();
    await worker;
    await redis.stop();
  });
  await printed(worker, "is ready");
  const folder = refilled(problem("", { "a.py": PRINT_HASH }, CASES));
  const [here] = await numbers(folder);
  expect(await numbers(folder, ` --queue ${redis.url}`)).toEqual([here]);
});

const REJECT = (said) => `import sys\nprint(${said}, file=sys.stderr)\nsys.exit(43)\n`;

test.for([
  ["a checker", "checker: { run: tool.py }", REJECT('hash("x")'), { "a.py": "print(1)", "b.py": "print(2)" }],
  ["an interactor", "interactor: { run: tool.py }", REJECT('hash("x")'), twoThatDiffer("pass")],
  ["an interactive solution", "interactor: { run: tool.py }", REJECT("input()"), twoThatDiffer(PRINT_HASH)],
  [
    "a function",
    "signature: 'f(n: number): string'",
    "",
    twoThatDiffer('def f(n): return str(hash("x"))\n'),
    { "cases/p/1.ans": '""', "cases/p/2.ans": '""', "cases/p/3.ans": '""' },
  ],
])("%s has one seed for each case", async ([, spec, tool, solutions, answers], context) => {
  needsPrograms(context, "python3");
  await expectOneForEachCase(
    refilled(problem(spec, solutions, { ...CASES, ...answers, "problems/p/tool.py": tool })),
  );
});

test("each pass has its own seed, whatever the pass before it printed", async (context) => {
  needsPrograms(context, "python3");
  const checker = `import os, sys
said, hashed = input().split()
if not os.path.exists("feedback/first"):
    open("feedback/first", "w").write(hashed)
    open("feedback/nextpass.in", "w").write(said)
    sys.exit(42)
print("the same" if open("feedback/first").read() == hashed else hashed, file=sys.stderr)
sys.exit(43)`;
  const solutions = { "a.py": 'print("a", hash("x"))', "b.py": 'print("b", hash("x"))' };
  await expectOneForEachCase(
    refilled(
      problem("passes: 2\nchecker: { run: c.py }", solutions, { ...CASES, "problems/p/c.py": checker }),
    ),
  );
});

test("a generator that goes through a set makes the same cases in every workspace", async (context) => {
  needsPrograms(context, "python3");
  const files = problem(
    "reference: echo.py\ngenerated: [{ name: g, run: g.py, count: 3 }]",
    { "echo.py": "print(input())", "zero.py": "print(0)" },
    { "problems/p/g.py": PRINT_HASH },
  );
  const [[, first], [, second]] = await Promise.all([numbers(workspace(files)), numbers(workspace(files))]);
  expect([new Set(first).size, second]).toEqual([3, first]);
});

test("a seed that judge.yaml sets is kept", async (context) => {
  needsPrograms(context, "python3");
  const settings = { "judge.yaml": "languages: { python: { env: { PYTHONHASHSEED: '7' } } }" };
  const own = execaSync("python3", ["-c", PRINT_HASH], { env: { PYTHONHASHSEED: "7" } }).stdout;
  expect(await numbers(refilled(problem("", { "a.py": PRINT_HASH }, { ...CASES, ...settings })))).toEqual([
    Array(3).fill(own.replace("-", "")),
  ]);
});

const canFixAddresses = !execaSync("setarch", ["-R", "true"], { reject: false }).failed;

test.for(["auto", "off"])(
  "with the sandbox %s, Python's objects lie where they lay",
  async (sandbox, context) => {
    needsPrograms(context, "python3");
    needs(context, canFixAddresses, "leave to fix addresses");
    const source = "class A: pass\nprint(hash((input(), None, *[A() for _ in range(50)])))\n";
    await expectOneForEachCase(refilled(problem("", { "a.py": source }, CASES)), ` --sandbox ${sandbox}`);
  },
);

test("a C program that reads far past a global array still crashes", async (context) => {
  needsPrograms(context, "gcc");
  const source = `#include <stdio.h>
int a[1000];
int main(void) { int n, sum = 0; scanf("%d", &n); for (int i = 0; i < 20000 + n; i++) sum |= ((volatile int *)a)[i]; puts("0"); }`;
  const { of } = await refilled(problem("", { "a.c": source }, CASES)).json("p --all");
  expect(of["a.c"].verdict).toBe("RE");
});

test("Rust's HashMap has one order for each case", async (context) => {
  needs(context, findProgram("rustc") && process.platform === "linux", "rustc on Linux");
  const source = `fn main() { for n in (0..20).collect::<std::collections::HashSet<u8>>() { print!("{}", n % 10); } }`;
  await expectOneForEachCase(refilled(problem("", { "a.rs": source }, CASES)));
});
