// The lane of TypeScript and JavaScript: long-lived workers, each of which runs the program again and again.
import { maxOf } from "../../core/collections.ts";
import { DEEP_STACK } from "../../grade/rerun.ts";
import type { Services } from "../../grade/services.ts";
import type { Lane, Outcome, Task } from "./lane.ts";
import { Connection } from "./worker/connection.ts";

const LEAST_TIMEOUT_MS = 200;
const CHARACTERS_A_MS = 500;
const FEW_INPUTS = 16;

export function workerLane(services: Services, first: Task): Lane {
  const idle: Connection[] = [];
  const { timeMs } = first.limits;
  let task = first;
  let timeoutFactor = 1;

  async function run(
    inputs: readonly string[],
    signal: AbortSignal,
    oneByOne = inputs.length <= FEW_INPUTS,
  ): Promise<Outcome[]> {
    const startedFor = task;
    const worker = idle.pop() ?? (await Connection.open(services, task));
    const longest = maxOf(inputs, (input) => input.length);
    const timeoutMs = Math.min(
      timeMs + LEAST_TIMEOUT_MS,
      timeoutFactor * (LEAST_TIMEOUT_MS + longest / CHARACTERS_A_MS),
    );
    const { outcomes, lost } = await worker.run({ inputs, oneByOne }, timeoutMs, signal);
    if (lost || startedFor !== task) await worker.close();
    else idle.push(worker);
    signal.throwIfAborted();
    if (!lost) return outcomes;
    return [
      ...outcomes,
      ...(oneByOne ? [{ kind: lost }] : await run(inputs.slice(outcomes.length), signal, true)),
    ];
  }

  async function close(): Promise<void> {
    await Promise.all(idle.splice(0).map((worker) => worker.close()));
  }

  return {
    isCheap: true,
    run,
    close,
    async recover(input, { output, cpuMs = 0, notes }, signal) {
      if (notes?.includes(DEEP_STACK) && !task.hasDeepStack) {
        task = { ...task, hasDeepStack: true };
        await close();
      }
      timeoutFactor *= 2;
      const wasOnlySlow = cpuMs > Math.min(2 * LEAST_TIMEOUT_MS, timeMs / 2);
      // A worker may be held up once, or die of garbage that a new process would never have gathered.
      return wasOnlySlow || (await run([input], signal))[0].output === output;
    },
  };
}
