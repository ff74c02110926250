// The only cases of a handout are the samples.
import { checkOutput } from "../../grade/check.ts";
import type { Services } from "../../grade/services.ts";
import { isSample, type TestCase } from "../../grade/test-case.ts";
import type { OpenProblem } from "../../suite/open-problem.ts";
import { refuseFaultyAnswers } from "../../suite/reference.ts";
import { UNCHECKED_ENDING } from "../../suite/stored-cases.ts";
import { answerAll, loadInputs } from "../../suite/suite.ts";
import type { Draft } from "../draft.ts";

export async function answeredSamples(
  services: Services,
  { problem, solutions }: OpenProblem,
): Promise<TestCase[]> {
  const inputs = await loadInputs(services, problem, (name) => isSample({ name }));
  const samples = await answerAll(services, problem, solutions.reference, inputs, false);
  refuseFaultyAnswers(samples);
  return samples;
}

/** Without the checker, an output passes where it is the answer. But an answer may be only a note to the checker. */
export async function withAcceptedAnswer(services: Services, sample: TestCase): Promise<TestCase> {
  const { answer, rules } = sample;
  const isRight =
    answer && rules.passes === 1 && (await checkOutput(services, sample, answer)).verdict === "AC";
  return isRight ? sample : { ...sample, answer: undefined };
}

/** Returns its name in the handout. */
export function addSample(
  { store }: Services,
  draft: Draft,
  { name, input, answer, rules }: TestCase,
): string {
  const [given, expected] = [store.read(input), answer && store.read(answer)];
  const path = name.replace(/^cases\//, "");
  // A sample that YAML cannot hold goes to a file, which must not be that of a stored sample.
  if (path === name) return draft.addSample(`${path}-inline`, given, expected);
  if (!answer && rules.limitsOnly) draft.add("cases", path + UNCHECKED_ENDING, Buffer.alloc(0));
  return draft.addCase(path, given, expected);
}
