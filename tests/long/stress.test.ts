import { describe, expect, test } from "vitest";
import { problem, processesNaming, READ, refilledWorkspace, SAMPLE, SUM, workspaces } from "../support.ts";

const workspace = workspaces();
const refilled = refilledWorkspace();
const SPEC = "reference: sum.ts\nlimits: { time: 500ms }\ninput:\n  - line: { a: 0..99, b: 0..99 }\n";
/** The time is never used up. One job, since other tests keep the other cores busy. */
const HUNT = "--time 60s --seed 1 --no-save --jobs 1";
const SLIP =
  "(text) => { const [a, b] = String(text).split(' ').map(Number); console.log(a > 40 && b > 6 ? 0 : a + b); }";
const when = (action) => `${READ} if (numbers[0] > 97) { ${action} } console.log(numbers[0] + numbers[1]);`;

describe("judge stress", () => {
  const IN_LANE = {
    "sync.ts": `(${SLIP})(require("fs").readFileSync(0)); process.exit(0); console.log("never");`,
    "readline.ts": `import { createInterface } from "readline"; createInterface({ input: process.stdin }).on("line", ${SLIP});`,
    "module.ts": `import fs, { readFileSync as read } from "node:fs"; for await (const text of process.stdin) (${SLIP})(text); void [fs, read];`,
    "leaks-a-global.js": `runs = (globalThis.runs ?? 0) + 1; if (runs > 1) console.log("again"); (${SLIP})(require("fs").readFileSync(0));`,
    "leaks-into-math.js": `Math.runs = (Math.runs ?? 0) + 1; ${READ} console.log(Math.runs === 1 && numbers[0] > 40 && numbers[1] > 6 ? 0 : numbers[0] + numbers[1]);`,
  };
  const folder = workspace(
    problem(SPEC, {
      "sum.ts": SUM,
      "same.ts": when(""),
      "timer.ts": "setTimeout(() => console.log(-1), 1);",
      "RE.ts": when("null.a"),
      "TLE.ts": when("for (;;);"),
      "MLE.ts": when("new Uint8Array(4e8).fill(1)"),
      ...IN_LANE,
    }),
  );

  test.for(Object.keys(IN_LANE))("finds the least failing input of %s in the fast lane", async (name) => {
    expect(await folder.json(`stress p ${name} ${HUNT}`)).toMatchObject({
      exitCode: 1,
      seed: 1,
      inRealProcesses: [],
      counterexample: { input: "41 7\n", expected: "48\n", actual: "0\n", verdict: "WA", savedAs: null },
    });
  });

  test.for(["RE", "TLE", "MLE"])("finds %s", async (verdict) => {
    const { counterexample } = await folder.json(`stress p ${verdict} ${HUNT}`);
    expect(counterexample).toMatchObject({
      input: expect.stringMatching(/^9[89] /),
      verdict: verdict === "MLE" ? expect.stringMatching(/[MT]LE/) : verdict,
    });
  });

  test("saves the input once, and no answer with it", async () => {
    for (const seed of [1, 2])
      expect((await folder.json(`stress p sync --time 60s --seed ${seed}`)).counterexample.savedAs).toBe(
        "cases/p/stress-sync.in",
      );
    expect(folder.files("cases/p")).toEqual(["stress-sync.in"]);
  });

  test("says what it tried when it finds nothing", async () => {
    const { stdout, exitCode } = await folder.judge("stress p same --against sum --time 1s");
    expect([exitCode, stdout]).toEqual([
      0,
      expect.stringMatching(/No failure found.* on [\d,]+ inputs[^]*--against sum --seed \d+/),
    ]);
  });

  test("uses real processes for what the lane cannot run, and says so", async () => {
    expect(await folder.json(`stress p timer ${HUNT}`)).toMatchObject({
      exitCode: 1,
      counterexample: { input: "0 0\n", actual: "-1\n" },
      inRealProcesses: [{ program: "timer.ts" }],
    });
  });

  test("shrinks to the least failure, though the lane fails on inputs that pass", async () => {
    // The lane has no timers, and only shrinking comes so near the border.
    const border = `${READ}const [a] = numbers;
      if (a > 777 * 1000) console.log(0);
      else if (a > 776 * 1000) setTimeout(() => console.log(a), 1);
      else console.log(a);`;
    const files = problem("reference: sum\ninput: [{ line: { a: 1..999999 } }]", {
      "sum.ts": SUM,
      "border.js": border,
    });
    expect((await refilled(files).json(`stress p border ${HUNT}`)).counterexample.input).toBe("777001\n");
  });

  test("still tries some inputs where the lane is left as the time ends", async () => {
    const solutions = { "sum.ts": SUM, "late.ts": `setTimeout(() => { ${SUM} }, 1);` };
    const { exitCode, tried } = await refilled(problem(SPEC.replace("500ms", "10s"), solutions)).json(
      "stress p late --time 1ms",
    );
    expect([exitCode, tried > 0 && tried < 10]).toEqual([0, true]);
  });

  test("blames the oracle when it fails on a valid input", async () => {
    expect(await folder.json(`stress p sum --against RE ${HUNT}`)).toMatchObject({
      exitCode: 3,
      error: { message: expect.stringMatching(/RE\.ts failed[^]*\n {2}9[89] \d+$/) },
    });
  });

  test("reports on Ctrl-C, and leaves no worker", async () => {
    const hunting = folder.judge("stress p same --time 5m --json");
    const workers = () => processesNaming(`${folder.root}/.judge/builds`);
    await expect.poll(async () => (await workers()).length, { timeout: 60_000 }).toBeGreaterThan(0);
    hunting.kill("SIGINT");
    const { exitCode, stdout } = await hunting;
    expect([exitCode, JSON.parse(stdout as string)]).toMatchObject([
      130,
      { counterexample: null, solution: "same.ts", interrupted: true },
    ]);
    await expect.poll(workers, { timeout: 5000 }).toEqual([]);
  });

  test("prints the smallest failure so far on Ctrl-C", async () => {
    const stuck = refilled(
      problem(SPEC.replace("500ms", "300ms"), {
        "sum.ts": SUM,
        "a.ts": `${READ} while (numbers[0] + numbers[1] > 20); console.log(numbers[0] + numbers[1]);`,
      }),
    );
    const hunting = stuck.judge("stress p a --time 5m --no-save --json", { stderr: "pipe" });
    // Progress says when shrinking has begun. If it ends sooner than that, the result is the same.
    hunting.stderr.on("data", (chunk) => String(chunk).includes("Shrinking") && hunting.kill("SIGINT"));
    expect(JSON.parse((await hunting).stdout as string).counterexample).toMatchObject({ verdict: "TLE" });
  });

  test("keeps to what a validator allows", async () => {
    const odd = refilled(
      problem(
        `${SPEC}validator: { run: v.ts }`,
        { "sum.ts": SUM, "sync.ts": IN_LANE["sync.ts"] },
        { "problems/p/v.ts": `${READ} process.exit(numbers[1] >= 50 ? 42 : 43)` },
      ),
    );
    expect((await odd.json(`stress p sync ${HUNT}`)).counterexample.input).toMatch(/^\d+ [5-9]\d\n$/);
  });

  test("draws from generators where there is no description, and needs one or the other", async () => {
    const generator = { "problems/p/g.ts": "console.log(Math.floor(Math.random() * 100), 7)" };
    const generated = refilled(
      problem(
        "reference: sum\ngenerated: [{ name: g, run: g.ts }]",
        { "sum.ts": SUM, "RE.ts": when("null.a") },
        generator,
      ),
    );
    expect((await generated.json(`stress p RE ${HUNT}`)).counterexample.input).toMatch(/^9[89] 7\n$/);
    generated.write({ "problems/p/problem.yaml": `reference: sum\n${SAMPLE}` });
    expect(await generated.json("stress p RE")).toMatchObject({
      exitCode: 2,
      error: { message: expect.stringContaining("input:") },
    });
  });

  test("shrinks a slip on boards of 500 by 500 to a few cells", async () => {
    const knight = refilled().copy(["problems/knight", "solutions/knight"]);
    const [height, width] = (
      await knight.json("stress knight ignores-piece --time 60s --seed 3")
    ).counterexample.input.split(/\s/);
    expect(height * width).toBeLessThanOrEqual(8);
  });
});

test("judge audit proves a hole, --fix closes it, and an equivalent mutant fails nothing", async () => {
  const largest =
    'const [a, b] = require("fs").readFileSync(0, "utf8").split(" ").map(Number);\nconsole.log(a > b ? a : b);\n';
  const spec =
    "reference: max.ts\ninput: [{ line: { a: 0..99, b: 0..99 } }]\nsamples: [{ input: 5 2, output: 5 }]";
  const folder = refilled(problem(spec, { "max.ts": largest }));
  const before = await folder.json("audit p");
  expect(before).toMatchObject({
    exitCode: 1,
    problem: "p",
    limits: { slowestRight: { solution: "max.ts" } },
  });
  expect(before.survivors).toMatchObject([
    { line: 2, change: "a > b ? a : b → a", witness: "0 1\n" },
    { line: 2, change: "a > b → a >= b", witness: null },
  ]);
  expect(before.mutants - before.killed).toBe(2);
  expect(before.limits.warnings.join()).toContain("a = 99");
  expect(folder.files("cases")).toEqual([]);

  expect(await folder.json("audit p --fix --jobs 1")).toMatchObject({
    exitCode: 0,
    survivors: before.survivors,
  });
  expect(folder.read("cases/p/audit/line-2-dropped-condition.in")).toBe("0 1\n");
  expect(await folder.json("audit p")).toMatchObject({ exitCode: 0, survivors: [{ witness: null }] });
});
