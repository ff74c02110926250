// One problem as the files of a package, in any format that a judge reads.
import { UsageError } from "../core/errors.ts";
import type { Services } from "../grade/services.ts";
import { openWithoutTimeLimit } from "../suite/open-problem.ts";
import { refuseFaultyAnswers } from "../suite/reference.ts";
import { loadSuite } from "../suite/suite.ts";
import { withTimeLimit } from "../suite/time-limit.ts";
import { writeForDomjudge, type Seat } from "./domjudge/write.ts";
import type { FileBody } from "./draft.ts";
import { needsLegacy } from "./icpc/plan-current.ts";
import { PACKAGE_FORMATS, type JudgeFormat } from "./icpc/versions.ts";
import { writePackage } from "./icpc/write.ts";
import { collectRemarks, type Remark } from "./remarks.ts";

export interface PackageSummary {
  readonly problem: string;
  readonly format: JudgeFormat;
  readonly cases: number;
  /** These are their paths in the package. */
  readonly submissions: readonly string[];
  readonly leftOut: readonly Remark[];
}

export interface MadePackage {
  readonly summary: PackageSummary;
  readonly files: ReadonlyMap<string, FileBody>;
  /** It is undefined where the package has only the rule that derives it. */
  readonly timeMs: number | undefined;
}

export type Exportable = ReturnType<typeof openWithoutTimeLimit>;

/** It runs nothing, so a contest's problems can all be opened before the first is judged. */
export function openForExport(services: Services, id: string): Exportable {
  const opened = openWithoutTimeLimit(services, id);
  const { problem } = opened;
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
  return opened;
}

/** By default the format is the newest that can say all of the problem. */
export async function makePackage(
  services: Services,
  { problem: given, solutions }: Exportable,
  chosen: JudgeFormat | undefined,
  seat?: Seat,
): Promise<MadePackage> {
  const format = chosen ?? (needsLegacy(given) ? "legacy" : PACKAGE_FORMATS[0]);
  // DOMjudge derives no limit. Elsewhere only the reference's answers need one, and the package gets the rule.
  const mustBeTimed = format === "domjudge";
  const timed = solutions.reference || mustBeTimed ? await withTimeLimit(services, given, solutions) : given;
  const problem = mustBeTimed ? timed : given;
  const cases = await loadSuite(services, timed, solutions.reference);
  refuseFaultyAnswers(cases);
  const unanswered = cases.find(({ rules }) => rules.limitsOnly);
  if (unanswered)
    throw new UsageError(
      `${unanswered.name} has no answer, and a package's cases need one.\nMake a quick solution the reference, and remove any checked: false; or use a checker with answer: false.`,
      { file: problem.file, ...unanswered.place },
    );
  const { remarks, remark } = collectRemarks();
  const files = new Map<string, FileBody>();
  if (chosen === undefined && format === "legacy")
    remark("--format", "only legacy has graders, so that version is written");
  if (problem.checking.objective)
    remark("objective", "the package adds up the checker's points, and these must be above 0");
  if (problem.checking.kind === "batch" && Object.keys(problem.checking.files).length > 0)
    remark(
      "files",
      "the format has only stdin and stdout, so submissions that need the named files fail there",
    );
  for (const sentence of problem.unread)
    remark(
      "unread",
      `the package's validator lacks this rule, and its generated cases may break it: ${sentence}`,
    );
  const writing = { services, problem, solutions, cases, files, used: new Set<string>(), remark };
  const submissions = await (format === "domjudge"
    ? writeForDomjudge(writing, seat)
    : writePackage({ ...writing, format }));
  return {
    summary: { problem: problem.id, format, cases: cases.length, submissions, leftOut: remarks },
    files,
    timeMs: problem.timeRule ? undefined : problem.limits.timeMs,
  };
}
