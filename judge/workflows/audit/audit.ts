// The stages of an audit, in the order that keeps most if it is stopped: the inputs, then the cases, then the holes.
import { memoised } from "../../core/collections.ts";
import { untilAborted } from "../../core/deadline.ts";
import { UsageError } from "../../core/errors.ts";
import { formatDuration } from "../../core/units.ts";
import { mustPass } from "../../core/verdict.ts";
import type { Services } from "../../grade/services.ts";
import type { TestCase } from "../../grade/test-case.ts";
import type { Problem } from "../../problem/problem.ts";
import { Budget } from "../../search/budget.ts";
import { Tester } from "../../search/tester.ts";
import type { WrongBound } from "../../statement/index.ts";
import { openProblem } from "../../suite/open-problem.ts";
import type { Confirmable } from "../../suite/save-cases.ts";
import { Additions, isAddition, type ScopedCase } from "./additions.ts";
import { tryRightSolutions, type BrokenLimit, type RightSolutionsResult } from "./disputes.ts";
import { closeHoles, fill, FIRST_WITNESSES, keepForReading, save } from "./fix.ts";
import { gatherInputs, type AuditInputs } from "./gather-inputs.ts";
import { huntSolutions, type HuntedSolution } from "./hunt-solutions.ts";
import { adviseOnLimits } from "./limit-advice.ts";
import { buildMutants, type BuiltMutants } from "./mutants/build-mutants.ts";
import { poolOf, type Pooled } from "./mutants/pool.ts";
import { reachOf } from "./mutants/reach.ts";
import { MutantTrials } from "./mutants/try-mutants.ts";
import { probeCheckers } from "./probe-checker.ts";
import { probeValidators } from "./probe-validator.ts";
import { resultOf, type AuditResult, type Findings } from "./result.ts";
import { Schedule, WORK_MS, type ScheduleOptions } from "./schedule.ts";
import { setUpAudit, type AuditSetUp } from "./set-up.ts";
import { CORES } from "./solutions/testers.ts";

export interface AuditOptions extends ScheduleOptions {
  readonly fix?: boolean;
  /** It confirms the new cases beforehand, in a problem with `unread`. */
  readonly yes?: boolean;
  readonly seed?: number;
  /** It reads the statements, whose files and placeholders only `exchange/` knows. */
  readonly wrongBounds: (problem: Problem) => readonly WrongBound[];
}

/** The first filling leaves files for the witnesses, and for each solution that is expected to fail. */
const SPARE = { witnesses: FIRST_WITNESSES + 4, eachSolution: 2, most: 30 };
const FEW_WRONG = 3;
const PROBED_CASES = 12;
const NO_DISPUTES: RightSolutionsResult = {
  tried: 0,
  disputes: [],
  brokenLimits: [],
  alreadyFailing: [],
  untried: [],
};

class Audit {
  readonly #services: Services;
  readonly #schedule: Schedule;
  readonly #setUp: AuditSetUp;
  readonly #options: AuditOptions;
  readonly #additions: Additions;
  #building: Promise<BuiltMutants> | undefined;

  constructor(services: Services, schedule: Schedule, setUp: AuditSetUp, options: AuditOptions) {
    this.#services = services;
    this.#schedule = schedule;
    this.#setUp = setUp;
    this.#options = options;
    this.#additions = new Additions(services, setUp.scopes, setUp.stored, setUp.faults);
  }

  /** It goes by all that has been tried so far. */
  get #isReached(): ReturnType<typeof reachOf> {
    const { log, mutated, reference } = this.#setUp;
    return reachOf(mutated === reference ? log.guides.observers[0].instrumented : undefined, log.features);
  }

  get #wrongSolutions(): number {
    return this.#setUp.opened.solutions.all.filter((each) => !mustPass(each) || each.expectedScore).length;
  }

  #build(): Promise<BuiltMutants> {
    const { mutated, original, stored } = this.#setUp;
    this.#building ??= buildMutants(
      this.#schedule.background,
      mutated,
      original.program,
      stored,
      this.#isReached,
    );
    this.#building.catch(() => {});
    return this.#building;
  }

  get #chosen(): readonly ScopedCase[] {
    return this.#options.fix ? this.#additions.cases : [];
  }

  async #choose({ wanted, isWholeDomain }: AuditInputs, budget: Budget, toHunt: number): Promise<void> {
    const spare = Math.min(SPARE.most, SPARE.witnesses + SPARE.eachSolution * toHunt);
    if (isWholeDomain) this.#additions.takeAll();
    await this.#schedule.run("choosing", (services) =>
      fill(services, this.#additions, wanted, spare, budget),
    );
  }

  async #pool({ telling }: AuditInputs): Promise<Pooled[]> {
    const { testing, source, scopes, faults, log } = this.#setUp;
    const pool = await this.#schedule.run("sifting", async (services) => {
      services.emit({ kind: "progress", activity: "Checking the reference" });
      const { texts } = await source.batch(2, "process", services.signal);
      const isSlow = log.guides.observers[0].isPricedByClock;
      await faults.noting(new Tester(services, testing).calibrate(texts.slice(0, isSlow ? 1 : undefined)));
      return poolOf(services, testing, scopes, faults, log.facts, telling);
    });
    return pool ?? [];
  }

  /** A problem with no case yet is probed on the most telling inputs. */
  async #probe({ telling }: AuditInputs): Promise<Pick<Findings, "checkers" | "validators">> {
    const { opened, oracle, stored, mutated, reference, seed, scopes, faults } = this.#setUp;
    const { problem } = opened;
    const probes: Pick<Findings, "checkers" | "validators"> = { checkers: [], validators: [] };
    await this.#schedule.run("probes", async (services) => {
      const cases: TestCase[] = stored.filter(({ rules }) => !rules.unanswered || mutated === reference);
      const drawn = new Additions(services, scopes, [], faults);
      for (const input of stored.length === 0 ? telling.slice(0, PROBED_CASES) : [])
        cases.push(...[await drawn.prepare(services, input)].filter(isAddition));
      Object.assign(probes, { checkers: await probeCheckers(services, problem, oracle, cases) });
      const validated = stored.length === 0 ? cases : stored;
      Object.assign(probes, { validators: await probeValidators(services, problem, validated, seed) });
    });
    return probes;
  }

  async #hunt({ telling }: AuditInputs): Promise<HuntedSolution[]> {
    const { opened, oracle, scopes, suite, seed, faults, log } = this.#setUp;
    const { whole, scale } = this.#schedule;
    const timeMs = whole.hasDeadline ? whole.msLeft : undefined;
    const budget = new Budget({ workMs: WORK_MS.solutions * scale, timeMs });
    const hunted = await this.#schedule.run("solutions", (services) =>
      huntSolutions(services, {
        opened,
        oracle,
        cases: [...suite, ...this.#chosen],
        explored: [...telling, ...log.facts].filter(({ ending }) => ending !== "hang" && ending !== "crash"),
        scopes,
        seed,
        budget,
        // What is found is kept even as the stage ends.
        onFound: async (found) => (await this.#additions.addNeeded(this.#services, found)) !== undefined,
        onNeeded: (needed) => this.#additions.need(needed),
        onOracleFailure: (failure, attack) => faults.noting(Promise.reject(failure), attack),
      }),
    );
    whole.spend(0, CORES * budget.workMsSpent);
    return hunted ?? [];
  }

  async #tryMutants(
    { large, shrinking }: AuditInputs,
    pool: readonly Pooled[],
  ): Promise<Pick<Findings, "built" | "trials">> {
    const { testing: setUp, stored } = this.#setUp;
    const price = memoised((bytes: number) => large.priceOf(bytes));
    const trials = new MutantTrials({
      ...this.#setUp,
      setUp,
      priceOf: ({ input }) => price(input.size),
      textOf: memoised(({ input }) => this.#services.store.text(input)),
    });
    let built: BuiltMutants | undefined;
    await this.#schedule.run("mutants", async (services) => {
      services.emit({ kind: "progress", activity: "Building mutants" });
      built = await untilAborted(this.#build(), services.signal);
      await trials.run(services, built.mutants.filter(this.#isReached), {
        stored,
        pool,
        large: large.answered,
        additions: this.#options.fix ? this.#additions : undefined,
        shrinking,
        budget: this.#schedule.rest(WORK_MS.fewestForMutants),
      });
    });
    return { built, trials: trials.decided };
  }

  async #tryRightSolutions(stage: "firstDisputes" | "disputes"): Promise<RightSolutionsResult> {
    const { opened, oracle, scopes, suite: stored } = this.#setUp;
    const [added, budget] = [this.#chosen, new Budget({ workMs: WORK_MS.disputes * this.#schedule.scale })];
    if (added.length === 0) return NO_DISPUTES;
    const result = await this.#schedule.run(stage, (services) =>
      tryRightSolutions(services, { opened, oracle, scopes, stored, added, budget }),
    );
    return result ?? NO_DISPUTES;
  }

  /** The runs on the first cases are cached by now. If the audit is stopped before it is past those, they still count. */
  async #tryRightSolutionsAgain(first: RightSolutionsResult): Promise<RightSolutionsResult> {
    if (first.disputes.length > 0) return first;
    const again = await this.#tryRightSolutions("disputes");
    const isKept = ({ solution, case: name }: BrokenLimit): boolean =>
      this.#chosen.some((each) => each.name === name) &&
      !again.brokenLimits.some((each) => each.solution === solution);
    return { ...again, brokenLimits: [...first.brokenLimits.filter(isKept), ...again.brokenLimits] };
  }

  async run(): Promise<Confirmable<AuditResult>> {
    const [schedule, setUp, additions] = [this.#schedule, this.#setUp, this.#additions];
    const { fix = false, yes, inputs: count } = this.#options;
    const wrongBounds = this.#options.wrongBounds(setUp.opened.problem);
    // The compiler has a core to itself while the inputs are drawn. But many real mistakes come before the made ones.
    const onSurveyed = (): void => void (this.#wrongSolutions <= FEW_WRONG && this.#build());
    const inputs = await gatherInputs(schedule, setUp, additions, count, onSurveyed);
    const choosing = schedule.budget(inputs.isWholeDomain ? Infinity : WORK_MS.choosing);
    if (fix) await this.#choose(inputs, choosing, this.#wrongSolutions);
    const pool = await this.#pool(inputs);
    const probes = await this.#probe(inputs);
    // The hunt may take most of the time, and is in vain while the reference is in doubt.
    const first = await this.#tryRightSolutions("firstDisputes");
    const hunted = first.disputes.length > 0 ? [] : await this.#hunt(inputs);
    if (fix) await this.#choose(inputs, choosing, 0);
    const mutants = await this.#tryMutants(inputs, pool);
    if (fix)
      await schedule.run("closing", async (services) => {
        await closeHoles(services, additions, mutants.trials);
        await fill(services, additions, inputs.wanted, 0, choosing);
      });

    const rightSolutions = await this.#tryRightSolutionsAgain(first);
    const isWanted = fix && rightSolutions.disputes.length === 0;
    const isHeld = isWanted && setUp.opened.problem.unread.length > 0 && !yes && additions.cases.length > 0;
    const isSaved = isWanted && !isHeld;
    const saved = save(this.#services, setUp.scopes, isSaved ? additions.cases : []);
    await schedule.run("shrinking", (services) => setUp.faults.shrink(services, inputs.shrinking));
    const limits = await schedule.run("advice", (services) =>
      adviseOnLimits(services, setUp.opened, [...setUp.suite, ...saved.added]),
    );
    const findings: Findings = {
      ...probes,
      ...mutants,
      ...saved,
      inputs,
      searched: pool.length,
      isReached: this.#isReached,
      isSaved,
      hunted,
      wrongBounds,
      rightSolutions,
      limits,
      unconfirmed: isHeld ? keepForReading(this.#services, setUp.scopes, additions.cases) : [],
    };
    const result = resultOf(this.#services, setUp, schedule, findings);
    const confirm = (): AuditResult =>
      resultOf(this.#services, setUp, schedule, {
        ...findings,
        ...save(this.#services, setUp.scopes, additions.cases),
        isSaved: true,
        unconfirmed: [],
      });
    return isHeld ? { result, confirm } : { result };
  }
}

export async function audit(
  services: Services,
  id: string,
  options: AuditOptions,
): Promise<Confirmable<AuditResult>> {
  const schedule = new Schedule(services, options);
  const settings = { seed: options.seed ?? 1, heedsClock: options.inputs === undefined };
  const setUp = await schedule.run("start", async (inner) =>
    setUpAudit(services, inner, await openProblem(inner, id), settings),
  );
  if (!setUp) options.stop?.throwIfAborted();
  if (!setUp)
    throw new UsageError(
      `The audit's ${formatDuration(schedule.timeMs)} went on building the reference and running it on the cases.\nThat work is kept, so run it again, or give it more --time.`,
    );
  return new Audit(services, schedule, setUp, options).run();
}
