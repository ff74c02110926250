// In the fork lane the program is loaded once, and forks for each input. A warm supervisor holds each fork to the
// limits, and clears up after it.
import { isUtf8 } from "node:buffer";
import { randomUUID } from "node:crypto";
import { readFileSync, rmSync } from "node:fs";
import type { Job } from "../../core/execution.ts";
import { compiled } from "../../exec/compiled.ts";
import type { Payload } from "../../exec/records.ts";
import type { Reply, WarmSupervisor } from "../../exec/warm-supervisor.ts";
import type { Services } from "../../grade/services.ts";
import type { ForkServer, MakeForkServer } from "../../program/abilities/lane.ts";
import type { Store } from "../../store/store.ts";
import { jobOf } from "./feeds.ts";
import type { Feed, Lane, Outcome, TrialOutput, LaneTask } from "./lane.ts";
import { TrialTimeout } from "./trial-timeout.ts";

const NO_FORK_SERVERS = "its lane needs Linux and a C compiler";
const LEAST_TIMEOUT_MS = 100;
/** A program is slow if each of its first few trials takes longer than this. */
const SLOW = { trials: 3, ms: 10 };
/** Forks share their addresses and any hash seed, which real runs do not, so a server is replaced now and then. */
const TRIALS_A_SERVER = 8000;

function bytesOf(payload: Payload): Buffer {
  return Buffer.isBuffer(payload) ? payload : readFileSync(payload.path);
}

function discard({ stdout, files }: Reply): void {
  for (const payload of [stdout, ...files.map(([, content]) => content)])
    if (!Buffer.isBuffer(payload)) rmSync(payload.path);
}

function outcomeOf<T>({ report, stdout, flooded, files }: Reply, { limits }: Job, feed: Feed<T>): Outcome {
  if ("errno" in report) return { kind: "unsupported" };
  const { status, signal, killedFor, cpuMs, memoryBytes, wroteFile } = report;
  if (flooded || memoryBytes > limits.memoryBytes) return { kind: "crash" };
  // Whether a trial that comes near the limit is too slow is for a real process to say.
  if (killedFor === "cpu" || killedFor === "wall" || cpuMs > limits.timeMs / 2) return { kind: "hang" };
  if (killedFor || signal) return { kind: "crash" };
  if (feed.answersByStatus) return { kind: "output", output: String(status), cpuMs };
  if (status !== 0 || (feed.files?.output !== undefined && !wroteFile)) return { kind: "crash" };
  const printed = bytesOf(stdout);
  if (!isUtf8(printed)) return { kind: "unsupported" };
  const collected = files.map(([name, payload]) => [name, bytesOf(payload).toString()] as const);
  return { kind: "output", output: printed.toString(), cpuMs, files: Object.fromEntries(collected) };
}

async function withLibrary(store: Store, server: ForkServer): Promise<ForkServer | string> {
  const flags = ["-O2", "-shared", "-fPIC", "-ldl"];
  const library = process.platform === "linux" && (await compiled(store, "fork-server.c", flags));
  if (!library) return NO_FORK_SERVERS;
  return {
    ...server,
    files: { ...server.files, "fork-server.so": store.read(library) },
    // A relative path, since LD_PRELOAD cannot hold a space. Symbols are bound once, and not in each fork.
    env: { ...server.env, LD_PRELOAD: "./fork-server.so", LD_BIND_NOW: "1" },
  };
}

interface RunningServer {
  readonly supervisor: WarmSupervisor;
  readonly server: ForkServer;
  trials: number;
}

export function forkLane<T>(services: Services, task: LaneTask<T>, serverFor: MakeForkServer): Lane<T> {
  const { feed } = task;
  const job = jobOf(task);
  const timeout = new TrialTimeout(LEAST_TIMEOUT_MS, job.limits.timeMs);
  const idle: RunningServer[] = [];
  let obstacle: string | undefined;
  const firstMs: number[] = [];
  const time = ({ cpuMs = 0 }: TrialOutput): unknown => firstMs.length < SLOW.trials && firstMs.push(cpuMs);
  const isSlow = (): boolean => firstMs.length === SLOW.trials && firstMs.every((ms) => ms > SLOW.ms);

  /** Starts a fork server, or gives the reason why it cannot. */
  async function start(signal: AbortSignal): Promise<RunningServer | string> {
    const own = serverFor(services.store, task.program, task.limits);
    const server = typeof own === "string" ? own : await withLibrary(services.store, own);
    if (typeof server === "string") return server;
    const supervisor = await services.runner.startWarm(
      { ...job, command: server.command, seed: randomUUID() },
      signal,
    );
    if (!supervisor) return NO_FORK_SERVERS;
    const reply = await supervisor.startForkServer(server, signal);
    if (!supervisor.isSpent) return { supervisor, server, trials: 0 };
    return reply && "signal" in reply.report && reply.report.signal === 0
      ? "it has threads or other processes before its own code starts"
      : "it could not be stopped at its start";
  }

  async function run(inputs: readonly T[], signal: AbortSignal): Promise<Outcome[]> {
    const started = obstacle ?? idle.pop() ?? (await start(signal));
    if (typeof started === "string") {
      obstacle = started;
      return [{ kind: "unsupported" }];
    }
    const { supervisor, server } = started;
    const calls = inputs.map((input) => feed.callFor(input));
    const cpuMs = timeout.msFor(calls);
    const requests = calls.map((call) => ({
      ...call,
      words: [...supervisor.command.slice(server.ownWords), ...(call.args ?? [])],
    }));
    const replies = await supervisor.run(requests, signal, { cpuMs, wallMs: 2 * cpuMs });
    // A server's peak of memory never falls again.
    const isOverMemory = replies.some(
      ({ report }) => "memoryBytes" in report && report.memoryBytes > job.limits.memoryBytes,
    );
    if (supervisor.isSpent || isOverMemory || (started.trials += replies.length) > TRIALS_A_SERVER)
      await supervisor.close();
    else idle.push(started);
    const outcomes: Outcome[] = replies.map((reply) => outcomeOf(reply, job, feed));
    replies.forEach(discard);
    if (outcomes.length === 0) return [{ kind: "crash" }];
    for (const outcome of outcomes) if (outcome.kind === "output") time(outcome);
    const failed = outcomes.findIndex(({ kind }) => kind !== "output");
    return failed < 0 ? outcomes : outcomes.slice(0, failed + 1);
  }

  return {
    get cost() {
      return isSlow() ? "process" : "fork";
    },
    get obstacle() {
      return obstacle;
    },
    run,
    async recover(input, real, signal) {
      time(real);
      if (isSlow() && (real.cpuMs ?? 0) > job.limits.timeMs / 2)
        obstacle = "it needs over half of its time limit";
      return !obstacle && (timeout.grow(real) || (await run([input], signal))[0].output === real.output);
    },
    async close() {
      await Promise.all(idle.splice(0).map(({ supervisor }) => supervisor.close()));
    },
  };
}
