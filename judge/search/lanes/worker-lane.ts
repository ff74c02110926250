// The worker lane keeps long-lived workers, each of which runs the program again and again.
import { JudgeFailure } from "../../core/errors.ts";
import type { Call } from "../../core/execution.ts";
import type { Services } from "../../grade/services.ts";
import type { LaneWorker } from "../../program/abilities/lane.ts";
import type { Lane, Outcome, LaneTask } from "./lane.ts";
import { TrialTimeout } from "./trial-timeout.ts";
import { WorkerConnection } from "./worker-connection.ts";

const LEAST_TIMEOUT_MS = 200;
const FEW_INPUTS = 16;

export function workerLane<T>(services: Services, first: LaneTask<T>, kind: LaneWorker): Lane<T> {
  const idle: WorkerConnection[] = [];
  const timeout = new TrialTimeout(LEAST_TIMEOUT_MS, first.limits.timeMs);
  let task = first;
  let obstacle: string | undefined;

  /** A queue has no such workers. */
  function unopened(error: unknown): undefined {
    if (!(error instanceof JudgeFailure)) throw error;
    obstacle = "no worker could be started for it";
    return undefined;
  }

  async function runCalls(
    calls: readonly Call<string>[],
    signal: AbortSignal,
    oneByOne: boolean,
  ): Promise<Outcome[]> {
    const startedFor = task;
    const worker = idle.pop() ?? (await WorkerConnection.open(services, task, kind).catch(unopened));
    if (!worker) return [{ kind: "unsupported" }];
    const { outcomes, lost } = await worker.run({ calls, oneByOne }, timeout.msFor(calls), signal);
    if (lost || startedFor !== task) await worker.close();
    else idle.push(worker);
    signal.throwIfAborted();
    if (!lost) return outcomes;
    return [
      ...outcomes,
      ...(oneByOne ? [{ kind: lost }] : await runCalls(calls.slice(outcomes.length), signal, true)),
    ];
  }

  function run(inputs: readonly T[], signal: AbortSignal): Promise<Outcome[]> {
    const calls = inputs.map((input) => task.feed.callFor(input));
    return runCalls(calls, signal, calls.length <= FEW_INPUTS);
  }

  async function close(): Promise<void> {
    await Promise.all(idle.splice(0).map((worker) => worker.close()));
  }

  return {
    cost: "call",
    get obstacle() {
      return obstacle;
    },
    run,
    close,
    async recover(input, real, signal) {
      if (real.notes?.some(kind.needsDeepStack) && !task.hasDeepStack) {
        task = { ...task, hasDeepStack: true };
        await close();
      }
      // A worker may be held up once, or die of garbage that a new process would never have gathered.
      return timeout.grow(real) || (await run([input], signal))[0].output === real.output;
    },
  };
}
