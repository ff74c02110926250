import type { Content } from "../core/content.ts";
import { JudgeFailure, UsageError, type Place } from "../core/errors.ts";
import { withProgress } from "../grade/in-order.ts";
import { validatorCall, wordOf } from "../grade/protocols.ts";
import { warn, type Services } from "../grade/services.ts";
import type { TestCase } from "../grade/test-case.ts";
import { buildTool, lastLines, toolFailure, toolJob } from "../grade/tools.ts";
import { checkInput } from "../input/parse.ts";
import { InvalidInput } from "../input/reader.ts";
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
  const where = fault ? ` at line ${fault.line}, column ${fault.column}` : "";
  const message = `${name} is not a valid input${where}: ${reason}`;
  if (!name.startsWith("generated/")) {
    const line = fault ? (place.line ?? 1) + fault.line - 1 : place.line;
    return new InvalidCase(
      reason,
      `${message}\nMend the case, or the ${fault ? "input" : "validator"} of ${problem.file}.`,
      { ...place, line },
    );
  }
  const kept = services.workspace.show(services.store.keep([problem.id, "invalid.in"], input));
  return new InvalidCase(reason, `${message}\nMend what generates it. The whole case is in ${kept}`, place);
}

function checkDescription(services: Services, problem: Problem, testCase: TestCase): Content {
  const { store } = services;
  const { input } = testCase;
  if (!problem.input) return input;
  // Checking a small case is quicker than looking it up.
  const key = input.inline === undefined && ["valid", problem.inputHash, input.hash];
  const known = key ? (store.recall(key) as Content | undefined) : undefined;
  if (known && store.holds(known)) return known;
  try {
    const tidied = checkInput(problem.input, store.read(input));
    const clean = tidied ? store.putBytes(tidied) : input;
    if (key) store.remember(key, clean);
    return clean;
  } catch (error) {
    throw error instanceof InvalidInput
      ? invalid(services, problem, testCase, `${error.message}.`, error)
      : error;
  }
}

/** Why the validator rejects the input; undefined if it accepts. */
export async function rejectionBy(
  services: Services,
  validator: Tool,
  { name, input }: TestCase,
  cache?: "bypass",
): Promise<string | undefined> {
  const build = await services.build({ path: validator.path, role: "tool" });
  // No verdict depends on a validator, so a machine that lacks its language can still judge.
  if ("failure" in build && build.failure.verdict === "JE") {
    warn(services, `Cases are not checked by their validator: ${build.failure.message}`);
    return undefined;
  }
  const program = await buildTool(services, "validator", validator);
  const job = { ...toolJob(program, validatorCall(validator, input)), cache };
  const run = await services.runner.execute(job, services.signal);
  const isValid = wordOf(validator, "validator", run.exitCode);
  const failure = toolFailure(program, job, run, isValid !== undefined);
  if (failure !== undefined)
    throw new JudgeFailure(`The validator failed on ${name}: ${failure}`, { file: program.name });
  if (isValid) return undefined;
  const said = lastLines(run.stderr.trim() || services.store.text(run.stdout, 2000), 5);
  return `${program.name} rejects it${said === "" ? "." : `: ${said}`}`;
}

/** The case with its clean text. Throws an `InvalidCase` if `input` or a validator does not allow it. */
export async function validate(services: Services, problem: Problem, testCase: TestCase): Promise<TestCase> {
  const clean = { ...testCase, input: checkDescription(services, problem, testCase) };
  for (const validator of testCase.rules.validators) {
    const reason = await rejectionBy(services, validator, clean);
    if (reason !== undefined) throw invalid(services, problem, clean, reason);
  }
  return clean;
}

/** As `validate` on each. Where no program has a say, one record vouches for a whole list that was clean before. */
export async function validateAll(
  services: Services,
  problem: Problem,
  cases: TestCase[],
): Promise<TestCase[]> {
  const hasValidators = cases.some(({ rules }) => rules.validators.length > 0);
  const key = ["all valid", problem.inputHash, cases.map(({ input }) => input.hash)];
  if (!hasValidators && services.store.recall(key)) return cases;
  const valid = await withProgress(services, "Validating cases", cases, (testCase, inner) =>
    validate(inner, problem, testCase),
  );
  if (valid.every(({ input }, at) => input.hash === cases[at].input.hash)) services.store.remember(key, true);
  return valid;
}
