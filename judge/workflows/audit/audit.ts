import { showCall } from "../../core/call.ts";
import { sumOf } from "../../core/collections.ts";
import { UsageError, type JudgeError } from "../../core/errors.ts";
import type { Verdict } from "../../core/verdict.ts";
import { withProgress } from "../../grade/in-order.ts";
import { warn, type Services } from "../../grade/services.ts";
import { allows } from "../../input/parse.ts";
import { rulesFor, type Problem } from "../../problem/problem.ts";
import { namesOfThoseWith, type Language } from "../../program/language.ts";
import type { Solution } from "../../program/solutions.ts";
import { openInputSource, seededGenerators, type InputSource } from "../../search/input-source.ts";
import { CheckedLane } from "../../search/lanes/checked-lane.ts";
import { caseFeed } from "../../search/lanes/feeds.ts";
import { answerableScope, withinScope } from "../../search/scope.ts";
import { Tester } from "../../search/tester.ts";
import { ToolLanes } from "../../search/tool-lanes.ts";
import { sampleValidity } from "../../search/validity.ts";
import { openProblem } from "../../suite/open-problem.ts";
import { buildOracle, type Oracle } from "../../suite/reference.ts";
import { loadSuite } from "../../suite/suite.ts";
import { buildMutants } from "./build-mutants.ts";
import type { ReferenceFault } from "./faults.ts";
import { addCases } from "./fix.ts";
import { gatherInputs } from "./gather-inputs.ts";
import { adviseOnLimits, type LimitAdvice } from "./limit-advice.ts";
import { checkerToProbe, probeCheckers, type ProbedChecker } from "./probe-checker.ts";
import { probeValidators, type ProbedValidators } from "./probe-validator.ts";
import { rightSolutionsOf, subjectOf } from "./subject.ts";
import { timedCases } from "./timed-cases.ts";
import { AUDIT_FOLDER, tryMutant, type AuditContext, type SurvivingMutant } from "./try-mutant.ts";

export interface Survivor {
  readonly file: string;
  readonly line: number;
  readonly change: string;
  /** An input on which the mutant is wrong. Without one, it may be equivalent to the original. */
  readonly witness: string | null;
  /** In a function problem, this is the witness as a call. */
  readonly call?: string;
  readonly verdict: Verdict | null;
  readonly message: string | null;
}

export interface AuditResult {
  readonly problem: string;
  readonly solution: string;
  readonly seed: number;
  readonly cases: number;
  readonly mutants: number;
  /** Why there are no mutants; null if there are some. */
  readonly whyNoMutants: string | null;
  /** Mutants past the limit, which were not tried. */
  readonly untried: number;
  readonly killed: number;
  readonly survivors: readonly Survivor[];
  /** How many inputs were tried on each survivor that has no witness. */
  readonly searched: number;
  /** How many valid inputs the reference was run on. */
  readonly tried: number;
  /** They are all that there are, and `fix` keeps them all. */
  readonly isWholeDomain: boolean;
  /** The files that `fix` added. */
  readonly added: readonly string[];
  /** So many holes are left after that. */
  readonly openHoles: number;
  readonly faults: readonly ReferenceFault[];
  /** Where the reference fails on a valid input. The audit goes on without such inputs. */
  readonly error?: ReturnType<JudgeError["toJSON"]>;
  readonly limits: LimitAdvice;
  readonly checkers: readonly ProbedChecker[];
  readonly validators: readonly ProbedValidators[];
}

function whyNoMutants(
  { name }: Solution,
  { program: { language } }: Oracle,
  languages: readonly Language[],
): string {
  return language.mutator
    ? `No mutant of ${name} could be made.`
    : `${name} is in ${language.name}. For mutants, add a right solution in ${namesOfThoseWith("mutator", languages, "or")}.`;
}

function survivorOf(
  { workspace }: Services,
  { signature }: Problem,
  { path, line, change, witness }: SurvivingMutant,
): Survivor {
  return {
    file: workspace.show(path),
    line,
    change,
    witness: witness?.text ?? null,
    call: signature && witness && showCall(signature, witness.text),
    verdict: witness?.graded.verdict ?? null,
    message: witness?.graded.message ?? null,
  };
}

/** A problem that cannot make inputs is still worth an audit if it has a checker to probe. */
async function sourceFor(services: Services, problem: Problem, seed: number): Promise<InputSource> {
  const hasChecker = [problem, ...problem.overrides].some(({ checking }) => checkerToProbe(checking));
  if (problem.input || seededGenerators(problem).length > 0 || !hasChecker)
    return openInputSource(services, problem, seed);
  warn(services, `${problem.id} has no input and no generator, so no hole in its cases can be proved.`);
  return { isGenerated: true, lanes: [], batch: async () => ({ texts: [] }) };
}

export async function audit(
  services: Services,
  id: string,
  options: { fix?: boolean; seed?: number; inputs?: number },
): Promise<AuditResult> {
  const opened = await openProblem(services, id);
  const { problem } = opened;
  const { seed = 1 } = options;
  const scoped = withinScope(problem, answerableScope(services, problem));
  const source = await sourceFor(services, scoped, seed);
  const rightSolutions = rightSolutionsOf(services, opened);
  const all = await loadSuite(services, problem, opened.solutions.reference);
  // A case whose checker is skipped catches no wrong answer, and a brute force may never end on it.
  const suite = all.filter(({ rules }) => !rules.limitsOnly);
  if (suite.length === 0)
    throw new UsageError(
      `No case of ${problem.id} has an answer, so there is nothing to audit.\nAdd a sample, or a group of small cases.`,
    );
  const [reference, mutated] = await subjectOf(services, opened, rightSolutions, suite);
  const inScope = suite.filter(
    ({ input }) => scoped === problem || !scoped.input || allows(scoped.input, services.store.read(input)),
  );
  const oracle = await buildOracle(services, problem, reference);
  const original = await buildOracle(services, problem, mutated);
  const cases = await timedCases(services, problem, original, suite);
  const withinReach = cases.filter(({ rules }) => !rules.unanswered || mutated === reference);
  const checkers = await probeCheckers(services, problem, oracle, withinReach);
  const validators = await probeValidators(services, problem, suite, seed);

  const rules = rulesFor(problem, `cases/${AUDIT_FOLDER}/extreme`);
  const laneOf = (built: Oracle): CheckedLane =>
    new CheckedLane(services, { ...built, feed: caseFeed(rules), hasDeepStack: true });
  const tools = await ToolLanes.open(services, rules);
  const setUp = {
    problem: scoped,
    rules,
    oracle,
    trustsOracle: true,
    answers: laneOf(oracle),
    subject: laneOf(original),
    tools,
    heedsClock: false,
  };
  const tester = new Tester(services, setUp);
  const { valid, sampled, reason } = await sampleValidity(tester, source);
  if (valid < sampled / 10)
    warn(
      services,
      `Only ${valid} of ${sampled} sampled inputs are valid, so this audit can prove few holes.\n${reason}\nNarrow input or the generators to what is allowed.`,
    );
  const [{ mutants, untried }, { tried, wanted, isWholeDomain, pool, faults, shrinking }] = await Promise.all(
    [
      buildMutants(services, mutated, original.program, cases),
      gatherInputs(tester, source, [reference, oracle], inScope, seed, options.inputs),
    ],
  );
  const context: AuditContext = { setUp, source, seed, cases, pool, faults, shrinking };
  const results = await withProgress(services, "Trying mutants", mutants, (mutant, inner) =>
    tryMutant(inner, context, mutant),
  );
  const survivors = results.filter((result) => typeof result === "object");
  const holes = survivors.filter(({ witness }) => witness);
  const { added, open } = options.fix
    ? await addCases(services, context, holes, wanted, isWholeDomain)
    : { added: [], open: holes };
  return {
    problem: problem.id,
    solution: mutated.name,
    seed,
    cases: cases.length,
    mutants: mutants.length,
    whyNoMutants: mutants.length === 0 ? whyNoMutants(mutated, original, services.languages) : null,
    untried,
    killed: mutants.length - survivors.length,
    survivors: survivors.map((each) => survivorOf(services, problem, each)),
    searched: sumOf(pool, ({ texts }) => texts.length),
    tried,
    isWholeDomain,
    added: added.map(({ place }) => place.file ?? ""),
    openHoles: open.length,
    faults: await faults.smallest(shrinking),
    error: faults.failure?.toJSON(),
    limits: await adviseOnLimits(services, opened, [...all, ...added]),
    checkers,
    validators,
  };
}
