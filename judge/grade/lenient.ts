import type { Program } from "../program/program.ts";
import type { Graded } from "./check.ts";
import type { Services } from "./services.ts";
import type { TestCase } from "./test-case.ts";

/** Whether `checker: lenient` would pass this run, which the case's own checker has failed. */
export async function wouldPassLeniently(
  _services: Services,
  _program: Program,
  _testCase: TestCase,
  _graded: Graded,
): Promise<boolean> {
  return false;
}
