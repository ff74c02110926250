import type { Program } from "../program/program.ts";
import { checkOutput, type Graded } from "./check.ts";
import { grade } from "./grade.ts";
import { mayBePardoned } from "./pardon.ts";
import type { Services } from "./services.ts";
import type { TestCase } from "./test-case.ts";

/** Whether `checker: lenient` would pass this run, which the case's own checker has failed. */
export async function wouldPassLeniently(
  services: Services,
  program: Program,
  testCase: TestCase,
  { verdict, output, run }: Graded,
): Promise<boolean> {
  const { rules } = testCase;
  if (rules.kind !== "batch" || rules.checker.kind !== "comparison") return false;
  if (rules.signature || rules.withheld || ["json", "lenient"].includes(rules.checker.mode)) return false;
  const lenient: TestCase = {
    ...testCase,
    rules: { ...rules, checker: { ...rules.checker, mode: "lenient" } },
  };
  if (verdict === "WA" && output) return (await checkOutput(services, lenient, output)).verdict === "AC";
  return (
    verdict === "RE" &&
    mayBePardoned(program, run) &&
    (await grade(services, program, lenient)).verdict === "AC"
  );
}
