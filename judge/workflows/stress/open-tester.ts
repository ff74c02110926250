// Builds the programs of a hunt, and opens their lanes.
import { buildSubject, type Services } from "../../grade/services.ts";
import type { Problem } from "../../problem/problem.ts";
import { hasAnswerFreeChecker, type Rules } from "../../problem/rules.ts";
import type { Solution } from "../../program/solutions.ts";
import { CheckedLane } from "../../search/lanes/checked-lane.ts";
import { caseFeed } from "../../search/lanes/feeds.ts";
import { answerableScope, withinScope } from "../../search/scope.ts";
import { SharedAnswers } from "../../search/shared-answers.ts";
import { Tester } from "../../search/tester.ts";
import { ToolLanes } from "../../search/tool-lanes.ts";
import { PassedOver } from "../../suite/passed-over.ts";
import { buildOracle } from "../../suite/reference.ts";
import { proveOnStoredAnswers } from "../../suite/suite.ts";
import type { StressOptions } from "./options.ts";
import { withinReach } from "./outgrown.ts";

/** What the solutions of one hunt have in common. */
export interface JointHunt {
  answers?: SharedAnswers;
}

/** A checker program may reject what two solutions agree on. That is not sought where one is the reference that it relies on. */
function isLastWord(rules: Rules, against: Solution | undefined): boolean {
  return rules.checker?.kind !== "program" || (Boolean(against?.reference) && !hasAnswerFreeChecker(rules));
}

export async function openTester(
  services: Services,
  problem: Problem,
  rules: Rules,
  [solution, against]: readonly [Solution, Solution | undefined],
  options: StressOptions,
  shared: JointHunt | undefined,
): Promise<Tester> {
  const scoped = withinScope(
    problem,
    against && (options.subtask ?? options.against) === undefined
      ? answerableScope(services, problem, options.with)
      : options,
  );
  const program = await buildSubject(services, solution);
  const oracle = against && (await buildOracle(services, problem, against));
  if (against?.reference) await proveOnStoredAnswers(services, problem, against);
  const feed = caseFeed(rules);
  const subject = new CheckedLane(services, { program, limits: rules.limits, feed });
  const answers = oracle
    ? (shared?.answers?.lane ?? new CheckedLane(services, { ...oracle, feed }))
    : subject;
  if (oracle && shared) shared.answers ??= new SharedAnswers(answers);
  const tools = await ToolLanes.open(services, rules);
  return new Tester(services, {
    problem: scoped,
    rules,
    oracle,
    trustsOracle: oracle !== undefined && oracle.program !== program && isLastWord(rules, against),
    answers,
    shared: shared?.answers,
    subject,
    tools,
    heedsClock: options.allowance.timeMs !== undefined,
    // A solution that is held against itself can show nothing but its own failures.
    passedOver: oracle?.program === program ? undefined : new PassedOver(),
    isOutgrown: (failure) => withinReach(services, scoped, against, failure) !== undefined,
  });
}
