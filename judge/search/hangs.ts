// A lane waits by the clock, so a busy machine can make a quick trial seem to hang.
import type { CheckedLane } from "./lanes/checked-lane.ts";
import type { Outcome } from "./lanes/lane.ts";

/** A program that has hung twice on this many inputs is believed from then on, since each wait is long. */
const MOST_SECOND_HANGS = 2;

const secondHangs = new WeakMap<CheckedLane, number>();

/** Gives the outcomes of the first inputs, with a second try in place of each hang. By default that is in the lane too. */
export async function retryHangs(
  lane: CheckedLane,
  texts: readonly string[],
  outcomes: readonly Outcome[],
  signal: AbortSignal,
  again = async (text: string): Promise<Outcome> => (await lane.run([text], signal))[0],
): Promise<Outcome[]> {
  const retried = [...outcomes];
  for (const [at, { kind }] of outcomes.entries()) {
    // A real process is timed by its CPU, and run again if it was disturbed.
    if (kind !== "hang" || lane.fallbackReason) continue;
    const count = secondHangs.get(lane) ?? 0;
    if (count >= MOST_SECOND_HANGS) break;
    retried[at] = await again(texts[at]);
    if (retried[at].kind === "hang") secondHangs.set(lane, count + 1);
  }
  return retried;
}
