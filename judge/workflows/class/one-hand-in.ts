// Whether some files are one student's work, or a class's.
import { dirname } from "node:path";
import { globMatcher } from "../../core/names.ts";
import { sideFileSigns, isBuildFile } from "../../program/projects/conventions.ts";
import { stemOf } from "../../store/paths.ts";
import type { ChoiceRules } from "./choose.ts";
import { mayHoldProgram, readHandIn, ZIP } from "./hand-in.ts";
import {
  filesUsedBy,
  isMainName,
  programsIn,
  runsWhenLoaded,
  sourcesOf,
  type ProgramRules,
} from "./programs.ts";
import type { Upload } from "./uploads.ts";

const entryOf = (path: string): string => path.split("/")[0];

export async function holdsSeveralPrograms(
  uploads: readonly Upload[],
  programRules: ProgramRules,
): Promise<boolean> {
  const zips = uploads.filter(({ path }) => ZIP.test(path));
  const { files } = await readHandIn(uploads, programRules.languages, true);
  return zips.length > 1 || programsIn(files, programRules).length > 1;
}

/**
 * They are one student's if their sources form one program. That is likely of a folder in a zip. Of what the teacher named,
 * it must be plain to see: no student is called main or src.
 */
export async function isOneHandIn(
  uploads: readonly Upload[],
  programRules: ChoiceRules,
  need: "is likely" | "is plain to see",
): Promise<boolean> {
  const entries = [...new Set(uploads.map(({ path }) => entryOf(path)))];
  const isAsked = globMatcher(programRules.globs.filter((glob) => !/^[*?]/.test(glob)));
  // No student has the name of the exercise's file.
  const asked = entries.filter((name) => isAsked(name) && mayHoldProgram(name, programRules.languages));
  if (entries.includes("src") || (need === "is likely" && asked.length === 1)) return true;
  const hasBuildFile = entries.some((name) => isBuildFile(name, programRules.languages));
  if (need === "is plain to see" && !hasBuildFile && !entries.some(isMainName)) return false;
  if (entries.some((name) => ZIP.test(name))) return false;
  const { files, troubles, names } = await readHandIn(
    uploads.filter(({ path }) => !ZIP.test(path)),
    programRules.languages,
  );
  const [program, ...rivals] = programsIn(files, programRules);
  if (!program || rivals.length > 0) return false;
  if (isMainName(program.path) && !program.path.includes("/"))
    return need === "is likely" || sourcesOf(files).length > 1;
  // One student may import another's program.
  const used = filesUsedBy(program, files, programRules).filter((file) => !runsWhenLoaded(file));
  const own = new Set([program, ...used].map(({ path, madeFrom = path }) => entryOf(madeFrom)));
  // Another student's notebook may have no code, or the very code of this program.
  const leftOut = names.filter(
    (name) =>
      mayHoldProgram(name, programRules.languages) &&
      !files.some(({ shown, madeFrom = shown }) => stemOf(madeFrom) === stemOf(name)),
  );
  const isItsTest = (path: string, text = ""): boolean =>
    sideFileSigns(path, programRules.languages, text) > 0 &&
    [...own].some((name) => `${path} ${text}`.includes(stemOf(name)));
  const strangers = [
    ...sourcesOf(files, "even empty").map(({ path, madeFrom = path, text }) => ({ path: madeFrom, text })),
    ...[...troubles.map(({ shown }) => shown), ...leftOut].map((path) => ({ path, text: "" })),
  ].filter(
    ({ path, text }) =>
      !own.has(entryOf(path)) &&
      stemOf(path) !== "__init__" &&
      sideFileSigns(`${dirname(path)}/a`, programRules.languages) === 0 &&
      !isItsTest(path, text),
  );
  const isInOneFolder = own.size === 1 && program.path.includes("/");
  return strangers.length === 0 && (hasBuildFile || (need === "is likely" && !isInOneFolder));
}
