import { describe, expect, test } from "vitest";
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

test("a count and a time cannot both be given", async () => {
  expect(await workspace(problem(SPEC, SOLUTIONS)).judge("stress p --inputs 5 --time 1s")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("cannot be used with"),
  });
});
