// A lane waits by the clock, so a busy machine can make a quick trial seem to hang.
import type { CheckedLane } from "./lanes/checked-lane.ts";
import type { Outcome } from "./lanes/lane.ts";

/** A program that has hung twice on this many inputs is believed from then on, since each wait is long. */
const MOST_SECOND_HANGS = 2;

const secondHangs = new WeakMap<CheckedLane, number>();

/** The outcomes of the first of these inputs, with that of a second try in place of each hang. */
export async function retryHangs(
  lane: CheckedLane,
  texts: readonly string[],
  outcomes: readonly Outcome[],
  signal: AbortSignal,
): Promise<Outcome[]> {
  const retried = [...outcomes];
  for (const [at, { kind }] of outcomes.entries()) {
    // A real process is timed by its CPU, and run again if it was disturbed.
    if (kind !== "hang" || lane.fallbackReason) continue;
    const count = secondHangs.get(lane) ?? 0;
    if (count >= MOST_SECOND_HANGS) break;
    [retried[at]] = await lane.run([texts[at]], signal);
    if (retried[at].kind === "hang") secondHangs.set(lane, count + 1);
  }
  return retried;
}
