// How long a failure is shrunk, and what it must keep.
import { upToNamedCall } from "../../core/call.ts";
import { abortLater } from "../../core/deadline.ts";
import { formatSize } from "../../core/units.ts";
import { isLenient } from "../../problem/rules.ts";
import { Budget } from "../../search/budget.ts";
import type { InputSource } from "../../search/input-source.ts";
import { minimise } from "../../search/minimise.ts";
import { failureLike, seeking, seekingAlone } from "../../search/seeking.ts";
import { Tester, type Counterexample } from "../../search/tester.ts";
import type { StressOptions } from "./options.ts";

const IDLE_BATCHES = 160;
/** Shrinking has what is left of the time, and at least this much. */
const LEAST_SHRINK_MS = 5000;
/** After a hunt with a count of inputs, shrinking has this much notional time. */
const SHRINK_WORK_MS = 60_000;
/** How long Ctrl-C waits for a real process to confirm the smallest failure. */
const LAST_CONFIRMATION_MS = 3500;
/** An input that only just breaks the memory limit may pass the next run, so it must break one this much higher. */
const MEMORY_MARGIN = 1.2;

export function budgetToShrink({ hasDeadline, msLeft }: Budget): Budget {
  return new Budget(hasDeadline ? { timeMs: Math.max(LEAST_SHRINK_MS, msLeft) } : { workMs: SHRINK_WORK_MS });
}

/** The calls after the first wrong one play no part, and to find that out by halves is slow where they are many. */
async function withoutLaterCalls(tester: Tester, failure: Counterexample): Promise<Counterexample> {
  const { signature } = tester.setUp.problem;
  const text = signature?.methods && upToNamedCall(failure.text, failure.graded.message);
  return (text && (await tester.confirm({ text }))) || failure;
}

/** Makes the failure as small as the budget allows. */
export async function shrunk(
  tester: Tester,
  source: InputSource,
  first: Counterexample,
  budget: Budget,
  { seed, stop }: Pick<StressOptions, "seed" | "stop">,
  idleBatches = IDLE_BATCHES,
): Promise<Counterexample> {
  const onSmaller = (text: string): void =>
    tester.services.emit({
      kind: "progress",
      activity: "Shrinking",
      detail: formatSize(Buffer.byteLength(text)),
    });
  onSmaller(first.text);
  const giveUp = abortLater(stop, LAST_CONFIRMATION_MS);
  return minimise(tester, source, await withoutLaterCalls(tester, first), {
    budget,
    stop,
    giveUp,
    idleBatches,
    seed,
    onSmaller,
  });
}

/** Shrinks to a failure with the same verdict. Only a wrong answer is worth the oracle's time. */
export async function shrunkAlike(
  tester: Tester,
  source: InputSource,
  first: Counterexample,
  budget: Budget,
  options: Pick<StressOptions, "seed" | "stop">,
  idleBatches?: number,
): Promise<Counterexample> {
  const { verdict } = first.graded;
  const { services, setUp } = tester;
  // A crash after a right answer is forgiven there, so a crash too may need the oracle to show.
  if (verdict === "RE" && setUp.oracle && isLenient(setUp.rules))
    return shrunk(
      new Tester(services, { ...setUp, sought: undefined }),
      source,
      first,
      budget,
      options,
      idleBatches,
    );
  const sought = failureLike(first.graded);
  const alike = (verdict === "WA" ? seeking : seekingAlone)(tester, sought);
  // Each other input that hangs would be a long wait.
  if (verdict !== "MLE")
    return shrunk(alike, source, first, budget, options, verdict === "TLE" ? 0 : idleBatches);
  const { subject } = setUp;
  const memoryBytes = Math.round(MEMORY_MARGIN * subject.limits.memoryBytes);
  const roomy = subject.forVariant(subject.program, { ...subject.limits, memoryBytes });
  const smallest = await shrunk(
    seekingAlone(tester, sought, roomy),
    source,
    first,
    budget,
    options,
    idleBatches,
  );
  await roomy.close();
  return smallest === first ? first : ((await alike.confirm({ text: smallest.text })) ?? first);
}
