import { addNew, ascending, sumOf } from "../core/collections.ts";
import type { Content } from "../core/content.ts";
import type { Execution, Executor, Job } from "../core/execution.ts";
import { MIB } from "../core/units.ts";
import { inlineContent } from "../store/content.ts";
import type { Store } from "../store/store.ts";
import { localJob, withoutBuildFolder, type LocalJob, type Toolchains } from "./local-job.ts";
import { MOST_HELD_BYTES, type Payload } from "./records.ts";
import { CUT, refuseFullDisk } from "./supervised.ts";
import { measurementFrom, type Supervisor } from "./supervisors.ts";
import { WarmSupervisor, type Reply } from "./warm-supervisor.ts";

/** Staged files take room from the scratch folder, and the output is held in memory until the run ends. */
const MOST_STAGED_BYTES = MIB;
const MOST_OUTPUT_BYTES = 256 * MIB;
const MOST_IDLE = 64;
/** Where more programs than that take turns, making way for each other would cost more than it saves. */
const EVICT_AFTER_MS = 10_000;

function fitsWarm({ program, partner, isBuild, stdin, files = {}, limits }: Job): boolean {
  return (
    program !== undefined &&
    !partner &&
    !isBuild &&
    (stdin?.size ?? 0) <= MOST_HELD_BYTES &&
    sumOf(Object.values(files), ({ size }) => size) <= MOST_STAGED_BYTES &&
    limits.outputBytes <= MOST_OUTPUT_BYTES
  );
}

/** Jobs share a supervisor only if they differ in nothing but their input. Two passes differ in their fingerprints. */
function keyOf(job: Job): string {
  const { program, stdin: _stdin, files: _files, args: _args, seed: _seed, cache: _cache, ...rest } = job;
  return JSON.stringify([program?.hash, rest]);
}

function executionOf(job: LocalJob, reply: Reply | undefined, store: Store): Execution {
  refuseFullDisk(store.folder);
  const stderr = withoutBuildFolder(reply?.stderr.join(CUT) ?? "", job);
  const measurement = measurementFrom(reply?.report, job, stderr);
  const { stdout, flooded, files } = reply as Reply;
  const kept = (payload: Payload): Content =>
    Buffer.isBuffer(payload) ? store.putBytes(payload) : store.adopt(payload.path);
  return {
    ...measurement,
    killedFor: flooded ? "output" : measurement.killedFor,
    stdout:
      Buffer.isBuffer(stdout) && (flooded || job.cache === "bypass") ? inlineContent(stdout) : kept(stdout),
    stderr,
    files: Object.fromEntries(
      files.map(([name, payload]) => [name, kept(payload)] as const).toSorted(([a], [b]) => ascending(a, b)),
    ),
    cached: false,
  };
}

/**
 * Keeps a supervisor and its sandbox alive between the runs of one program. Each run is still a new process in an
 * empty folder. `cold` takes a program's first run, which may be its only one, and every job that does not fit.
 */
export function warm(cold: Executor, supervisor: Supervisor, store: Store, toolchains: Toolchains): Executor {
  const seen = new Set<string>();
  /** The one that has been idle longest comes first. */
  let idle: { key: string; since: number; server: WarmSupervisor }[] = [];
  let isPossible = true;

  async function serverFor(
    job: LocalJob,
    key: string,
    signal: AbortSignal,
  ): Promise<WarmSupervisor | undefined> {
    idle = idle.filter(({ server }) => !server.isSpent);
    const at = idle.findLastIndex((each) => each.key === key);
    if (at >= 0) return idle.splice(at, 1)[0].server;
    if (addNew(seen, key) || !isPossible) return undefined;
    if (idle.length >= MOST_IDLE) {
      if (performance.now() - idle[0].since < EVICT_AFTER_MS) return undefined;
      await idle.shift()?.server.close();
    }
    const server = await WarmSupervisor.open(job, supervisor, store, signal);
    isPossible &&= server !== undefined;
    return server;
  }

  return async (job, signal) => {
    if (!fitsWarm(job)) return cold(job, signal);
    signal.throwIfAborted();
    const [local, key] = [await localJob(job, store, toolchains), keyOf(job)];
    const server = await serverFor(local, key, signal);
    if (!server) return cold(job, signal);
    const files = Object.entries(job.files ?? {}).map(
      ([name, content]) => [name, store.read(content)] as const,
    );
    const request = {
      words: local.command,
      env: local.seeds,
      stdin: job.stdin && store.read(job.stdin),
      files: Object.fromEntries(files),
    };
    const [reply] = await server.run([request], signal);
    idle.push({ key, since: performance.now(), server });
    return executionOf(local, reply, store);
  };
}
