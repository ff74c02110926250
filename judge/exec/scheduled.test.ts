import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { execution, job } from "../../tests/support.ts";
import { scheduled } from "./scheduled.ts";

const { signal } = new AbortController();

// A machine cannot be made busy to order, so here a run is slow exactly when it has company.
test("a run that was only just too slow is run again, alone", async () => {
  let running = 0;
  const company: number[] = [];
  const execute = scheduled(async ({ command }) => {
    running++;
    await sleep(5);
    const others = --running;
    if (command[0] === "near") company.push(others);
    return execution({ cpuMs: command[0] === "near" && others > 0 ? 1100 : 900 });
  }, 3);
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
  [{ memoryBytes: 1200, killedFor: "memory" }, 1],
  [{ exitCode: 1 }, 1],
])("a run with %j is made %i times", async ([figures, times]) => {
  let made = 0;
  await scheduled(async () => (made++, execution(figures)), 2)(job("a"), signal);
  expect(made).toBe(times);
});

test("of two runs that were too slow, the quicker counts", async () => {
  const times = [1050, 1150];
  expect((await scheduled(async () => execution({ cpuMs: times.shift() }), 1)(job("a"), signal)).cpuMs).toBe(
    1050,
  );
});
