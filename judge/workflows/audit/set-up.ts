// All that an audit must have before it can try anything: the cases with their answers, and the reference's builds.
import { untilAborted } from "../../core/deadline.ts";
import { UsageError } from "../../core/errors.ts";
import { warn, type Services } from "../../grade/services.ts";
import type { TestCase } from "../../grade/test-case.ts";
import { rulesFor, type Problem } from "../../problem/problem.ts";
import { buildSanitized } from "../../program/abilities/sanitizers.ts";
import type { Solution } from "../../program/solutions.ts";
import { openGuides } from "../../search/explore/guides.ts";
import { openInputSource, seededGenerators, type InputSource } from "../../search/input-source.ts";
import { CheckedLane } from "../../search/lanes/checked-lane.ts";
import { caseFeed } from "../../search/lanes/feeds.ts";
import { answerableScope } from "../../search/scope.ts";
import { Tester, type TestSetUp } from "../../search/tester.ts";
import { ToolLanes } from "../../search/tool-lanes.ts";
import { sampleValidity } from "../../search/validity.ts";
import type { OpenProblem } from "../../suite/open-problem.ts";
import { buildOracle, type Oracle } from "../../suite/reference.ts";
import { loadUnfinishedSuite } from "../../suite/suite.ts";
import type { ScopedCase } from "./additions.ts";
import { Faults } from "./faults.ts";
import { InputLog } from "./input-log.ts";
import { AUDIT_PREFIX, Scopes } from "./scopes.ts";
import { rightSolutionsOf, subjectOf } from "./subject.ts";
import { timedCases } from "./timed-cases.ts";

export interface AuditSetUp {
  readonly opened: OpenProblem;
  readonly seed: number;
  readonly scopes: Scopes;
  /** These are all of the problem's cases. */
  readonly suite: readonly TestCase[];
  /** These are the ones that check an answer, the smallest first. */
  readonly stored: readonly ScopedCase[];
  readonly reference: Solution;
  readonly oracle: Oracle;
  /** It is the reference, or a right solution in a language that can be mutated. */
  readonly mutated: Solution;
  readonly original: Oracle;
  /** Its subject is the solution that is mutated. */
  readonly testing: TestSetUp;
  readonly source: InputSource;
  readonly log: InputLog;
  readonly faults: Faults;
}

export function canMakeInputs(problem: Problem): boolean {
  return problem.input !== undefined || seededGenerators(problem).length > 0;
}

const NO_INPUTS: InputSource = { isGenerated: true, lanes: [], batch: async () => ({ texts: [] }) };

function refuseEmpty(problem: Problem, checked: readonly TestCase[], all: readonly TestCase[]): void {
  if (checked.length === 0 && all.length > 0)
    throw new UsageError(
      `No case of ${problem.id} has an answer, so there is nothing to audit.\nAdd a sample, or a group of small cases.`,
    );
  if (all.length === 0 && !canMakeInputs(problem))
    throw new UsageError(
      `${problem.id} has no cases, and no way to make any.\nDescribe them with input:, or add one with: judge add ${problem.id}`,
      { file: problem.file },
    );
}

/** The stage's services do the work. What outlives it, such as a lane, keeps those of the `session`. */
export async function setUpAudit(
  session: Services,
  services: Services,
  opened: OpenProblem,
  { seed, heedsClock }: { seed: number; heedsClock: boolean },
): Promise<AuditSetUp> {
  const { problem } = opened;
  const rightSolutions = rightSolutionsOf(services, opened, canMakeInputs(problem));
  const suite = await loadUnfinishedSuite(services, problem, opened.solutions.reference);
  // A case whose checker is skipped catches no wrong answer, and a brute force may never end on it.
  const checked = suite.filter(({ rules }) => !rules.limitsOnly);
  refuseEmpty(problem, checked, suite);
  const scopes = new Scopes(problem, answerableScope(services, problem), suite);
  const scoped = scopes.whole.problem;
  if (!canMakeInputs(problem))
    warn(
      services,
      `${problem.id} has no input and no generator, so no hole in its cases can be proved.\nWrite input with: judge infer ${problem.id}`,
    );
  const [reference, mutated] = await subjectOf(services, opened, rightSolutions, checked);
  const oracle = await buildOracle(services, problem, reference);
  const original = await buildOracle(services, problem, mutated);
  const cases = await timedCases(services, problem, original, checked);

  const lasting = <T>(open: Promise<T>): Promise<T> => untilAborted(open, services.signal);
  const rules = rulesFor(problem, `${AUDIT_PREFIX}extreme`);
  const laneOf = (built: Oracle): CheckedLane =>
    new CheckedLane(session, { ...built, feed: caseFeed(rules), hasDeepStack: true });
  const source = canMakeInputs(problem) ? await lasting(openInputSource(session, scoped, seed)) : NO_INPUTS;
  const testing = {
    problem: scoped,
    rules,
    oracle,
    trustsOracle: true,
    answers: laneOf(oracle),
    subject: laneOf(original),
    tools: await lasting(ToolLanes.open(session, rules)),
    heedsClock: false,
  };
  const [guides, sanitized, { valid, sampled, reason }] = await Promise.all([
    lasting(openGuides(session, testing, [[reference, oracle]], { timesFirstInput: heedsClock })),
    buildSanitized(services, reference, oracle.program),
    sampleValidity(new Tester(services, testing), source),
  ]);
  if (valid < sampled / 10)
    warn(
      services,
      `Only ${valid} of ${sampled} sampled inputs are valid, so this audit can prove few holes.\n${reason}\nNarrow input or the generators to what is allowed.`,
    );
  return {
    opened,
    seed,
    scopes,
    suite,
    stored: cases.map((each) => ({ ...each, scopes: scopes.judgedBy(each) })),
    reference,
    oracle,
    mutated,
    original,
    testing,
    source,
    log: new InputLog(scopes, guides),
    faults: new Faults(session, testing, oracle, sanitized),
  };
}
