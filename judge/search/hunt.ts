import { addNew } from "../core/collections.ts";
import { abortAfter } from "../core/deadline.ts";
import { hashBytes } from "../store/hash.ts";
import type { Batch, InputSource } from "./input-source.ts";
import type { Counterexample, Tester } from "./tester.ts";

export class Counts {
  tried = 0;
  /** Inputs that had come before. Those of a generator are not counted as tried. */
  repeats = 0;
  /** The first inputs, or their hashes. */
  readonly seen = new Set<string>();
  /** How many inputs were tried under each cap on their sizes. */
  readonly bySizeCap = new Map<number, number>();
  longestCharacters = 0;
}

/** In these first batches, and then now and again, one input also goes through real processes. */
const FIRST_SPOT_CHECKS = 4;
const SPOT_CHECK_EVERY = { call: 251, fork: 61, process: 251 };
const GRACE_MS = 1000;
const MOST_REMEMBERED = 300_000;
const HASH_ABOVE_CHARACTERS = 100;

function isRepeat({ seen }: Counts, text: string): boolean {
  const key = text.length > HASH_ABOVE_CHARACTERS ? hashBytes(text) : text;
  return seen.size < MOST_REMEMBERED ? !addNew(seen, key) : seen.has(key);
}

function count(counts: Counts, source: InputSource, { texts, sizeCap }: Batch, tried: number): void {
  const repeats = texts.slice(0, tried).filter((text) => isRepeat(counts, text)).length;
  counts.repeats += repeats;
  counts.tried += source.isGenerated ? tried - repeats : tried;
  counts.longestCharacters = Math.max(counts.longestCharacters, texts[tried - 1]?.length ?? 0);
  if (sizeCap !== undefined && tried > 0)
    counts.bySizeCap.set(sizeCap, (counts.bySizeCap.get(sizeCap) ?? 0) + tried);
}

/**
 * Tries batches on every core until one holds a failure or the time is over. The failure is that
 * of the earliest batch, so a seed gives the same one whatever the timing.
 */
async function huntUntilLanesChange(
  tester: Tester,
  source: InputSource,
  counts: Counts,
  isOver: () => boolean,
  onBatch: () => void,
): Promise<Counterexample | undefined> {
  const { runner } = tester.services;
  const { cost, laneVersion } = tester;
  const claims = new Map<number, AbortController>();
  let next = 0;
  let first: { index: number; failure?: Counterexample; error?: unknown } | undefined;
  const settle = (outcome: NonNullable<typeof first>): void => {
    if (first && first.index < outcome.index) return;
    first = outcome;
    for (const [index, claim] of claims) if (index > outcome.index) claim.abort();
  };
  const work = async (): Promise<void> => {
    const claim = new AbortController();
    const mine = tester.until(claim.signal);
    // A batch for the lane would take a minute in real processes.
    const isWanted = (): boolean => tester.laneVersion === laneVersion;
    while (!first && isWanted() && (next === 0 || !isOver())) {
      const index = next++;
      claims.set(index, claim);
      let [batch, tried]: [Batch, number] = [{ texts: [] }, 0];
      const goesOn = (done: number): boolean => (tried = done) === 0 || (isWanted() && !isOver());
      try {
        batch = await source.batch(index, cost, mine.services.signal);
        const found = await mine.firstFailure(batch.texts, undefined, goesOn);
        if (found) tried = found[0] + 1;
        const isChecked = index < FIRST_SPOT_CHECKS || index % SPOT_CHECK_EVERY[cost] === 0;
        const failure =
          found?.[1] ?? (isChecked ? await mine.calibrate(batch.texts.slice(0, tried).slice(-1)) : undefined);
        if (failure) settle({ index, failure });
      } catch (error) {
        if (!mine.services.signal.aborted) settle({ index, error });
      }
      count(counts, source, batch, tried);
      onBatch();
      claims.delete(index);
    }
  };
  await Promise.all(Array.from({ length: runner.jobs }, work));
  if (first && !first.failure) throw first.error;
  return first?.failure;
}

/** What a lane tried before it proved unfaithful does not count. */
export async function hunt(
  tester: Tester,
  source: InputSource,
  counts: Counts,
  timeMs: number,
  onBatch: () => void,
): Promise<Counterexample | undefined> {
  const end = performance.now() + timeMs;
  for (;;) {
    const { laneVersion } = tester;
    // A run that is under way when the time is over may be the TLE that was sought, so it gets to finish.
    const timeoutMs = Math.max(0, end - performance.now()) + 3 * tester.setUp.rules.limits.timeMs + GRACE_MS;
    const limited = tester.until(abortAfter(timeoutMs, tester.services.signal));
    const isOver = (): boolean => limited.services.signal.aborted || performance.now() > end;
    const failure = await huntUntilLanesChange(limited, source, counts, isOver, onBatch);
    if (failure || tester.laneVersion === laneVersion) return failure;
    Object.assign(counts, new Counts());
  }
}
