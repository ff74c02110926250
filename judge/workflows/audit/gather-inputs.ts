// All that an audit learns from running the reference on thousands of inputs.
import type { TestCase } from "../../grade/test-case.ts";
import { buildSanitized } from "../../program/abilities/sanitizers.ts";
import type { Solution } from "../../program/solutions.ts";
import type { Allowance } from "../../search/budget.ts";
import { openGuides } from "../../search/explore/guides.ts";
import type { InputSource } from "../../search/input-source.ts";
import type { Tester } from "../../search/tester.ts";
import type { Oracle } from "../../suite/reference.ts";
import { explore } from "./explore.ts";
import { Faults } from "./faults.ts";
import type { InputFacts } from "./input-log.ts";
import { poolOf, type Round } from "./pool.ts";
import { mostTelling, type NamedInput } from "./signals.ts";
import { AUDIT_FOLDER } from "./try-mutant.ts";

export interface AuditInputs {
  readonly tried: number;
  /** The most telling comes first. */
  readonly wanted: readonly NamedInput[];
  /** They are every valid input, and few enough to keep them all. */
  readonly isWholeDomain: boolean;
  readonly pool: readonly Round[];
  readonly faults: Faults;
  /** How far each failing input is shrunk. */
  readonly shrinking: Allowance;
}

/** The deadline is only for a reference whose cost the counters miss. */
const EXPLORING: Allowance = { inputs: 12_000, workMs: 9000, timeMs: 90_000 };
const SHRINKING = { workMs: 6000, fewestInputs: 64 };
const MOST_SEEDS = 50;
const MOST_SEED_BYTES = 2000;

/** Shrinking counts no steps, so it learns from exploring that a reference is slow on any input. */
function shrinkingAllowance(facts: readonly InputFacts[]): Allowance {
  const { workMs, fewestInputs } = SHRINKING;
  const leastMs = facts.reduce((least, each) => Math.min(least, each.workMs), workMs);
  return { workMs, inputs: Math.max(fewestInputs, workMs / (2 * leastMs)) };
}

/** It does not depend on the cases that an audit added, so a second audit finds nothing that the first did not. */
export async function gatherInputs(
  tester: Tester,
  source: InputSource,
  [reference, oracle]: readonly [Solution, Oracle],
  suite: readonly TestCase[],
  seed: number,
  inputs: number | undefined,
): Promise<AuditInputs> {
  const { services, setUp } = tester;
  const [guides, sanitized] = await Promise.all([
    openGuides(services, setUp, [[reference, oracle]], { timesFirstInput: inputs === undefined }),
    buildSanitized(services, reference, oracle.program),
  ]);
  const faults = new Faults(services, setUp, oracle, sanitized);
  await faults.noting(tester.calibrate((await source.batch(2, "process", services.signal)).texts));
  const own = suite.filter(
    ({ name, input }) => !name.startsWith(`cases/${AUDIT_FOLDER}/`) && input.size <= MOST_SEED_BYTES,
  );
  const seeds = own.slice(0, MOST_SEEDS).map(({ input }) => services.store.text(input));
  const [observer] = guides.observers;
  const allowance = inputs === undefined ? EXPLORING : { inputs };
  const explored = await explore(services, setUp.problem, source, guides, seeds, seed, allowance).finally(
    () => observer.close(),
  );
  const { facts, isWholeDomain } = explored;
  if (observer.isPricedByClock && !isWholeDomain)
    services.emit({
      kind: "notice",
      message: `${reference.name} takes long on any input, so fewer were tried. Another audit may choose others, unless both are given --inputs.`,
    });
  services.emit({ kind: "progress", activity: "Weighing inputs" });
  const telling = mostTelling(explored, new Set(seeds), observer.instrumented);
  return {
    tried: facts.length,
    wanted: telling,
    isWholeDomain,
    pool: await poolOf(tester, faults, facts, telling),
    faults,
    shrinking: shrinkingAllowance(facts),
  };
}
