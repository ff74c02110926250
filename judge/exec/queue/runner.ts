import { memoised } from "../../core/collections.ts";
import { JudgeFailure } from "../../core/errors.ts";
import type { Executor, Job } from "../../core/execution.ts";
import { hashValue } from "../../store/hash.ts";
import { cached } from "../cached.ts";
import type { Toolchains } from "../local-job.ts";
import type { Runner } from "../runner.ts";
import { QueueClient, type ClientOptions } from "./client.ts";
import type { WorkerInfo } from "./wire.ts";

/** Above this, one worker's pass may be another's TLE. */
const MOST_PACE_RATIO = 1.5;

/** A warning, if these workers differ much in speed. */
export function unevenPace(workers: readonly Pick<WorkerInfo, "name" | "paceMs">[]): string | undefined {
  const sorted = workers.toSorted((a, b) => a.paceMs - b.paceMs);
  const [fastest, slowest] = [sorted.at(0), sorted.at(-1)];
  if (!fastest || !slowest || slowest.paceMs <= MOST_PACE_RATIO * fastest.paceMs) return undefined;
  return (
    `The worker ${slowest.name} takes ${(slowest.paceMs / fastest.paceMs).toFixed(1)} times as long as ${fastest.name} for the same work.\n` +
    "Near the time limit, a verdict may depend on which of them ran the case. Use machines that are alike."
  );
}

const staysHere = ({ hostPaths, partner }: Job): boolean => Boolean(hostPaths ?? partner?.job.hostPaths);

/**
 * A runner whose jobs go to workers, and the toolchains that those have. `openLocal` is for the few jobs that cannot
 * travel. `warn` is told at the end if the workers that were used differ in speed.
 */
export async function openQueueRunner(
  options: ClientOptions & {
    readonly openLocal: () => Promise<Runner>;
    readonly warn: (message: string) => void;
  },
  signal: AbortSignal,
): Promise<{ runner: Runner; toolchains: Toolchains }> {
  const { store, needOf, openLocal, warn } = options;
  const client = await QueueClient.open(options, signal);
  const used = new Set<string | undefined>();
  const remote = cached(client.execute, store, "queue");
  let local: Promise<Runner> | undefined;
  const execute: Executor = async (job, inner) => {
    if (staysHere(job)) return (await (local ??= openLocal())).execute(job, inner);
    const run = await remote(job, inner);
    used.add(run.worker);
    return run;
  };
  const toolchains: Toolchains = memoised(async (id) => {
    const { key, name } = needOf(id);
    const workers = await client.workersFor([id], signal);
    const known =
      workers.length > 0
        ? workers
        : [...client.pool.seen.values()].filter(({ languages }) => key in languages);
    if (known.length === 0)
      throw new JudgeFailure(
        `No worker has ${name}.\nInstall that where a worker runs, and start the worker again.`,
      );
    const fingerprints = new Set(known.map(({ languages }) => languages[key]).toSorted());
    return { programs: new Map(), env: {}, reads: [], fingerprint: hashValue(["queue", ...fingerprints]) };
  });
  const runner: Runner = {
    execute,
    startWorker: () => Promise.reject(new JudgeFailure("A lane cannot run through a queue.")),
    startWarm: () => Promise.resolve(undefined),
    // Each worker then has its next job waiting.
    get jobs() {
      return 2 * Math.max(1, client.pool.slots);
    },
    approximate: client.pool.workers.some(({ approximate }) => approximate),
    sandboxed: true,
    noSandboxBecause: undefined,
    async close() {
      const warning = unevenPace([...client.pool.seen.values()].filter(({ name }) => used.has(name)));
      if (warning) warn(warning);
      await Promise.all([
        client.close(),
        local?.then(
          (opened) => opened.close(),
          () => {},
        ),
      ]);
    },
  };
  return { runner, toolchains };
}
