import { describe, expect, test } from "vitest";
import { printed } from "../redis.ts";
import {
  needsPrograms,
  problem,
  processesNaming,
  READ,
  refilledWorkspace,
  SAMPLE,
  SUM,
  UNTIL_FAILURE,
  UNTIL_STOPPED,
  workspaces,
} from "../support.ts";

const workspace = workspaces();
const refilled = refilledWorkspace();
const SPEC = "reference: sum.ts\nlimits: { time: 500ms }\ninput:\n  - line: { a: 0..99, b: 0..99 }\n";
/** It has one job, since other tests keep the other cores busy. */
const HUNT = `${UNTIL_FAILURE} --no-save --jobs 1`;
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

  const FAULTS = { RE: "null.a", TLE: "for (;;);", MLE: "new Uint8Array(2e8).fill(1)" };
  test.for(Object.keys(FAULTS))("finds %s", async (verdict) => {
    // Filling the memory must not run into the time limit first.
    const spec = verdict === "TLE" ? SPEC : SPEC.replace("500ms", "20s, memory: 128MiB");
    const failing = refilled(problem(spec, { "sum.ts": SUM, "a.ts": when(FAULTS[verdict]) }));
    const { counterexample } = await failing.json(`stress p a ${HUNT}`);
    expect(counterexample).toMatchObject({ input: "98 0\n", verdict });
  });

  test("saves the input once, and no answer with it", async () => {
    for (const seed of [1, 2])
      expect((await folder.json(`stress p sync --inputs 100000 --seed ${seed}`)).counterexample.savedAs).toBe(
        "cases/p/stress-sync.in",
      );
    expect(folder.files("cases/p")).toEqual(["stress-sync.in"]);
  });

  test("says what it tried when it finds nothing", async () => {
    const { stdout, exitCode } = await folder.judge("stress p same --against sum --inputs 300 --seed 7");
    expect([exitCode, stdout]).toEqual([
      0,
      expect.stringMatching(/No failure found.* on 300 inputs[^]*--inputs 300 --against sum --seed 7/),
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

  // The deadline itself is the subject here. However slow the machine is, it has passed before the first input.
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

  test("reports on Ctrl-C, and leaves no worker", async (context) => {
    needsPrograms(context, "ps");
    const hunting = folder.judge(`stress p same ${UNTIL_STOPPED} --json`);
    const workers = () => processesNaming(`${folder.root}/.judge/builds`);
    await expect.poll(async () => (await workers()).length).toBeGreaterThan(0);
    hunting.kill("SIGINT");
    const { exitCode, stdout } = await hunting;
    expect([exitCode, JSON.parse(stdout as string)]).toMatchObject([
      130,
      { counterexample: null, solution: "same.ts", interrupted: true },
    ]);
    await expect.poll(workers).toEqual([]);
  });

  test("prints the smallest failure so far on Ctrl-C", async () => {
    const stuck = refilled(
      problem(SPEC.replace("500ms", "300ms"), {
        "sum.ts": SUM,
        "a.ts": `${READ} while (numbers[0] + numbers[1] > 20); console.log(numbers[0] + numbers[1]);`,
      }),
    );
    const hunting = stuck.judge(`stress p a ${HUNT} --json`);
    // Progress says when shrinking has begun. If it ends sooner than that, the result is the same.
    hunting.stderr.on("data", (chunk) => String(chunk).includes("Shrinking") && hunting.kill("SIGINT"));
    expect(JSON.parse((await hunting).stdout as string).counterexample).toMatchObject({ verdict: "TLE" });
  });

  test("does not wait for a slow step of shrinking on Ctrl-C", async () => {
    // Only shrinking comes near enough to the border to hang, so it is still under way when the signal comes.
    const border = `${READ}const [a] = numbers;
      while (a > 776 * 1000 && a <= 777 * 1000);
      console.log(a > 777 * 1000 ? 0 : a);`;
    const spec = "reference: sum\nlimits: { time: 600s }\ninput: [{ line: { a: 1..999999 } }]";
    const hunting = refilled(problem(spec, { "sum.ts": SUM, "a.js": border })).judge(
      `stress p a ${HUNT} --json`,
    );
    await printed(hunting, "Shrinking", "stderr");
    hunting.kill("SIGINT");
    const { interrupted, counterexample } = JSON.parse((await hunting).stdout as string);
    expect([interrupted, counterexample.verdict]).toEqual([true, "WA"]);
    expect(Number(counterexample.input)).toBeGreaterThan(777_000);
  });

  test("keeps to what a validator allows", async () => {
    const odd = refilled(
      problem(
        `${SPEC}validator: { run: v.ts }`,
        { "sum.ts": SUM, "sync.ts": IN_LANE["sync.ts"] },
        { "problems/p/v.ts": `${READ} process.exit(numbers[1] >= 50 ? 42 : 43)` },
      ),
    );
    expect((await odd.json(`stress p sync ${HUNT}`)).counterexample.input).toBe("41 50\n");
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
    expect(await generated.json(`stress p RE ${HUNT}`)).toMatchObject({
      exitCode: 2,
      error: { message: expect.stringContaining("input:") },
    });
  });

  test("shows a slip on boards of up to 500 by 500 in a few cells", async () => {
    const knight = refilled().copy(["problems/knight", "solutions/knight"]);
    const { counterexample } = await knight.json(`stress knight ignores-piece ${HUNT}`);
    const [height, width] = counterexample.input.split(/\s/);
    expect(height * width).toBeLessThanOrEqual(8);
  });

  // A hunt begins with small boards, so the test above leaves little to shrink.
  test("shrinks a large board to the cells that matter", async () => {
    const tall = `const board = require("fs").readFileSync(0, "utf8");
      const [height, width] = board.split(/\\s/);
      console.log(height >= 19 && width >= 5 && board.includes("R") ? 1 : -1);`;
    const knight = refilled({ "tall.js": tall, "none.js": "console.log(-1);" }).copy([
      "problems/knight",
      "solutions/knight",
    ]);
    const { input, firstBytes } = (await knight.json(`stress knight tall.js --against none.js ${HUNT}`))
      .counterexample;
    expect([input.split("\n")[0], input.match(/[A-Z]/g).sort()]).toEqual(["19 5", ["G", "R", "S"]]);
    expect(firstBytes).toBeGreaterThan(input.length);
  });
});

test("judge audit proves a hole, --fix closes it, and an equivalent mutant fails nothing", async () => {
  const largest =
    'const [a, b] = require("fs").readFileSync(0, "utf8").split(" ").map(Number);\nconsole.log(a > b ? a : b);\n';
  const spec =
    "reference: max.ts\ninput: [{ line: { a: 0..99, b: 0..99 } }]\nsamples: [{ input: 5 2, output: 5 }]";
  const folder = refilled(problem(spec, { "max.ts": largest }));
  const before = await folder.json("audit p --inputs 300");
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

  expect(await folder.json("audit p --fix --jobs 1 --inputs 300")).toMatchObject({
    exitCode: 0,
    survivors: before.survivors,
  });
  expect(folder.read("cases/p/audit/line-2-dropped-condition.in")).toBe("0 1\n");
  expect(await folder.json("audit p --inputs 300")).toMatchObject({
    exitCode: 0,
    survivors: [{ witness: null }],
  });
});
