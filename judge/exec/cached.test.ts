import { expect, test } from "vitest";
import { execution, job, workspaces } from "../../tests/support.ts";
import { fileTree, inlineContent } from "../store/content.ts";
import { Store } from "../store/store.ts";
import { cached } from "./cached.ts";

const workspace = workspaces();
const { signal } = new AbortController();

test.for([
  [{ cpuMs: 500 }, true],
  [{ cpuMs: 950 }, false],
  [{ cpuMs: 1080 }, false],
  [{ cpuMs: 1240, killedFor: "cpu" }, true],
  [{ wallMs: 2510, killedFor: "wall" }, true],
  [{ wallMs: 12_600, killedFor: "wall" }, false],
  [{ cpuMs: 1240, killedFor: "cpu", disturbed: true }, false],
  [{ wallMs: 4000 }, false],
  [{ memoryBytes: 950 }, false],
  [{ memoryBytes: 1200, killedFor: "memory" }, true],
  [{ exitCode: null, signal: "SIGKILL" }, false],
  [{ partner: execution({ killedFor: "output" }) }, false],
])("a run with %j is cached: %s", async ([figures, isCached]) => {
  const store = new Store(workspace().root);
  const run = () => cached(async () => execution(figures), store, "")(job("a"), signal);
  expect([(await run()).cached, (await run()).cached]).toEqual([false, isCached]);
});

/** Each call is a command of its own, on one store. Says whether the job was run. */
function commands() {
  const store = new Store(workspace().root);
  return async (changes = {}, setting = "") =>
    !(await cached(async () => execution({}), store, setting)({ ...job("a"), ...changes }, signal)).cached;
}

const other = inlineContent("other");

test.for([
  { toolchain: "other" },
  { program: fileTree({ main: other }) },
  { command: ["other"] },
  { args: ["other"] },
  { limits: { ...job("a").limits, timeMs: 2000 } },
  { stackBytes: 2 },
  { env: { OTHER: "" } },
  { stdin: other },
  { files: { other } },
  { partner: { job: job("other"), success: 0 } },
  { fingerprint: "other" },
])("a job that differs in its %j is run", async (changes) => {
  const isRun = commands();
  expect([await isRun(), await isRun(changes), await isRun(changes), await isRun()]).toEqual([
    true,
    true,
    false,
    false,
  ]);
});

test("a result is not used by an executor with another setting", async () => {
  const isRun = commands();
  expect([await isRun({}, "sandboxed"), await isRun({}, "not")]).toEqual([true, true]);
});

test("bypass neither reads nor writes, and refresh only writes", async () => {
  const isRun = commands();
  const caches = ["bypass", undefined, "bypass", "refresh", undefined];
  for (const [at, cache] of caches.entries()) expect(await isRun({ cache })).toBe(at < 4);
});
