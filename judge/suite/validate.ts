import { groupBy } from "../core/collections.ts";
import type { Content } from "../core/content.ts";
import { JudgeFailure, UsageError, type Place } from "../core/errors.ts";
import { formatCount } from "../core/units.ts";
import { withProgress } from "../grade/in-order.ts";
import { validatorCall, acceptanceOf } from "../grade/protocols.ts";
import { warn, type Services } from "../grade/services.ts";
import type { TestCase } from "../grade/test-case.ts";
import { buildTool, lastLines, toolFailure, toolJob, toolRequest } from "../grade/tools.ts";
import { cleanAnswer, cleanArguments } from "../input/arguments/pasted.ts";
import { InvalidInput } from "../input/model/reader.ts";
import { checkInput } from "../input/parse.ts";
import type { Problem } from "../problem/problem.ts";
import type { Tool } from "../problem/rules.ts";

/** A case that its problem does not allow. */
export class InvalidCase extends UsageError {
  readonly reason: string;

  constructor(reason: string, message: string, place: Place) {
    super(message, place);
    this.reason = reason;
  }
}

function invalid(
  services: Services,
  problem: Problem,
  testCase: TestCase,
  reason: string,
  fault?: InvalidInput,
): InvalidCase {
  const { name, place, input } = testCase;
  const where = fault && !problem.signature ? ` at line ${fault.line}, column ${fault.column}` : "";
  const message = `${name} is not a valid input${where}: ${reason}`;
  if (!name.startsWith("generated/")) {
    const line = fault ? (place.line ?? 1) + fault.line - 1 : place.line;
    return new InvalidCase(
      reason,
      `${message}\nMend the case, or the ${fault ? (problem.input ? "input" : "signature") : "validator"} of ${problem.file}.`,
      { ...place, line },
    );
  }
  const kept = services.workspace.show(services.store.keep([problem.id, "invalid.in"], input));
  return new InvalidCase(reason, `${message}\nMend what generates it. The whole case is in ${kept}`, place);
}

/** Gives undefined if the text is clean as it is. A fault's line is that of the text as it was pasted. */
function cleanInput({ signature, input, isTidied }: Problem, bytes: Buffer): Buffer | undefined {
  if (!signature) {
    const tidied = input && checkInput(input, bytes);
    return isTidied ? tidied : undefined;
  }
  const { text, lines } = cleanArguments(signature, bytes.toString());
  const clean = Buffer.from(text);
  try {
    if (input) checkInput(input, clean);
  } catch (error) {
    throw error instanceof InvalidInput
      ? new InvalidInput(error.message, 0, lines[error.line - 1] ?? 1, 1)
      : error;
  }
  return clean;
}

function checkDescription(services: Services, problem: Problem, testCase: TestCase): Content {
  const { store } = services;
  const { input } = testCase;
  if (!problem.input && !problem.signature) return input;
  // Checking a small case is quicker than looking it up.
  const key = input.inline === undefined && ["valid", problem.inputHash, input.hash];
  const known = key ? (store.recall(key) as Content | undefined) : undefined;
  if (known && store.holds(known)) return known;
  try {
    const tidied = cleanInput(problem, store.read(input));
    const clean = tidied ? store.putBytes(tidied) : input;
    if (key) store.remember(key, clean);
    return clean;
  } catch (error) {
    throw error instanceof InvalidInput
      ? invalid(services, problem, testCase, `${error.message}.`, error)
      : error;
  }
}

/** A function's stored answer may be pasted too. A checker program may keep anything there. */
export function withCleanAnswer({ store }: Services, testCase: TestCase): TestCase {
  const { name, answer, answerPlace, place, rules } = testCase;
  const { signature, checker } = rules;
  if (!answer || !signature || checker?.kind !== "comparison" || rules.withheld) return testCase;
  try {
    const isRough = checker.tolerance !== undefined;
    return {
      ...testCase,
      answer: store.putText(
        cleanAnswer(signature, store.text(answer), isRough, () => store.text(testCase.input)),
      ),
    };
  } catch (error) {
    if (!(error instanceof InvalidInput)) throw error;
    throw new UsageError(
      `${name} has an answer that does not fit the signature: ${error.message}.\nMend the answer, or the signature.`,
      answerPlace ?? place,
    );
  }
}

/** Why the validator cannot run on this machine, as where its language is missing. */
async function obstacleTo(services: Services, validator: Tool): Promise<string | undefined> {
  const build = await services.build(toolRequest(validator));
  return "failure" in build && build.failure.verdict === "JE" ? build.failure.message : undefined;
}

/** Why the validator rejects the input; undefined if it accepts. */
export async function rejectionBy(
  services: Services,
  validator: Tool,
  { name, input }: Pick<TestCase, "name" | "input">,
  cache?: "bypass",
): Promise<string | undefined> {
  const obstacle = await obstacleTo(services, validator);
  if (obstacle !== undefined)
    throw new JudgeFailure(
      `The validator cannot run here, so ${name} cannot be used: it may be invalid.\n${obstacle}`,
      { file: services.workspace.show(validator.path) },
    );
  const program = await buildTool(services, "validator", validator);
  const job = { ...toolJob(services, validator, program, validatorCall(validator, input)), cache };
  const run = await services.runner.execute(job, services.signal);
  const isValid = acceptanceOf(validator, "validator", run.exitCode);
  const failure = toolFailure(program, job, run, isValid !== undefined);
  if (failure !== undefined)
    throw new JudgeFailure(`The validator failed on ${name}: ${failure}`, { file: program.name });
  if (isValid) return undefined;
  const said = lastLines(run.stderr.trim() || services.store.text(run.stdout, 2000), 5);
  return `${program.name} rejects it${said === "" ? "." : `: ${said}`}`;
}

/** The reason of the first of the case's validators that rejects it. */
export async function firstRejection(
  services: Services,
  testCase: TestCase,
  cache?: "bypass",
): Promise<string | undefined> {
  for (const validator of testCase.rules.validators) {
    const reason = await rejectionBy(services, validator, testCase, cache);
    if (reason !== undefined) return reason;
  }
  return undefined;
}

/** Gives it in a sentence. Reasons that differ only in their numbers and in what they quote count as one rule. */
export function commonestReason(reasons: readonly string[]): string {
  const rules = groupBy(reasons, (reason) => reason.replace(/-?\d+(\.\d+)?|"[^"\n]*"/g, "#"));
  const [most] = [...rules.values()].toSorted((a, b) => b.length - a.length);
  return `The commonest reason, ${formatCount(most.length, "time")}: ${most[0]}`;
}

/** The case with its clean text. Throws an `InvalidCase` if `input` or a validator does not allow it. */
export async function validate(services: Services, problem: Problem, testCase: TestCase): Promise<TestCase> {
  const clean = withCleanAnswer(services, {
    ...testCase,
    input: checkDescription(services, problem, testCase),
  });
  const reason = await firstRejection(services, clean);
  if (reason !== undefined) throw invalid(services, problem, clean, reason);
  return clean;
}

/** Validates a case that a person gave. A machine that lacks a validator's language can still judge those. */
export async function validateGiven(
  services: Services,
  problem: Problem,
  testCase: TestCase,
): Promise<TestCase> {
  const { rules } = testCase;
  const validators: Tool[] = [];
  for (const validator of rules.validators) {
    const obstacle = await obstacleTo(services, validator);
    if (obstacle === undefined) validators.push(validator);
    else warn(services, `Cases are not checked by ${services.workspace.show(validator.path)}: ${obstacle}`);
  }
  return { ...(await validate(services, problem, { ...testCase, rules: { ...rules, validators } })), rules };
}

/** Calls `check` on each. Where no program has a say, one record vouches for a whole list that was clean before. */
export async function validateAll(
  services: Services,
  problem: Problem,
  cases: TestCase[],
  check: typeof validate,
): Promise<TestCase[]> {
  const hasValidators = cases.some(({ rules }) => rules.validators.length > 0);
  const key = ["all valid", problem.inputHash, cases.map(({ input }) => input.hash)];
  if (!hasValidators && services.store.recall(key))
    return cases.map((each) => withCleanAnswer(services, each));
  const valid = await withProgress(services, "Validating cases", cases, (testCase, inner) =>
    check(inner, problem, testCase),
  );
  if (valid.every(({ input }, at) => input.hash === cases[at].input.hash)) services.store.remember(key, true);
  return valid;
}
