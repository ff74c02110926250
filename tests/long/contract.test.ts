// Every executor keeps to these tests. A new one is a row of `executors`.
import { readFileSync } from "node:fs";
import { execa } from "execa";
import { afterAll, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { MIB } from "../../judge/core/units.ts";
import { Launcher } from "../../judge/exec/launcher.ts";
import { findProgram, installationOf } from "../../judge/exec/machine.ts";
import { QueueClient } from "../../judge/exec/queue/client.ts";
import { serverAt } from "../../judge/exec/queue/redis.ts";
import { serve } from "../../judge/exec/queue/serve.ts";
import { openRunner } from "../../judge/exec/runner.ts";
import { openSandbox } from "../../judge/exec/sandbox.ts";
import { supervised } from "../../judge/exec/supervised.ts";
import { nativeSupervisor, pollingSupervisor } from "../../judge/exec/supervisors.ts";
import { warm } from "../../judge/exec/warm.ts";
import { fileTree, inlineContent } from "../../judge/store/content.ts";
import { Store } from "../../judge/store/store.ts";
import { hasRedis, startRedis } from "../redis.ts";
import { IS_THOROUGH, needs, needsPrograms, processesNaming, workspaces } from "../support.ts";

const workspace = workspaces();
const store = new Store(workspace().root);
const text = (content) => store.text(content);
const toolchains = async () => ({
  programs: new Map([
    ["node", process.execPath],
    ...["sh", "printf", "sleep", "yes", "head", "env"].map((name) => [name, findProgram(name)] as const),
  ]),
  env: { OF_THE_TOOLCHAIN: "1" },
  reads: installationOf(process.execPath),
  fingerprint: "",
});
const launcher = new Launcher();
const runner = await openRunner(store, { jobs: 2, sandbox: "auto", workspace: store.folder, toolchains });
const workers = [];
afterAll(() => Promise.all([launcher.close(), runner.close(), ...workers.map((worker) => worker.stop())]));

const [native, confine] = [await nativeSupervisor(store), await openSandbox(store, store.folder)];
const confined = (supervisor) => supervisor && typeof confine === "function" && { ...supervisor, confine };
const under = (supervisor) => supervisor && supervised(supervisor, launcher, store, toolchains);
/** A first run would be cold, so it is asked for again. */
function warmUnder(supervisor) {
  if (!supervisor || !supervisor.staysWarm) return undefined;
  const again = (job, signal) => (job.partner ? under(supervisor)(job, signal) : executor(job, signal));
  const onWorker = (worker) => workers.push(worker);
  const executor = warm(again, { ...supervisor, onWorker }, store, toolchains);
  return (job, signal) => executor({ program: fileTree({}), ...job }, signal);
}
/** The worker has a store of its own, so every file must travel. */
async function throughQueue() {
  if (!hasRedis || typeof confine !== "function") return undefined;
  const [redis, stop, far] = [await startRedis(), new AbortController(), new Store(workspace().root)];
  const remote = await openRunner(far, { jobs: 2, sandbox: "on", workspace: far.folder, toolchains });
  const common = { server: serverAt(redis.url), notify() {} };
  const presence = { name: "far", jobs: 2, languages: { test: "" }, paceMs: 1, approximate: false };
  const serving = serve(
    { ...common, store: far, toolchains, execute: remote.execute, presence, onReady() {}, onJob() {} },
    stop.signal,
  );
  const client = await QueueClient.open(
    { ...common, store, needOf: (key) => ({ key, name: key }) },
    stop.signal,
  );
  afterAll(async () => {
    await client.close();
    stop.abort();
    await serving;
    await Promise.all([remote.close(), redis.stop()]);
  });
  return client.execute;
}
// The last three only put together what the others try, and are left to a thorough run.
const executors = [
  { name: "the C supervisor", executor: under(native), lacks: "a C compiler" },
  { name: "the polling supervisor", executor: under(pollingSupervisor()) },
  {
    name: "the C supervisor in the sandbox",
    executor: under(confined(native)),
    lacks: "a C compiler and bubblewrap",
  },
  {
    name: "a warm supervisor in the sandbox",
    executor: warmUnder(confined(native)),
    lacks: "a C compiler and bubblewrap",
  },
  { name: "a queue and its worker", executor: await throughQueue(), lacks: "redis-server and bubblewrap" },
  { name: "a warm supervisor", executor: warmUnder(native), lacks: "a C compiler on Linux" },
  {
    name: "the polling supervisor in the sandbox",
    executor: under(confined(pollingSupervisor())),
    lacks: "bubblewrap",
  },
  { name: "the runner, with its cache and its scheduler", executor: runner.execute },
].slice(0, IS_THOROUGH ? undefined : -3);

const jobOf = (command, { limits = {}, ...rest } = {} as Record<string, unknown>) => ({
  toolchain: "test",
  command,
  stackBytes: 8 * MIB,
  limits: { timeMs: 10_000, memoryBytes: 256 * MIB, outputBytes: 16 * MIB, ...(limits as object) },
  ...rest,
});
const asSent = (value) => JSON.parse(JSON.stringify(value));

const marker = () => `marker-${process.pid}-${Math.random().toString(36).slice(2)}`;
const SPAWN = 'const { spawn, spawnSync } = require("child_process");';

describe.for(executors)("$name", ({ executor, lacks }) => {
  beforeEach((context) => needs(context, executor, lacks));

  // The job and its result both go through JSON, as over a wire.
  const execute = async (
    command,
    { signal = new AbortController().signal, ...job } = {} as Record<string, unknown>,
  ) => asSent(await executor(asSent(jobOf(command, job)), signal));
  const node = (code, job = {}) => execute(["node", "-e", code], job);
  const talk = (first, second, job = {}) =>
    execute(["sh", "-c", first], { partner: { job: jobOf(["sh", "-c", second]), success: 0 }, ...job });

  test("finds the program's files, links and all, and does not say where they lay", async () => {
    const main = inlineContent(`#!/bin/sh\ncat "$DATA"; echo "$0 $1" >&2; echo "$1"\n${"#".repeat(3000)}`);
    const program = fileTree(
      { "bin/main": store.putBytes(store.read(main)), "real/data": inlineContent("A\n") },
      { link: "real" },
    );
    const run = await execute(["{build}/bin/main"], {
      program,
      args: ["{build}"],
      env: { DATA: "{build}/link/data" },
    });
    expect([text(run.stdout), run.stderr]).toEqual(["A\n{build}\n", "{build}/bin/main {build}\n"]);
  });

  test("joins a partner, and reports on both", async () => {
    const run = await talk("read a; echo $((a + 1))", "echo 4; read b; echo $b >&2; exit 3");
    expect(run).toMatchObject({ exitCode: 0, partner: { exitCode: 3, stderr: "5\n" } });
  });

  test.for([false, true])("ends a dialogue in which both pipes are full, with record: %s", async (record) => {
    const partner = { job: jobOf(["sh", "-c", 'while read a; do echo "$a$a"; done']), success: 0, record };
    const run = await execute(["yes", "guess 1"], { partner, limits: { timeMs: 500 } });
    expect(run).toMatchObject({ killedFor: "wall", partner: { aliveAtTimeout: true, exitCode: 0 } });
    expect(run.partner.unreadByJob).toBeGreaterThan(0);
    expect(text(run.stdout).startsWith("< guess 1\n")).toBe(record);
  });

  test.for([
    ["never read", "head -c 999999 /dev/zero", "exit", false],
    ["read, in a record", "echo 1; read a; head -c 999999 /dev/zero", "read b; echo 2; cat >/dev/null", true],
  ] as const)(
    "counts the bytes that the partner %s, and did not answer",
    async ([, first, second, record]) => {
      const run = await execute(["sh", "-c", first], {
        partner: { job: jobOf(["sh", "-c", second]), success: 0, record },
      });
      expect(run.partner.unanswered).toBe(999_999);
    },
  );

  test.for([
    ["the partner", "cat >/dev/null; echo seen", "exec >&-; read b; echo $b >&2"],
    ["the job", "exec >&-; read b; echo $b >&2", "cat >/dev/null; echo seen"],
  ])("shows the end of input once %s closes its output", async ([, first, second], context) => {
    needs(context, process.platform === "linux", "Linux");
    const run = await talk(first, second, { limits: { timeMs: 2000 } });
    expect([run.killedFor, run.partner.killedFor, run.stderr + run.partner.stderr]).toEqual([
      null,
      null,
      "seen\n",
    ]);
  });

  test("hands over stdin as a file, and takes stdout, stderr and the status", async () => {
    const code =
      'console.log(require("fs").readFileSync("/dev/stdin", "utf8")); console.error("note"); process.exit(7)';
    const run = await node(code, { stdin: inlineContent("é 1") });
    expect(text(run.stdout)).toBe("é 1\n");
    expect(run).toMatchObject({ exitCode: 7, signal: null, killedFor: null, stderr: "note\n" });
  });

  test("passes arguments as they are", async () => {
    const words = ["a b", "$HOME", "'\"", "`x`", "\n", ""];
    expect(text((await execute(["printf", "%s|", ...words])).stdout)).toBe(`${words.join("|")}|`);
  });

  test("loses nothing that was written just before process.exit", async () => {
    expect((await node('process.stdout.write("x".repeat(8e6)); process.exit(0)')).stdout.size).toBe(8e6);
  });

  test("names the signal that ended a run", async () => {
    expect(await execute(["sh", "-c", "kill -SEGV $$"])).toMatchObject({
      exitCode: null,
      signal: "SIGSEGV",
      killedFor: null,
    });
  });

  test("kills for CPU time, whatever signals are handled", async () => {
    const run = await node('process.on("SIGTERM", () => {}); for (;;);', { limits: { timeMs: 200 } });
    expect(run).toMatchObject({ killedFor: "cpu", signal: "SIGKILL" });
    expect(run.cpuMs).toBeGreaterThan(200);
  });

  test("kills an idle run by the wall clock", async () => {
    const run = await execute(["sleep", "100"], { limits: { timeMs: 100 } });
    expect(run.killedFor).toBe("wall");
    expect(run.cpuMs).toBeLessThan(run.wallMs / 2);
  });

  test("reports the run's own memory, not the judge's", async () => {
    const ballast = Buffer.alloc(200 * MIB, 1);
    const { memoryBytes } = await node("setTimeout(() => {}, 50)");
    expect(memoryBytes).toBeGreaterThan(10 * MIB);
    expect(memoryBytes).toBeLessThan(ballast.length / 2);
  });

  test("sees a peak that is over by the end", async () => {
    const code = "let big = Buffer.alloc(150 << 20, 1); big = null; gc(); setTimeout(() => {}, 50)";
    expect((await execute(["node", "--expose-gc", "-e", code])).memoryBytes).toBeGreaterThan(150 * MIB);
  });

  test("kills for resident memory, but not for address space", async () => {
    const limits = { memoryBytes: 100 * MIB };
    expect((await node("Buffer.alloc(600 << 20, 1)", { limits })).killedFor).toBe("memory");
    expect(await node("new Uint8Array(1 << 30)", { limits })).toMatchObject({ exitCode: 0, killedFor: null });
  });

  test("counts what children use", async () => {
    const child = (code) => `${SPAWN} spawnSync(process.execPath, ["-e", "${code}"], { detached: true })`;
    expect((await node(child("for (;;);"), { limits: { timeMs: 300 }, extraWallMs: 60_000 })).killedFor).toBe(
      "cpu",
    );
    expect(
      (await node(child("b = Buffer.alloc(600 << 20, 1); for (;;);"), { limits: { memoryBytes: 150 * MIB } }))
        .killedFor,
    ).toBe("memory");
  });

  test("does not hold a child's wait for a core against the wall limit", async (context) => {
    needs(context, findProgram("taskset"), "taskset");
    const [, core] = /Cpus_allowed_list:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"));
    const spin = `taskset -c ${core} sh -c 'while :; do :; done'`;
    const rivals = Array.from({ length: 6 }, () =>
      execa(`exec ${spin}`, { shell: true, detached: true, reject: false, timeout: 20_000 }),
    );
    const run = await execute(["sh", "-c", `${spin}; :`], { limits: { timeMs: 100 } });
    for (const each of rivals) each.kill("SIGKILL");
    // The wall limit is 700 ms. On a machine that is busier still, five times that ends the run.
    expect(run.wallMs < 3500 ? run.killedFor : "cpu").toBe("cpu");
  });

  test("stops a flood of output, and keeps only its start", async () => {
    const run = await execute(["yes"], { limits: { outputBytes: MIB } });
    expect(run.killedFor).toBe("output");
    expect(run.stdout.size).toBeLessThan(MIB);
  });

  test("allows output of exactly the limit", async () => {
    const print = (bytes) => execute(["head", "-c", bytes, "/dev/zero"], { limits: { outputBytes: 5000 } });
    expect([(await print("5000")).killedFor, (await print("5001")).killedFor]).toEqual([null, "output"]);
  });

  test("lets stderr run on for ever, and keeps its end", async () => {
    const code =
      'const line = "x".repeat(1e4); for (let i = 0; i < 1e4; i++) process.stderr.write(line); setTimeout(() => console.error("end"), 100)';
    const run = await node(code);
    expect(run.exitCode).toBe(0);
    expect(run.stderr).toMatch(/xend\n$/);
    expect(run.stderr.length).toBeLessThan(1e5);
  });

  test("caps the size of a file of the run's own", async () => {
    const run = await execute(["sh", "-c", "head -c 100000000 /dev/zero > big; wc -c < big"]);
    expect(Number(text(run.stdout))).toBeLessThan(70e6);
  });

  test("gives a minimal environment", async () => {
    vi.stubEnv("NODE_OPTIONS", "--no-such-flag");
    onTestFinished(() => void vi.unstubAllEnvs());
    const run = await execute(["env"], { env: { ASKED: "a 'b'" } });
    expect(text(run.stdout)).toContain("OF_THE_TOOLCHAIN=1\n");
    expect(text(run.stdout)).toContain("ASKED=a 'b'\n");
    expect(text(run.stdout)).not.toMatch(/NODE_OPTIONS|VITEST/);
  });

  test("sets the stack limit", async () => {
    expect(text((await execute(["sh", "-c", "ulimit -s"], { stackBytes: 4 * MIB })).stdout)).toBe("4096\n");
  });

  test("stages files and collects a folder", async () => {
    const run = await execute(["sh", "-c", "mkdir out/sub; cat in/a > out/sub/b"], {
      files: { "in/a": inlineContent("A") },
      collect: "out",
    });
    expect(Object.entries(run.files).map(([name, content]) => [name, text(content)])).toEqual([
      ["sub/b", "A"],
    ]);
  });

  test("hands over a copy of the input", async () => {
    const stdin = store.putText("1\n".repeat(5000));
    await execute(["sh", "-c", "echo spoilt > /dev/stdin"], { stdin });
    expect(readFileSync(store.pathOf(stdin), "utf8")).toBe("1\n".repeat(5000));
  });

  test("leaves no child behind, even one in a session of its own", async (context) => {
    needsPrograms(context, "ps");
    const name = marker();
    const code = `${SPAWN} spawn("sh", ["-c", "sleep 600; :", "${name}"], { detached: true, stdio: "ignore" }).unref(); setTimeout(() => {}, 200)`;
    expect((await node(code)).exitCode).toBe(0);
    await expect.poll(() => processesNaming(name)).toEqual([]);
  });

  test("stops a run that starts too many processes", async () => {
    expect((await execute(["sh", "-c", "for i in $(seq 100); do sleep 20 & done; wait"])).killedFor).toBe(
      "processes",
    );
  });

  test("kills a run that is cancelled", async (context) => {
    needsPrograms(context, "ps");
    const [name, controller] = [marker(), new AbortController()];
    const limits = { timeMs: 600_000 };
    const run = execute(["sh", "-c", "sleep 600; :", name], { limits, signal: controller.signal });
    await expect
      .poll(async () => (await processesNaming(name)).some((line) => /^\S*sh -c sleep/.test(line)))
      .toBe(true);
    controller.abort();
    await expect(run).rejects.toThrow(/abort/);
    await expect.poll(() => processesNaming(name)).toEqual([]);
  });

  test("tells its own failure from the program's", async () => {
    await expect(execute(["/no/such/program"])).rejects.toThrow(
      "/no/such/program could not be started (ENOENT)",
    );
  });
});
