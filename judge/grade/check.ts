import type { Content, FileSet } from "../core/content.ts";
import type { Execution, Job } from "../core/execution.ts";
import { formatNumber } from "../core/units.ts";
import type { Ruling } from "../core/verdict.ts";
import { quote } from "../core/visible.ts";
import { needsAnswer, type Tool } from "../problem/rules.ts";
import { compareOutputs, type Difference, type OnTolerated } from "../verdict/compare.ts";
import { isOtherInteger } from "../verdict/tolerance.ts";
import { explainDifference } from "../verdict/wrong-answer.ts";
import { callOf } from "./protocols.ts";
import type { Services } from "./services.ts";
import { withAnswerFile, type Pass } from "./test-case.ts";
import { buildTool, toolJob, toolRuling } from "./tools.ts";

export interface Checked extends Ruling {
  readonly difference?: Difference;
  /** What the checker or the interactor left in its feedback folder. */
  readonly feedback?: FileSet;
}

export interface Graded extends Checked {
  /** The last pass's, with the highest time and memory of any pass. */
  readonly run: Execution;
  /** What a checker reads. There is none unless the run ended well. */
  readonly output?: Content;
  /** The last pass that was run, unless that was the first. */
  readonly pass?: { readonly number: number; readonly input: Content };
}

const ACCEPTED: Ruling = { verdict: "AC", message: "" };

const UNCHECKED: Ruling = { verdict: "SKIP", message: "not checked: there is no answer to compare with" };

const LOOSE_INTEGER =
  "Only the tolerance let a different integer pass. Give the checker integers: exact to refuse that, or integers: tolerant to allow it.";

export async function runChecker(
  services: Services,
  checker: Tool,
  pass: Pass,
  output: Content,
  cache?: Job["cache"],
): Promise<{ ruling: Ruling; run: Execution }> {
  const program = await buildTool(services, "checker", checker);
  const call = callOf(checker, withAnswerFile(pass), output);
  const job = { ...toolJob(program, call), cache: cache === "bypass" ? cache : undefined };
  const run = await services.runner.execute(job, services.signal);
  return { ruling: toolRuling(services, "checker", checker, program, job, run), run };
}

/** The word of the case's checker on an output. SKIP where that takes an answer, and there is none. */
export async function checkOutput(
  services: Services,
  pass: Pass,
  output: Content,
  cache?: Job["cache"],
): Promise<Checked> {
  const { answer, rules } = pass;
  const { checker } = rules;
  if (checker?.kind === "program" && (answer || !needsAnswer(rules))) {
    const { ruling, run } = await runChecker(services, checker, pass, output, cache);
    return { ...ruling, feedback: run.files };
  }
  if (checker?.kind !== "comparison" || !answer) return UNCHECKED;
  if (answer.hash === output.hash) return ACCEPTED;
  const printed = services.store.open(output);
  let accepted = ACCEPTED;
  const onTolerated: OnTolerated = (expected, actual, line) => {
    if (accepted !== ACCEPTED || checker.tolerance?.integers || !isOtherInteger(expected, actual)) return;
    const message = `line ${formatNumber(line)}: expected ${quote(expected)}, got ${quote(actual)}, which is within the tolerance`;
    accepted = { verdict: "AC", message, notes: [LOOSE_INTEGER] };
  };
  const difference = compareOutputs(services.store.open(answer), printed, checker, onTolerated);
  return difference
    ? { verdict: "WA", message: explainDifference(difference, printed, checker), difference }
    : accepted;
}
