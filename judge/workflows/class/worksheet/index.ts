// The two steps of --worksheet: one before anything is judged, and one after.
import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import { UsageError } from "../../../core/errors.ts";
import { warn, type Services } from "../../../grade/services.ts";
import { contestIdIn, loadContest } from "../../../problem/contest.ts";
import { loadProblem } from "../../../problem/load.ts";
import { isFolder, readBytes } from "../../../store/files.ts";
import { marksOf, problemsOf, type GradeResult } from "../results.ts";
import type { Student } from "../students.ts";
import type { FilledWorksheet } from "./fill.ts";
import type { Worksheet } from "./worksheet.ts";

export interface WorksheetOptions {
  readonly handIns: string;
  readonly worksheet?: string;
  readonly column?: string;
}

export interface WorksheetFiller {
  readonly match: (students: readonly Student[]) => void;
  readonly fill: (result: GradeResult) => FilledWorksheet;
}

/** Gives undefined where there is no worksheet. */
export async function worksheetFiller(
  services: Services,
  target: string,
  { handIns, worksheet: file, column }: WorksheetOptions,
): Promise<WorksheetFiller | undefined> {
  if (file === undefined) return undefined;
  const { workspace, cwd } = services;
  const path = resolve(cwd, file);
  if (!existsSync(path) || isFolder(path))
    throw new UsageError(`There is no file at ${file}.\nGive --worksheet the CSV from Moodle or Canvas.`);
  const bytes = readBytes(path);
  const [{ openWorksheet }, { fillWorksheet }] = await Promise.all([
    import("./worksheet.ts"),
    import("./fill.ts"),
  ]);
  let worksheet: Worksheet;
  return {
    match(students) {
      const contestId = contestIdIn(target);
      const { title, id } =
        contestId === undefined ? loadProblem(workspace, target) : loadContest(workspace, contestId);
      const name = basename(resolve(cwd, handIns)).replace(/\.zip$/i, "");
      worksheet = openWorksheet(bytes, file, students, { column, titles: [title, id], handIns: name });
      for (const warning of worksheet.warnings) warn(services, warning);
    },
    fill(result) {
      const marks = marksOf(result);
      const unjudged = marks.rows.filter((_, at) =>
        problemsOf(result).every(({ submissions }) => submissions[at].verdict === "SKIP"),
      );
      return fillWorksheet(worksheet, marks, new Set(unjudged.map(({ student }) => student)));
    },
  };
}
