// Builds the programs of a hunt, and opens their lanes.
import { buildSubject, type Services } from "../../grade/services.ts";
import type { Problem } from "../../problem/problem.ts";
import {
  checksWithoutAnswer,
  hasAnswerFreeChecker,
  withoutNeedOfAnswer,
  type Rules,
} from "../../problem/rules.ts";
import type { Solution } from "../../program/solutions.ts";
import { CheckedLane } from "../../search/lanes/checked-lane.ts";
import { caseFeed } from "../../search/lanes/feeds.ts";
import { SharedAnswers } from "../../search/shared-answers.ts";
import { Tester } from "../../search/tester.ts";
import { ToolLanes } from "../../search/tool-lanes.ts";
import type { OpenProblem } from "../../suite/open-problem.ts";
import { PassedOver } from "../../suite/passed-over.ts";
import { buildOracle } from "../../suite/reference.ts";
import { oracleOf, type StressOptions } from "./options.ts";
import { withinReach } from "./outgrown.ts";

/** What the solutions of one hunt have in common. */
export interface JointHunt {
  answers?: SharedAnswers;
}

/** A checker program may reject what two solutions agree on. That is not sought where one is the reference that it relies on. */
export function isLastWord(rules: Rules, against: Solution | undefined): boolean {
  return rules.checker?.kind !== "program" || (Boolean(against?.reference) && !hasAnswerFreeChecker(rules));
}

/** Gives the solution whose answers this one is held against, if any, and the rules that can be kept with that. */
export function standardFor(
  services: Services,
  opened: OpenProblem,
  solution: Solution,
  rules: Rules,
  options: StressOptions,
): { against: Solution | undefined; rules: Rules } {
  // A reference would only slow the hunt, and a brute force would keep it from the bounds.
  const isByChecker = options.against === undefined && hasAnswerFreeChecker(rules);
  const oracle = isByChecker ? undefined : oracleOf(services, opened, options);
  // Only a checker program can find fault with an output that is its own answer.
  const mayRejectItself = rules.checker?.kind === "program" && !checksWithoutAnswer(rules);
  if (oracle && oracle.path !== solution.path) return { against: oracle, rules };
  if (oracle && mayRejectItself) return { against: solution, rules };
  return { against: undefined, rules: withoutNeedOfAnswer(rules) };
}

export async function openTester(
  services: Services,
  problem: Problem,
  rules: Rules,
  [solution, against]: readonly [Solution, Solution | undefined],
  options: StressOptions,
  shared?: JointHunt,
): Promise<Tester> {
  const program = await buildSubject(services, solution);
  const oracle = against && (await buildOracle(services, problem, against));
  const feed = caseFeed(rules);
  const subject = new CheckedLane(services, { program, limits: rules.limits, feed });
  const answers = oracle
    ? (shared?.answers?.lane ?? new CheckedLane(services, { ...oracle, feed }))
    : subject;
  if (oracle && shared) shared.answers ??= new SharedAnswers(answers);
  const tools = await ToolLanes.open(services, rules);
  return new Tester(services, {
    problem,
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
    isOutgrown: (failure) => withinReach(services, problem, against, failure) !== undefined,
  });
}
