import type { Execution, Executor, Job } from "../core/execution.ts";
import { hashValue } from "../store/hash.ts";
import type { Store } from "../store/store.ts";
import { isClearCut } from "./margins.ts";

function keyOf({ stdin, files = {}, cache: _cache, ...rest }: Job, setting: unknown): string {
  return hashValue([
    setting,
    rest,
    stdin?.hash,
    Object.entries(files).map(([name, { hash }]) => [name, hash]),
  ]);
}

/**
 * Answers a job from the store when the same one has run before, with a clear-cut result.
 * `setting` stands for whatever else about the executor could change a result.
 */
export function cached(execute: Executor, store: Store, setting: unknown): Executor {
  const ranJustNow = new Set<string>();
  return async (job, signal) => {
    if (job.cache === "bypass") return execute(job, signal);
    const key = keyOf(job, setting);
    const known = job.cache ? undefined : (store.recall(key) as Execution | undefined);
    if (known && [known.stdout, ...Object.values(known.files)].every((content) => store.holds(content))) {
      return { ...known, cached: !ranJustNow.has(key) };
    }
    const run = await execute(job, signal);
    if (isClearCut(run, job.limits)) store.remember(key, run);
    else store.forget(key);
    ranJustNow.add(key);
    return run;
  };
}
