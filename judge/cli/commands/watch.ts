import type { Services } from "../../grade/services.ts";
import { typedId } from "../../problem/ids.ts";
import { renderFirstVerdict } from "../../report/run.ts";
import type { RunOptions } from "../../workflows/run.ts";
import { WatchMemory } from "../../workflows/watch/memory.ts";
import type { CommandOutcome, Context } from "../context.ts";
import type { Judge } from "../judging-outcome.ts";
import { watchLoop } from "../watch-loop.ts";

interface WatchRequest {
  readonly id: string | undefined;
  readonly options: RunOptions;
  readonly judge: Judge;
}

/** Judges after every save. */
export function watchCommand(context: Context, { id, options, judge }: WatchRequest): Promise<never> {
  const { terminal, json } = context;
  const memory = new WatchMemory();
  async function round(changed: readonly string[], signal: AbortSignal): Promise<CommandOutcome> {
    const work = async (plain: Services): ReturnType<Judge> => {
      const services = memory.observing(plain);
      const first =
        id === undefined || json ? undefined : await memory.firstVerdict(services, id, options, changed);
      if (first) terminal.print(renderFirstVerdict(first, terminal.look));
      return judge(services, (paths) => memory.alsoWatch(paths));
    };
    const { attempts, outcome } = await context.session(work, { signal });
    // A save does not cancel this, or someone who saves often would never have it.
    if (memory.mayPrecompile) await context.session((services) => memory.precompile(services));
    signal.throwIfAborted();
    for (const attempt of attempts) if (!("error" in attempt)) memory.remember(attempt);
    return outcome;
  }
  return watchLoop(context, {
    id: id === undefined ? undefined : typedId(id),
    round,
    others: () => memory.watched,
  });
}
