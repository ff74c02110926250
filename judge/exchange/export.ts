import { basename, resolve } from "node:path";
import { UsageError } from "../core/errors.ts";
import { warn, type Services } from "../grade/services.ts";
import { openWithoutTimeLimit } from "../suite/open-problem.ts";
import { refuseFaultyAnswers } from "../suite/reference.ts";
import { loadSuite } from "../suite/suite.ts";
import { withTimeLimit } from "../suite/time-limit.ts";
import { deliver, packageName, refuseTarget } from "./deliver.ts";
import type { FileBody } from "./draft.ts";
import { needsLegacy } from "./icpc/plan-current.ts";
import { PACKAGE_FORMATS, type PackageFormat } from "./icpc/versions.ts";
import { writePackage } from "./icpc/write.ts";
import { collectRemarks, type Remark } from "./remarks.ts";

export type ExportOptions = {
  readonly out: string;
  /** By default it is the newest that can say all of the problem. */
  readonly format?: PackageFormat;
};

export interface ExportResult {
  readonly problem: string;
  readonly format: PackageFormat;
  /** The path is absolute. */
  readonly out: string;
  readonly cases: number;
  /** These are their paths in the package. */
  readonly submissions: readonly string[];
  readonly leftOut: readonly Remark[];
}

/** Writes a problem as an ICPC package that needs nothing of the judge: a folder, or a zip if `out` is named as one. */
export async function exportProblem(
  services: Services,
  id: string,
  { out: typed, format: chosen }: ExportOptions,
): Promise<ExportResult> {
  const { problem, solutions } = openWithoutTimeLimit(services, id);
  if (problem.signature)
    throw new UsageError(
      `${problem.id} is a function problem, and a package's solutions read stdin.\nTo take its cases elsewhere, use: judge cases ${problem.id} --out DIR`,
      { file: problem.file },
    );
  if (problem.checking.objective === "min")
    throw new UsageError(
      `${problem.id} has objective: min, and the judges that read packages take a higher score for a better one.\nLet the checker give more points for a better output, and say objective: max.`,
      { file: problem.file },
    );
  const out = resolve(services.cwd, typed);
  refuseTarget(services, out);
  if (!/^[a-z\d]+$/.test(packageName(out)))
    warn(
      services,
      `The format wants a package's name to have only a-z and 0-9, so a strict tool may refuse ${basename(out)}.`,
    );
  // Only the reference's answers need a limit. A package that is to derive its own gets the rule.
  const timed = solutions.reference ? await withTimeLimit(services, problem, solutions) : problem;
  const cases = await loadSuite(services, timed, solutions.reference);
  refuseFaultyAnswers(cases);
  const unanswered = cases.find(({ rules }) => rules.limitsOnly);
  if (unanswered)
    throw new UsageError(
      `${unanswered.name} has no answer, and a package's cases need one.\nMake a quick solution the reference, and remove any checked: false; or use a checker with answer: false.`,
      unanswered.place,
    );
  const { remarks, remark } = collectRemarks();
  const files = new Map<string, FileBody>();
  const format = chosen ?? (needsLegacy(problem) ? "legacy" : PACKAGE_FORMATS[0]);
  if (chosen === undefined && format === "legacy")
    remark("--format", "only legacy has graders, so that version is written");
  if (problem.checking.objective)
    remark("objective", "the package adds up the checker's points, and these must be above 0");
  for (const sentence of problem.unread)
    remark(
      "unread",
      `the package's validator lacks this rule, and its generated cases may break it: ${sentence}`,
    );
  const submissions = await writePackage({
    services,
    problem,
    solutions,
    cases,
    format,
    files,
    used: new Set(),
    remark,
  });
  await deliver(services, out, files);
  return { problem: problem.id, format, out, cases: cases.length, submissions, leftOut: remarks };
}
