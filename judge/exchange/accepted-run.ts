import { mustPass } from "../core/verdict.ts";
import type { Graded } from "../grade/check.ts";
import { grade, type GradeOptions } from "../grade/grade.ts";
import type { Services } from "../grade/services.ts";
import type { TestCase } from "../grade/test-case.ts";
import type { Solutions } from "../program/solutions.ts";

interface Solvers {
  readonly services: Services;
  readonly solutions: Solutions;
}

/** The run of the first solution that must pass, and does. */
export async function acceptedRun(
  { services, solutions }: Solvers,
  testCase: TestCase,
  options?: GradeOptions,
): Promise<Graded | undefined> {
  for (const solution of solutions.all.filter(mustPass)) {
    const build = await services.build(solution);
    const graded = "program" in build ? await grade(services, build.program, testCase, options) : undefined;
    if (graded?.verdict === "AC") return graded;
  }
  return undefined;
}

/** Gives an accepted solution's dialogue as an .interaction file has it. Its < and > are the other way round from ours. */
export async function acceptedDialogue(solvers: Solvers, sample: TestCase): Promise<string | undefined> {
  const graded = await acceptedRun(solvers, sample, { record: true });
  return (
    graded &&
    solvers.services.store
      .text(graded.run.stdout)
      .replace(/^([<>]) /gm, (_, side) => (side === "<" ? ">" : "<"))
  );
}
