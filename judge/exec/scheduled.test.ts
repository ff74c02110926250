import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { workspaces } from "../../tests/support.ts";
import { inlineContent } from "../store/content.ts";
import { Store } from "../store/store.ts";
import { cached } from "./cached.ts";
import { scheduled } from "./scheduled.ts";

const workspace = workspaces();
const { signal } = new AbortController();
const job = (name) => ({
  command: [name],
  stackBytes: 1,
  limits: { timeMs: 1000, memoryBytes: 1000, outputBytes: 1000 },
});
const execution = (figures) => ({
  exitCode: 0,
  signal: null,
  killedFor: null,
  cpuMs: 10,
  wallMs: 10,
  memoryBytes: 10,
  stackBytes: 0,
  stdout: inlineContent(""),
  stderr: "",
  files: {},
  cached: false,
  ...figures,
});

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
  [{ cpuMs: 500 }, true],
  [{ cpuMs: 950 }, false],
  [{ cpuMs: 1080 }, false],
  [{ cpuMs: 1240, killedFor: "cpu" }, true],
  [{ wallMs: 2510, killedFor: "wall" }, true],
  [{ wallMs: 12_600, killedFor: "wall" }, false],
  [{ memoryBytes: 950 }, false],
  [{ memoryBytes: 1200, killedFor: "memory" }, true],
  [{ exitCode: null, signal: "SIGKILL" }, false],
])("a run with %j is cached: %s", async ([figures, isCached]) => {
  const store = new Store(workspace().root);
  const run = () => cached(async () => execution(figures), store, "")(job("a"), signal);
  expect([(await run()).cached, (await run()).cached]).toEqual([false, isCached]);
});
