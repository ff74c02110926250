// Each command has one end-to-end test here. All but the worker's need only Node. The details are in long/.
import { existsSync } from "node:fs";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { COMMAND_NAMES } from "../judge/core/commands.ts";
import { sumPackage, WRONG } from "./exchange-support.ts";
import { hasRedis, printed, redis, startWorker } from "./redis.ts";
import {
  FEWEST_ROUNDS,
  hasSandbox,
  needs,
  pathWithOnly,
  problem,
  READ,
  refilledWorkspace,
  SAMPLE,
  SUM,
  UNTIL_FAILURE,
  workspaces,
} from "./support.ts";

const workspace = workspaces();
const refilled = refilledWorkspace();

const SPEC = `title: Sum\nreference: sum.js\ninput: [{ line: { a: 0..9, b: 0..9 } }]\n${SAMPLE}`;
/** `wrong.js` passes the sample, and fails where the first number is above 5. */
const FILES = problem(
  `${SPEC}expect: { wrong: WA }`,
  { "sum.js": SUM, "wrong.js": WRONG },
  { "cases/p/large.in": "7 2\n" },
);
const VERDICTS = { "sum.js": "AC", "wrong.js": "WA" };

const TESTS = {
  async run() {
    const folder = refilled(FILES);
    expect(await folder.json("run p")).toMatchObject({ exitCode: 0, verdicts: VERDICTS });
    expect(await folder.write({ "problems/p/problem.yaml": SPEC }).judge("p")).toMatchObject({
      exitCode: 1,
      stdout: expect.stringMatching(/✓ AC +sum\.js[^]*✗ WA +wrong\.js[^]*expected "9", got "0"/),
    });
  },

  async compare() {
    expect(await refilled(FILES).json(`compare p sum wrong ${FEWEST_ROUNDS}`)).toMatchObject({
      exitCode: 0,
      solutions: [
        { name: "sum.js", finding: "baseline", ratio: { estimate: 1 } },
        { name: "wrong.js", finding: "failed", ratio: null },
      ],
    });
  },

  async stress() {
    const folder = refilled(FILES);
    expect(await folder.json(`stress p wrong ${UNTIL_FAILURE}`)).toMatchObject({
      exitCode: 1,
      counterexample: { input: "6 0\n", expected: "6\n", actual: "0\n", verdict: "WA" },
    });
    expect(folder.read("cases/p/stress-wrong.in")).toBe("6 0\n");
  },

  async audit() {
    const larger = `${READ}const [a, b] = numbers;\nconsole.log(a > b ? a : b);\n`;
    const spec =
      "reference: max.js\ninput: [{ line: { a: 0..1, b: 0..1 } }]\nsamples: [{ input: 1 0, output: 1 }]";
    const folder = refilled(problem(spec, { "max.js": larger }));
    const { exitCode, survivors } = await folder.json("audit p --fix --inputs 4");
    expect(exitCode).toBe(0);
    expect(survivors).toContainEqual(
      expect.objectContaining({ change: "a > b ? a : b → a", witness: "0 1\n" }),
    );
    expect(folder.files("cases/p").map((file) => folder.read(`cases/p/${file}`))).toContain("0 1\n");
  },

  async bundle() {
    const folder = refilled(
      problem(
        SAMPLE,
        { "a.ts": `import { add } from "../../lib/add.ts";\n${READ}console.log(add(...numbers));` },
        { "lib/add.ts": "export const add = (a: number, b: number) => a + b;" },
      ),
    );
    const empty = workspace();
    expect(await folder.json(["bundle", "p", "a", "--out", empty.path("a.js")])).toMatchObject({
      exitCode: 0,
      verdict: "AC",
    });
    expect((await execa(process.execPath, ["a.js"], { cwd: empty.root, input: "20 22" })).stdout).toBe("42");
  },

  async grade() {
    const folder = refilled({
      ...FILES,
      "class/ann.js": SUM,
      "class/bob.js": WRONG,
      "cases/p/small.in": "2 2\n",
    });
    expect(await folder.json(`grade p class${hasSandbox ? "" : " --sandbox off"}`)).toMatchObject({
      exitCode: 0,
      submissions: [
        { student: "ann", verdict: "AC", score: 100 },
        { student: "bob", verdict: "WA", score: 50 },
      ],
    });
  },

  async worker(context) {
    needs(context, hasRedis && hasSandbox, "redis-server and bubblewrap");
    const { url } = await redis();
    const { child } = await startWorker(workspace(), url, "far");
    expect(await refilled(FILES).json(`p --no-cache --queue ${url}`)).toMatchObject({ verdicts: VERDICTS });
    child.kill("SIGINT");
    expect((await child).stdout).toMatch(/It ran [1-9]\d* jobs/);
  },

  async new() {
    const folder = refilled();
    expect((await folder.json("new sums")).exitCode).toBe(0);
    expect(await folder.json("sums --case sample")).toMatchObject({
      exitCode: 0,
      verdicts: { "main.ts": "AC" },
    });
  },

  async infer() {
    const statement = "# Sum\n\n## Input\n\n```\nA B\n```\n\n## Constraints\n\n- $0 \\le A, B \\le 9$\n";
    const folder = refilled(problem(SAMPLE, { "sum.js": SUM }, { "problems/p/statement.md": statement }));
    expect(await folder.json("infer p")).toMatchObject({ exitCode: 0, unread: [] });
    expect(folder.read("problems/p/problem.yaml")).toContain("- line: { A: 0..9, B: 0..9 }");
  },

  async add() {
    const folder = refilled(FILES);
    expect(await folder.json("add p", { input: "8 1\r\n" })).toMatchObject({
      exitCode: 0,
      added: [{ file: "cases/p/added-1.in", catches: [{ solution: "wrong.js", verdict: "WA" }] }],
    });
    expect(folder.read("cases/p/added-1.in")).toBe("8 1\n");
  },

  async cases() {
    const folder = refilled(FILES);
    expect(await folder.json("cases p --out all")).toMatchObject({
      exitCode: 0,
      cases: [{ name: "sample/1" }, { name: "cases/large" }],
    });
    expect([folder.read("all/cases/large.in"), folder.read("all/cases/large.ans")]).toEqual(["7 2\n", "9\n"]);
  },

  async statement() {
    const folder = refilled({
      ...FILES,
      "problems/p/statement.md": "# Sum\n\nAdd $a \\le {{a.max}}$ and $b$.\n",
    });
    expect(await folder.json("statement p --out p.html")).toMatchObject({ exitCode: 0, format: "html" });
    expect(folder.read("p.html")).toMatch(/<h1>Sum<[^]*Time limit: 2 seconds[^]*a \\le 9[^]*Sample Input 1/);
  },

  async import() {
    const folder = refilled(sumPackage({ "submissions/wrong_answer/wrong.js": WRONG }));
    expect(await folder.json("import sum")).toMatchObject({ exitCode: 0, problem: "sum" });
    expect(await folder.json("sum")).toMatchObject({ exitCode: 0, verdicts: VERDICTS });
  },

  async export() {
    const folder = refilled(FILES);
    expect((await folder.json("export p --out package")).exitCode).toBe(0);
    expect(folder.files("package/submissions")).toEqual(
      expect.arrayContaining(["accepted/sum.js", "wrong_answer/wrong.js"]),
    );
    const secret = folder.files("package/data/secret").filter((file) => /\.(in|ans)$/.test(file));
    expect(secret.map((file) => folder.read(`package/data/secret/${file}`))).toEqual(["9\n", "7 2\n"]);
  },

  async listen() {
    const folder = refilled();
    const judge = folder.judge("listen --port 0 --once");
    onTestFinished(() => void judge.kill());
    const [address] = /127\.0\.0\.1:\d+/.exec(await printed(judge, "127.0.0.1:"));
    const offer = {
      name: "Sum",
      timeLimit: 9000,
      memoryLimit: 256,
      tests: [{ input: "1 2\n", output: "3\n" }],
    };
    const { status } = await fetch(`http://${address}`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(offer),
    });
    expect([status, (await judge).exitCode]).toEqual([200, 0]);
    expect(await folder.write({ "solutions/sum/main.ts": SUM }).json("sum")).toMatchObject({
      limits: { timeMs: 9000 },
      verdicts: { "main.ts": "AC" },
    });
  },

  async list() {
    expect(await refilled(FILES).json("list")).toMatchObject({
      exitCode: 0,
      problems: [{ id: "p", title: "Sum", cases: 2 }],
    });
  },

  async doctor() {
    // With an empty PATH, the answer is the same on every machine, and no compiler is waited for.
    const folder = workspace();
    const { languages, ...machine } = await folder.json("doctor", { env: pathWithOnly(folder) });
    expect(machine).toMatchObject({ exitCode: 0, approximate: true, sandboxed: false });
    expect(Object.fromEntries(languages.map(({ id, status }) => [id, status]))).toMatchObject({
      typescript: "works",
      javascript: "works",
      python: "missing",
    });
  },

  async clean() {
    const folder = refilled(FILES);
    await folder.judge("p sum");
    expect((await folder.json("clean")).freedBytes).toBeGreaterThan(0);
    expect([existsSync(folder.path(".judge")), folder.files(".")]).toEqual([
      false,
      Object.keys(FILES).sort(),
    ]);
  },

  async help() {
    expect(await workspace().judge("help stress")).toMatchObject({
      exitCode: 0,
      stdout: expect.stringMatching(/^Usage: judge stress[^]*--inputs/),
    });
  },
};

// command-names.test.ts holds COMMAND_NAMES to what `judge --help` lists.
test.for(COMMAND_NAMES)("judge %s works", async (name, context) => {
  expect(Object.keys(TESTS), "Each command needs its test in this file").toContain(name);
  await TESTS[name](context);
});
