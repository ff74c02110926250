import type { Content, FileSet } from "../core/content.ts";
import type { Execution, Job } from "../core/execution.ts";
import { JsonError } from "../core/json.ts";
import { formatNumber } from "../core/units.ts";
import type { Ruling } from "../core/verdict.ts";
import { quote } from "../core/visible.ts";
import { adviceOnChecker, CHECKER_WITHHELD, needsAnswer, programsToAsk } from "../problem/rules.ts";
import { compareOutputs, type Comparison, type Difference, type OnTolerated } from "../verdict/compare.ts";
import { jsonDifference } from "../verdict/json.ts";
import { lenientDifference } from "../verdict/lenient/index.ts";
import type { Printing } from "../verdict/printing.ts";
import { resultDifference, resultMisfit } from "../verdict/returned.ts";
import { isOtherInteger } from "../verdict/tolerance.ts";
import { explainDifference } from "../verdict/wrong-answer.ts";
import { askChecker } from "./checker.ts";
import type { Services } from "./services.ts";
import type { Pass } from "./test-case.ts";

export interface Checked extends Ruling {
  readonly difference?: Difference;
  /** What the checker or the interactor left in its feedback folder. */
  readonly feedback?: FileSet;
}

export interface Graded extends Checked {
  /** It is the last pass's run, with the highest time and memory of any pass. */
  readonly run: Execution;
  /** What a checker reads. There is none unless the run ended well. */
  readonly output?: Content;
  /** This is the crash that was forgiven, where it read past the end of its input. */
  readonly pardoned?: Ruling;
  /** The last pass that was run, unless that was the first. */
  readonly pass?: { readonly number: number; readonly input: Content };
}

const ACCEPTED: Ruling = { verdict: "AC", message: "" };

const UNCHECKED = "not checked: there is no answer to compare with";

const LOOSE_INTEGER =
  "Only the tolerance let a different integer pass. Give the checker integers: exact to refuse that, or integers: tolerant to allow it.";

function compare(
  { store }: Services,
  { rules, input }: Pass,
  comparison: Comparison,
  answer: Content,
  output: Content,
  printing: Printing | undefined,
): Checked {
  let accepted = ACCEPTED;
  const onTolerated: OnTolerated = (expected, actual, line) => {
    if (accepted !== ACCEPTED || comparison.tolerance?.integers || !isOtherInteger(expected, actual)) return;
    const message = `line ${formatNumber(line)}: expected ${quote(expected)}, got ${quote(actual)}, which is within the tolerance`;
    accepted = { verdict: "AC", message, notes: [LOOSE_INTEGER] };
  };
  if (comparison.mode === "json") {
    try {
      const texts = [store.text(answer), store.text(output)] as const;
      const message = rules.signature
        ? resultDifference(rules.signature, () => store.text(input), ...texts, comparison, onTolerated)
        : jsonDifference(...texts, comparison, Infinity, onTolerated);
      return message === undefined ? accepted : { verdict: "WA", message };
    } catch (error) {
      if (!(error instanceof JsonError)) throw error;
      return {
        verdict: "JE",
        message: `The checker compares JSON, and the answer is not one JSON value: ${error.message}`,
      };
    }
  }
  const printed = store.open(output);
  if (comparison.mode === "lenient") {
    const texts = { input: store.open(input), answer: store.open(answer), output: printed };
    const wrong = lenientDifference(texts, comparison, onTolerated);
    return wrong ? { verdict: "WA", ...wrong } : accepted;
  }
  const difference = compareOutputs(store.open(answer), printed, comparison, onTolerated);
  return difference
    ? { verdict: "WA", message: explainDifference(difference, printed, comparison, printing), difference }
    : accepted;
}

/** What a function returned must be of its type, whatever the checker is, and the reference's too. */
function ruleOnResult(
  { store }: Services,
  { rules, input, answer, answerPlace, answeredBy }: Pass,
  output: Content,
  printing: Printing | undefined,
): Ruling | undefined {
  const { signature, checker } = rules;
  const isKnownToFit =
    answer?.hash === output.hash && (answeredBy ?? (checker?.kind === "comparison" && answerPlace));
  if (!signature || isKnownToFit) return undefined;
  const given = (): string => store.text(input);
  const message = resultMisfit(
    signature,
    store.text(output),
    checker?.kind === "program" || checker?.tolerance !== undefined || rules.withheld !== undefined,
    printing,
    {
      input: given,
      differenceInFirst: (count) =>
        answer && checker?.kind === "comparison" && !rules.withheld
          ? resultDifference(
              signature,
              given,
              store.text(answer),
              store.text(output),
              checker,
              undefined,
              count,
            )
          : undefined,
    },
  );
  return message === undefined ? undefined : { verdict: "WA", message };
}

/** The word of the case's checker on an output. It is SKIP where that takes an answer, and there is none, or takes a checker that is withheld. */
export async function checkOutput(
  services: Services,
  pass: Pass,
  output: Content,
  cache?: Job["cache"],
  printing?: Printing,
): Promise<Checked> {
  const { answer, rules } = pass;
  const { checker } = rules;
  const misfit = ruleOnResult(services, pass, output, printing);
  if (misfit) return misfit;
  if (!answer && needsAnswer(rules)) return { verdict: "SKIP", message: UNCHECKED + adviceOnChecker(rules) };
  if (checker?.kind === "comparison" && rules.withheld) {
    const compared = answer && compare(services, pass, checker, answer, output, printing);
    if (compared?.verdict === "AC") return compared;
    const message = compared
      ? `not checked: it differs from the sample's answer (${compared.message.split("\n")[0]})`
      : UNCHECKED;
    return { verdict: "SKIP", message, notes: [CHECKER_WITHHELD] };
  }
  if (checker?.kind === "comparison" && answer && !rules.limitsOnly)
    return answer.hash === output.hash
      ? ACCEPTED
      : compare(services, pass, checker, answer, output, printing);
  let checked: Checked | undefined;
  for (const next of programsToAsk(rules)) {
    const { ruling, run } = await askChecker(services, next, pass, output, cache);
    // The last score that is given counts.
    if (!checked || ruling.verdict !== "AC" || (ruling.points ?? ruling.share) !== undefined)
      checked = { ...ruling, ...(next === checker && { feedback: run.files }) };
    if (checked.verdict !== "AC") break;
  }
  return checked ?? ACCEPTED;
}
