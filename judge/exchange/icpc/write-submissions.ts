import { extname } from "node:path";
import { JudgeFailure, UsageError } from "../../core/errors.ts";
import { GIB, MIB } from "../../core/units.ts";
import { JAVASCRIPT } from "../../languages/index.ts";
import type { Solution } from "../../program/solutions.ts";
import { stemOf } from "../../store/paths.ts";
import { nameGiver } from "../name-giver.ts";
import { SUBMISSIONS_FILE } from "./format.ts";
import { programFiles, type ProgramFiles } from "./program-files.ts";
import { placementOf, inPackageWords, type Placement, type WrittenData } from "./write-placement.ts";
import { putYaml, validName, type Writing } from "./writing.ts";

const TOP = "submissions/";
/** Node reserves about half of this as it starts, before a solution uses any. */
const NODE_ADDRESS_BYTES = GIB;

async function filesOf(
  writing: Writing,
  { name, path, cppFallback }: Solution,
): Promise<ProgramFiles | undefined> {
  try {
    return await programFiles(writing, { path, cppFallback });
  } catch (error) {
    if (!(error instanceof JudgeFailure || error instanceof UsageError)) throw error;
    writing.remark(name, error instanceof UsageError ? error.message.split("\n")[0] : "it cannot be built");
    return undefined;
  }
}

export interface Submission {
  /** This is its path in the package. */
  readonly path: string;
  readonly program: ProgramFiles;
  /** It is one file, and not a folder. */
  readonly isLone: boolean;
  readonly entry: object;
}

/** Puts each solution in the folder that `place` chooses. */
export async function putSubmissions(
  writing: Writing,
  place: (solution: Solution) => Promise<Placement>,
): Promise<Submission[]> {
  const { solutions, files, remark } = writing;
  const give = nameGiver();
  const written: Submission[] = [];
  for (const solution of solutions.all) {
    const verdicts = inPackageWords(solution.expected);
    if (verdicts.length === 0) remark(solution.name, "the format has no folder for CE");
    const program = verdicts.length > 0 ? await filesOf(writing, solution) : undefined;
    if (!program) continue;
    const { folder, entry } = await place(solution);
    const stem = validName(stemOf(solution.name));
    const isLone =
      program.files.size === 1 && (program.className === undefined || stemOf(program.main) === stem);
    const extension = program.language.packaging?.extension ?? extname(validName(program.main));
    const path = give(`${TOP}${folder}/${stem}${isLone ? extension : ""}`);
    for (const [name, body] of program.files) files.set(isLone ? path : `${path}/${name}`, body);
    written.push({ path, program, isLone, entry });
  }
  for (const file of solutions.unrecognised) remark(file, "it is in no language that the judge knows");
  if (!written.some(({ path }) => path.startsWith(`${TOP}accepted/`)))
    remark(`${TOP}accepted`, "the format needs an accepted solution, and the problem has none");
  return written;
}

/** Files the solutions by the verdicts that are expected of them. Returns their paths in the package. */
export async function writeSubmissions(writing: Writing, data: WrittenData): Promise<string[]> {
  const written = await putSubmissions(writing, (solution) => placementOf(writing, data, solution));
  const isCramped = writing.format === "legacy" && writing.problem.limits.memoryBytes < NODE_ADDRESS_BYTES;
  if (isCramped && written.some(({ program }) => program.language === JAVASCRIPT))
    writing.remark(
      "limits.memory",
      `problemtools limits address space, so JavaScript may not start there; to verify the package, give it memory: ${NODE_ADDRESS_BYTES / MIB} or more`,
    );
  const rules: Record<string, object> = {};
  for (const { path, program, entry } of written) {
    const rule = {
      ...entry,
      entrypoint: program.isEntryNamed ? (program.className ?? program.main) : undefined,
    };
    if (Object.values(rule).some((value) => value !== undefined)) rules[path.slice(TOP.length)] = rule;
  }
  putYaml(writing, SUBMISSIONS_FILE, rules);
  return written.map(({ path }) => path);
}
