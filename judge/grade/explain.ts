// A crash or a wrong answer in C or C++ is often undefined behaviour, which the sanitizers can name.
import type { Finding } from "../core/results.ts";
import type { Ruling } from "../core/verdict.ts";
import { buildSanitized, findingOf, sanitizedLimits } from "../program/abilities/sanitizers.ts";
import type { BuildRequest, Program } from "../program/program.ts";
import { grade } from "./grade.ts";
import type { Services } from "./services.ts";
import type { TestCase } from "./test-case.ts";

/** Runs the case once more. Nothing of that run but its finding is used. */
export async function explainFailure(
  services: Services,
  request: BuildRequest,
  plain: Program,
  testCase: TestCase,
  { verdict }: Ruling,
): Promise<Finding | undefined> {
  if (verdict !== "WA" && verdict !== "RE") return undefined;
  const program = await buildSanitized(services, request, plain, true);
  if (!program) return undefined;
  const { run } = await grade(services, program, testCase, {
    limits: sanitizedLimits(testCase.rules.limits),
  });
  return findingOf(services.workspace, program, run);
}
