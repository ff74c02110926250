import { sumOf } from "../core/collections.ts";
import type { Rules } from "../problem/rules.ts";
import type { Budget } from "./budget.ts";
import { trialMsOf } from "./costs.ts";
import type { Counts, Sized } from "./counts.ts";
import type { InputSource } from "./input-source.ts";
import type { Counterexample, TrialListener, Tester } from "./tester.ts";

/** In these first batches, and then now and again, one input also goes through real processes. */
const FIRST_SPOT_CHECKS = 4;
const SPOT_CHECK_EVERY = { call: 251, fork: 61, process: 251 };
const EMPTY_BATCH_MS = 5;
const GRACE_MS = 1000;

interface HuntListener {
  readonly onBatch: () => void;
  /** The hunt goes on after such an error, without the rest of its batch. */
  readonly isExcused?: (error: unknown) => boolean;
  /** It takes the place of `graceFor`. */
  readonly graceMs?: number;
}

/** A run that is under way when the time is over may be the TLE that was sought, so it gets this long to finish. */
export function graceFor({ limits }: Rules): number {
  return 3 * limits.timeMs + GRACE_MS;
}

/**
 * Tries batches until one holds a failure or the budget is spent. The failure is that of the
 * earliest batch, so a seed gives the same one whatever the timing.
 */
async function huntUntilLanesChange(
  tester: Tester,
  source: InputSource,
  counts: Counts,
  budget: Budget,
  { onBatch, isExcused }: HuntListener,
): Promise<Counterexample | undefined> {
  const { runner } = tester.services;
  const { cost, laneVersion } = tester;
  const { rules, tools, answers, subject } = tester.setUp;
  const claims = new Map<number, AbortController>();
  const isOver = (): boolean => tester.services.signal.aborted || budget.msLeft === 0;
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
    while (!first && isWanted() && (counts.batches === 0 || !(isOver() || budget.isSpent))) {
      const index = counts.batches++;
      claims.set(index, claim);
      const tried: Sized[] = [];
      try {
        const { signal } = mine.services;
        const batch = await source.batch(index, cost, signal);
        // A source that gives nothing must not keep a count from ending.
        if (batch.texts.length === 0) budget.spend(1, EMPTY_BATCH_MS);
        const inputs = counts.measure(budget.take(batch.texts));
        const texts = inputs.map(({ text }) => text);
        budget.spend(
          0,
          sumOf(batch.texts, (text) => trialMsOf([answers, subject, ...tools.all], text)),
        );
        // What the report calls the largest must be valid. If it is not, every input is validated from here on.
        if (!tools.hasMetInvalid && mine.canSift)
          await tools.invalidAmong(rules, counts.recordsAmong(inputs), signal);
        const listener: TrialListener = {
          goesOn: () => tried.length === 0 || (isWanted() && !isOver()),
          onTried: (at) => tried.push(inputs[at]),
          onInvalid: () => counts.invalid++,
        };
        const found = await mine.firstFailure(texts, undefined, listener);
        const isChecked = index < FIRST_SPOT_CHECKS || index % SPOT_CHECK_EVERY[cost] === 0;
        const spot = isChecked ? tried.slice(-1).map(({ text }) => text) : [];
        const failure = found?.[1] ?? (await mine.calibrate(spot));
        if (failure) settle({ index, failure });
      } catch (error) {
        if (!mine.services.signal.aborted && !isExcused?.(error)) settle({ index, error });
      }
      for (const input of tried) counts.add(input);
      onBatch();
      claims.delete(index);
    }
  };
  // Batches that overlap would race for the last inputs of a count, and leave the figures to chance.
  await Promise.all(Array.from({ length: budget.hasDeadline ? runner.jobs : 1 }, work));
  if (first && !first.failure) throw first.error;
  return first?.failure;
}

/** It goes on from where `counts` left off. What a lane tried before it proved unfaithful does not count. */
export async function hunt(
  tester: Tester,
  source: InputSource,
  counts: Counts,
  budget: Budget,
  listener: HuntListener,
): Promise<Counterexample | undefined> {
  for (;;) {
    const { laneVersion } = tester;
    const { graceMs = graceFor(tester.setUp.rules) } = listener;
    const limited = tester.until(budget.signal(tester.services.signal, graceMs));
    const failure = await huntUntilLanesChange(limited, source, counts, budget, listener);
    if (failure || tester.laneVersion === laneVersion) return failure;
    counts.clear();
    budget.restart();
  }
}
