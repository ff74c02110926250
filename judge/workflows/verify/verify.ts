// This checks that an imported problem kept its meaning: every submission should get what the package expects of it.
import { JudgeError } from "../../core/errors.ts";
import { formatScore, type SolutionResult } from "../../core/results.ts";
import { hasFailed, type EarnedVerdict, type Verdict } from "../../core/verdict.ts";
import type { Services } from "../../grade/services.ts";
import { openProblem, openWithoutTimeLimit } from "../../suite/open-problem.ts";
import { loadSuite } from "../../suite/suite.ts";
import { judgeSolutions } from "../judge-solutions.ts";
import { likelyCause } from "./causes.ts";

export interface Disagreement {
  readonly name: string;
  readonly expected: readonly EarnedVerdict[];
  readonly verdict: Verdict;
  readonly score?: number;
  /** This says what happened. */
  readonly message: string;
  /** This says why that probably was, and what to do. */
  readonly cause: string;
}

export interface Verification {
  readonly ok: boolean;
  readonly judged: number;
  readonly agreed: number;
  readonly disagreements: readonly Disagreement[];
  /** This machine lacks the languages of these submissions. */
  readonly notJudged: readonly { readonly name: string; readonly why: string }[];
  /** This error kept all of them from being judged. */
  readonly error?: JudgeError;
}

function whatHappened(result: SolutionResult): string {
  const { verdict, message, expected, expectedScore, score, unmet, cases } = result;
  const failure = cases.find(hasFailed);
  if (unmet) return unmet.message;
  if (expectedScore && expected.some((each) => each === verdict))
    return `Its score is ${score}, where ${formatScore(expectedScore)} is expected.`;
  if (verdict === "AC") return `It passes every case, where ${expected.join(" or ")} is expected.`;
  const reason =
    message.split("\n").find((line) => verdict !== "CE" || /error/i.test(line)) ?? message.split("\n")[0];
  return `It gets ${verdict}${failure ? ` on ${failure.name}` : ""}, where ${expected.join(" or ")} is expected: ${reason}`;
}

async function judgeAll(services: Services, id: string): Promise<Verification> {
  const hasDerivedLimit = openWithoutTimeLimit(services, id).problem.timeRule !== undefined;
  const { problem, solutions } = await openProblem(services, id);
  const cases = await loadSuite(services, problem, solutions.reference);
  const results = await judgeSolutions(services, problem, solutions.all, cases);
  const lacksLanguage = (result: SolutionResult): boolean =>
    result.verdict === "JE" && result.cases.every(({ verdict }) => verdict === "SKIP");
  const judged = results.filter((result) => !lacksLanguage(result));
  const disagreements: Disagreement[] = [];
  for (const result of judged.filter(({ ok }) => !ok)) {
    const { name, expected, verdict, score } = result;
    const solution = solutions.all[results.indexOf(result)];
    const cause = await likelyCause({ services, problem, hasDerivedLimit, cases, results }, solution, result);
    disagreements.push({ name, expected, verdict, score, message: whatHappened(result), cause });
  }
  return {
    ok: disagreements.length === 0,
    judged: judged.length,
    agreed: judged.length - disagreements.length,
    disagreements,
    notJudged: results
      .filter(lacksLanguage)
      .map(({ name, message }) => ({ name, why: message.split("\n")[0] })),
  };
}

/** A problem that cannot be judged stays imported, so its error is part of the result. */
export async function verify(services: Services, id: string): Promise<Verification> {
  try {
    return await judgeAll(services, id);
  } catch (error) {
    if (!(error instanceof JudgeError) || services.signal.aborted) throw error;
    return { ok: false, judged: 0, agreed: 0, disagreements: [], notJudged: [], error };
  }
}
