// Node first runs as `node file` does. Only where that falls short does it get the stack and heap of the limits.
import type { Limits } from "../../core/execution.ts";
import { MIB } from "../../core/units.ts";
import type { RuledRun } from "../../program/abilities/running.ts";
import type { Language } from "../../program/language.ts";
import { isRunawayRecursion } from "../../verdict/limits.ts";
import { OSR_FLAGS, withNodeFlags } from "./commands.ts";
import { MORE_FRAMES, ON_OVERFLOW, overflowIn } from "./overflow.ts";

/** A note starts with this, and goes on to the cause. */
export const DEEP_STACK = "It needs a deeper stack than plain Node has, and many public judges give no more.";

/** This is a little above V8's own limit. */
const PLAIN_STACK_BYTES = 1.25 * MIB;

/** Says what a run with the runtime's own settings may have lacked, if it failed. */
function shortageOf(language: Language, { verdict, run }: RuledRun): "stack" | "heap or time" | undefined {
  if (verdict === "AC" || verdict === "JE") return undefined;
  if (language.stackOverflow?.test(run.stderr)) return "stack";
  const mayBeUnsteady = verdict === "TLE" && run.killedFor !== "wall" && OSR_FLAGS.length > 0;
  const lackedHeap = verdict === "MLE" || (verdict === "RE" && language.outOfMemory?.test(run.stderr));
  return mayBeUnsteady || lackedHeap ? "heap or time" : undefined;
}

export async function retryWithMoreRoom<T extends RuledRun>(
  language: Language,
  limits: Limits,
  attempt: (command: readonly string[]) => Promise<T>,
): Promise<T> {
  const { run, plainRun } = language;
  const first = await attempt(plainRun ?? run);
  const shortage = plainRun && shortageOf(language, first);
  if (!shortage) return first;
  const second = await attempt(run);
  // A recursion that no stack would do for is still the crash that it was.
  const passedLimit = second.verdict === "MLE" || second.verdict === "TLE";
  if (shortage === "stack" && passedLimit && isRunawayRecursion(second.run, limits)) return first;
  // More stack does not help a regular expression, so then the crash says all.
  const ranOutAgain = second.verdict === "RE" && shortageOf(language, second) === "stack";
  const wentDeep = !ranOutAgain && (shortage === "stack" || second.run.stackBytes > PLAIN_STACK_BYTES);
  if (!wentDeep) return second;
  let cause = overflowIn(first.run.stderr);
  if (cause === "unclear" && shortage === "stack") {
    const traced = await attempt(withNodeFlags(plainRun, [`--stack-trace-limit=${MORE_FRAMES}`]));
    cause = overflowIn(traced.run.stderr, MORE_FRAMES);
  }
  return { ...second, notes: [...(second.notes ?? []), `${DEEP_STACK} ${ON_OVERFLOW[cause]}`] };
}
