import { extname } from "node:path";
import { JudgeFailure } from "../../core/errors.ts";
import type { Solution } from "../../program/solutions.ts";
import { stemOf } from "../../store/paths.ts";
import { totalPoints } from "../../verdict/score.ts";
import { nameGiver } from "../name-giver.ts";
import {
  OUR_VERDICTS,
  PACKAGE_VERDICTS,
  PARTIAL_FOLDER,
  SUBMISSION_FOLDERS,
  SUBMISSIONS_FILE,
  type PackageVerdict,
} from "./format.ts";
import { inPackage } from "./languages.ts";
import { programFiles, type ProgramFiles } from "./program-files.ts";
import { putYaml, validName, type Writing } from "./writing.ts";

interface Placement {
  readonly folder: string;
  /** Its entry in submissions.yaml. */
  readonly rule?: object;
}

function folderFor(verdicts: readonly PackageVerdict[]): string | undefined {
  return [...SUBMISSION_FOLDERS].find(([, allowed]) =>
    verdicts.every((verdict) => allowed.includes(verdict)),
  )?.[0];
}

function legacyPlacement(
  { problem, remark }: Writing,
  { name, expectedScore }: Solution,
  verdicts: readonly PackageVerdict[],
): Placement {
  const isPartial =
    problem.subtasks.length > 0 &&
    expectedScore !== undefined &&
    expectedScore.high > 0 &&
    expectedScore.low < totalPoints(problem.subtasks);
  const folder = isPartial
    ? PARTIAL_FOLDER
    : folderFor([verdicts.find((verdict) => verdict !== "AC") ?? "AC"])!;
  if (isPartial || verdicts.length > 1)
    remark(name, `legacy can say of it only that it belongs in ${folder}`);
  return { folder };
}

function currentPlacement(
  { problem }: Writing,
  { name, expectedScore }: Solution,
  verdicts: readonly PackageVerdict[],
): Placement {
  const folder = folderFor(verdicts) ?? "mixed";
  const isExact = SUBMISSION_FOLDERS.get(folder)?.length === verdicts.length;
  const { low, high } = (problem.subtasks.length > 0 && expectedScore) || {};
  return {
    folder,
    rule: {
      permitted: isExact ? undefined : [...new Set(["AC", ...verdicts])],
      score: low === high ? low : [low, high],
      use_for_time_limit:
        problem.timeRule && !verdicts.includes("TLE") && !problem.timeRule.from.includes(name)
          ? false
          : undefined,
    },
  };
}

async function filesOf(writing: Writing, { name, path }: Solution): Promise<ProgramFiles | undefined> {
  try {
    return await programFiles(writing, path, "solution");
  } catch (error) {
    if (!(error instanceof JudgeFailure)) throw error;
    writing.remark(name, "it cannot be built");
    return undefined;
  }
}

/** Files the solutions by the verdicts that are expected of them. Returns their paths in the package. */
export async function writeSubmissions(writing: Writing): Promise<string[]> {
  const { solutions, format, files, remark } = writing;
  const placementOf = format === "legacy" ? legacyPlacement : currentPlacement;
  const give = nameGiver();
  const paths: string[] = [];
  const rules: Record<string, object> = {};
  for (const solution of solutions.all) {
    const verdicts = PACKAGE_VERDICTS.filter((verdict) =>
      OUR_VERDICTS[verdict].some((ours) => solution.expected.includes(ours)),
    );
    if (verdicts.length === 0) remark(solution.name, "the format has no folder for CE");
    const program = verdicts.length > 0 ? await filesOf(writing, solution) : undefined;
    if (!program) continue;
    const { folder, rule = {} } = placementOf(writing, solution, verdicts);
    const stem = validName(stemOf(solution.name));
    const isLone =
      program.files.size === 1 && (program.className === undefined || stemOf(program.main) === stem);
    const extension = inPackage(program.language).extension ?? extname(validName(program.main));
    const path = give(`${folder}/${stem}${isLone ? extension : ""}`);
    for (const [name, body] of program.files)
      files.set(`submissions/${path}${isLone ? "" : `/${name}`}`, body);
    if (Object.values(rule).some((value) => value !== undefined)) rules[path] = rule;
    paths.push(`submissions/${path}`);
  }
  for (const file of solutions.unrecognised) remark(file, "it is in no language that the judge knows");
  if (!paths.some((path) => path.startsWith("submissions/accepted/")))
    remark("submissions/accepted", "the format needs an accepted solution, and the problem has none");
  putYaml(writing, SUBMISSIONS_FILE, rules);
  return paths;
}
