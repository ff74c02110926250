import { describe, expect, test } from "vitest";
import { buildSubject } from "../../judge/grade/services.ts";
import { rulesFor } from "../../judge/problem/problem.ts";
import { Observer } from "../../judge/search/observer.ts";
import { openProblem } from "../../judge/suite/open-problem.ts";
import { withSession } from "../../judge/workflows/session.ts";
import { problem, READ, workspaces } from "../support.ts";

const workspace = workspaces();

/** To a judge that loads this, a millisecond is an hour, and every deadline has passed as soon as it is set. */
const RACING_CLOCK = `
const now = performance.now.bind(performance);
performance.now = () => 3_600_000 * now();
const { setTimeout: realTimeout } = globalThis;
globalThis.setTimeout = (act, ms, ...rest) => {
  const timer = realTimeout(act, ms, ...rest);
  const unref = timer.unref.bind(timer);
  timer.unref = () => (/\\.abort\\(\\)/.test(String(act)) && setImmediate(act), unref());
  return timer;
};
`;

const SPEC = `reference: most.js
input:
  - line: { N: 1..40 }
  - list: { name: A, length: N, each: -1000..1000 }
samples:
  - { input: "2\\n1 2", output: 2 }
`;

const SOLUTIONS = {
  "most.js": `${READ}let most = numbers[1];\nfor (const each of numbers.slice(2)) if (each > most) most = each;\nconsole.log(most > 500 ? most - 500 : most);\n`,
  "wrong.js": `${READ}const most = Math.max(...numbers.slice(1, 8));\nconsole.log(most > 500 ? most - 500 : most);\n`,
};

/** The racing judge also has another number of jobs. */
async function underClock(clock, words) {
  const folder = workspace(
    problem(`${SPEC}expect: { wrong.js: [AC, WA] }`, SOLUTIONS, { "clock.cjs": RACING_CLOCK }),
  );
  const isRacing = clock === "racing";
  const env = isRacing ? { NODE_OPTIONS: `--require "${folder.path("clock.cjs")}"` } : {};
  const result = await folder.json(`${words} --jobs ${isRacing ? 1 : 3}`, { env });
  const cases = Object.fromEntries(folder.files("cases").map((name) => [name, folder.read(`cases/${name}`)]));
  return { result, cases };
}

describe("with a count, the clock has no say", () => {
  test("one seed gives one suite", async () => {
    const words = "audit p --fix --inputs 150 --seed 5";
    const [steady, racing] = [await underClock("steady", words), await underClock("racing", words)];
    expect(Object.keys(steady.cases).length).toBeGreaterThan(10);
    expect(steady.result.survivors.filter(({ witness }) => witness).length).toBeGreaterThan(1);
    expect(racing.cases).toEqual(steady.cases);
    expect(racing.result).toMatchObject({ survivors: steady.result.survivors, tried: steady.result.tried });
  });

  test("a hunt finds the same failure after as many inputs, and shrinks it as far", async () => {
    const words = "stress p wrong --inputs 20000 --seed 5";
    const [steady, racing] = [await underClock("steady", words), await underClock("racing", words)];
    const { tried, sizes, counterexample } = steady.result;
    expect(counterexample.input).toMatch(/^8\n/);
    expect(counterexample.input.length).toBeLessThan(counterexample.firstBytes);
    expect(racing).toMatchObject({ result: { tried, sizes }, cases: steady.cases });
    expect(racing.result.huntMs).toBeGreaterThan(3_600_000);
  });

  test.for(["--inputs 300", "--slowest --inputs 8"])("%s tries just so many", async (flags) => {
    const { result } = await underClock("racing", `stress p most --seed 5 ${flags}`);
    expect(result).toMatchObject({ exitCode: 0, tried: Number(flags.split(" ").at(-1)) });
  });
});

test("steps say what a hang is, and not the wait of a lane", async () => {
  const source = `${READ}if (numbers[0] === 2) for (const end = Date.now() + 400; Date.now() < end; ) "x".repeat(1e5).split("");
if (numbers[0] === 3) for (let count = 0; count < 5e6; count++) numbers[1] = count;
console.log(numbers[0]);`;
  const folder = workspace(problem("", { "same.js": source }));
  const kinds = await withSession({ cwd: folder.root }, async (services) => {
    const opened = await openProblem(services, "p");
    const [solution] = opened.solutions.all;
    const rules = rulesFor(opened.problem, "cases/any");
    const program = await buildSubject(services, solution);
    const observer = await Observer.open(services, solution, { program, limits: rules.limits }, rules);
    return (await observer.observeAll(["1", "2", "3"], services.signal)).map(({ outcome }) => outcome.kind);
  });
  expect(kinds).toEqual(["output", "output", "hang"]);
});

test("a count and a time cannot both be given", async () => {
  expect(await workspace(problem(SPEC, SOLUTIONS)).judge("stress p --inputs 5 --time 1s")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("cannot be used with"),
  });
});
