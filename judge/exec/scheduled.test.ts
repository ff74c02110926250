import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { execution, job } from "../../tests/support.ts";
import { killPoints } from "./margins.ts";
import { scheduled } from "./scheduled.ts";

const { signal } = new AbortController();
const QUIET = () => () => false;
const BUSY = () => () => true;

// A machine cannot be made busy to order, so here a run is slow exactly when it has company.
test("a run that was only just too slow is run again, alone", async () => {
  let running = 0;
  const company: number[] = [];
  const execute = scheduled(
    async ({ command }) => {
      running++;
      await nextTurn();
      const others = --running;
      if (command[0] === "near") company.push(others);
      return execution({ cpuMs: command[0] === "near" && others > 0 ? 1100 : 900 });
    },
    3,
    QUIET,
  );
  const runs = await Promise.all(
    ["near", "near", "a", "b", "c", "d"].map((name) => execute(job(name), signal)),
  );
  expect(runs.map(({ cpuMs }) => cpuMs)).toEqual(Array(6).fill(900));
  expect(company.slice(2)).toEqual([0, 0]);
});

test.for([
  [{ cpuMs: 1000 }, 1],
  [{ cpuMs: 1050 }, 2],
  [{ cpuMs: 1240, killedFor: "cpu" }, 1],
  [{ wallMs: 2510, killedFor: "wall" }, 1],
  [{ wallMs: 2510, cpuMs: 600, killedFor: "wall" }, 2],
  [{ wallMs: 12_600, killedFor: "wall" }, 2],
  [{ wallMs: 2510, activeMs: 2000, killedFor: "wall" }, 2],
  [{ wallMs: 2510, killedFor: "wall", partner: execution({ activeMs: 2000 }) }, 2],
  [{ wallMs: 2510, killedFor: "wall", partner: execution({ activeMs: 2000, cpuMs: 1900 }) }, 1],
  [{ pausedMs: 100 }, 1],
  [{ wallMs: 2510, killedFor: "wall", pausedMs: 2500 }, 3],
  [{ partner: execution({ pausedMs: 5000 }) }, 3],
  [{ memoryBytes: 1200, killedFor: "memory" }, 1],
  [{ exitCode: 1 }, 1],
])("a run with %j is made %i times", async ([figures, times]) => {
  let made = 0;
  await scheduled(async () => (made++, execution(figures)), 2, QUIET)({ ...job("a"), isTimed: true }, signal);
  expect(made).toBe(times);
});

test.for([
  [0, 1],
  [1, 3],
])("a paused build that exits with %i is made %i times", async ([exitCode, times]) => {
  let made = 0;
  const paused = async () => (made++, execution({ exitCode, pausedMs: 5000 }));
  await scheduled(paused, 2, QUIET)({ ...job("a"), isBuild: true }, signal);
  expect(made).toBe(times);
});

test("of two runs that were too slow, the quicker counts", async () => {
  const times = [1050, 1150];
  expect(
    (await scheduled(async () => execution({ cpuMs: times.shift() }), 1, QUIET)(job("a"), signal)).cpuMs,
  ).toBe(1050);
});

/**
 * A machine on which a run takes three times as long in company, or under `load` from outside. A job's first word is
 * the CPU time that it needs. `made` has the time that each run took.
 */
function machine() {
  const state = { load: false, made: [] };
  const running = new Set<{ hadCompany: boolean }>();
  let next;
  const watch = () => {
    const own = (next = { hadCompany: false });
    return () => own.hadCompany || state.load;
  };
  const execute = scheduled(
    async (given) => {
      const own = next;
      if (running.add(own).size > 1) for (const each of running) each.hadCompany = true;
      await nextTurn();
      running.delete(own);
      const needed = Number(given.command[0]) * (own.hadCompany || state.load ? 3 : 1);
      const cpuMs = Math.min(needed, killPoints(given).cpuMs + 1);
      state.made.push(cpuMs);
      const ending = cpuMs < needed && { killedFor: "cpu", exitCode: null };
      return execution({ cpuMs, activeMs: cpuMs * (state.load ? 2 : 1), ...ending });
    },
    2,
    watch,
  );
  const run = (ms, size = 10, more = {}) =>
    execute({ ...job(String(ms)), isTimed: true, stdin: { size }, ...more }, signal);
  return Object.assign(state, { run });
}
const outcomes = (runs) =>
  runs.map(({ cpuMs, disturbed }) => (cpuMs > 1000 ? "TLE" : "AC") + (disturbed ? "?" : ""));

test("a run that company took past its kill point passes alone", async () => {
  const { run } = machine();
  expect(outcomes(await Promise.all([run(900), run(900), run(1100), run(900)]))).toEqual([
    "AC",
    "AC",
    "TLE",
    "AC",
  ]);
});

test("an endless loop is confirmed once, however many cases it has", async () => {
  const { run, made } = machine();
  const runs = await Promise.all(Array.from({ length: 10 }, () => run(Infinity)));
  expect([outcomes(runs), made.length]).toEqual([Array(10).fill("TLE"), 11]);
});

test.for([
  ["its input is smaller", [], [900, 5]],
  ["it is another program", [], [900, 10, { program: { hash: "other" } }]],
  ["the program has ended late on an input as large", [500], [900]],
])(
  "after a run that was far too slow, another is still confirmed if %s",
  async ([, before, [ms, size, more]]) => {
    const { run } = machine();
    for (const earlier of before) await run(earlier);
    await Promise.all([run(Infinity), run(Infinity)]);
    expect(outcomes(await Promise.all([run(ms, size, more), run(ms, size, more)]))).toEqual(["AC", "AC"]);
  },
);

test("a program that is too slow, but not by far, is confirmed on each case", async () => {
  const { run } = machine();
  await Promise.all([run(1500), run(1500)]);
  expect(outcomes(await Promise.all([run(900), run(900)]))).toEqual(["AC", "AC"]);
});

test("under load from outside, a timeout stays in doubt unless it is beyond what load can do", async () => {
  const state = machine();
  state.load = true;
  const runs = [await state.run(900, 5), await state.run(Infinity), await state.run(Infinity)];
  expect([outcomes(runs), runs[0].exitCode]).toEqual([["TLE?", "TLE", "TLE?"], 0]);
});

test("a run whose time gives no verdict is not confirmed, and stays in doubt", async () => {
  const { run, made } = machine();
  const runs = await Promise.all([1, 2].map(() => run(900, 10, { isTimed: false })));
  expect([outcomes(runs), made.length]).toEqual([["TLE?", "TLE?"], 2]);
});

test("a limit that is broken only after the usual kill point does not change the verdict", async () => {
  const runs = [
    { cpuMs: 1240, killedFor: "cpu", exitCode: null },
    ...Array(2).fill({ cpuMs: 1800, killedFor: "memory", exitCode: null }),
  ];
  const execute = scheduled(async () => execution(runs.shift()), 2, BUSY);
  expect((await execute({ ...job("a"), isTimed: true }, signal)).killedFor).toBe("cpu");
});
